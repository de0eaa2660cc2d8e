import type { Bytes } from '../base/bytes';
import { SYNTAX_ERROR } from '../base/errors';
import { inPairs } from '../protocol/encode-reply';
import { double, NULL_ARRAY, pairsReply, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { ZsetValue } from '../values/zset';
import { nonNegativeArgument, readMultiPop } from './arguments';
import { announceRemoval, listed } from './collections';

export const ZSET_ENDS = ['min', 'max'] as const;
export type ZsetEnd = (typeof ZSET_ENDS)[number];

/** Pops up to `count` elements and announces that. Returns members and scores, alternating. */
export function popElements(call: Call, key: Bytes, zset: ZsetValue, end: ZsetEnd, count: number): Reply[] {
  const { store } = zset;
  const popped = Math.min(count, zset.length);
  const items: Reply[] = [];
  const take = (member: Bytes, score: number): boolean => {
    items.push(member, double(score));
    store.delete(member);
    return false;
  };
  for (let taken = 0; taken < popped; taken++) {
    store.walkFromIndex(end === 'min' ? 0 : store.length - 1, end === 'max', take);
  }
  announceRemoval(call, key, zset, `zpop${end}`, popped);
  return listed(call, items);
}

/** What ZMPOP and BZMPOP do once they have found a key. */
export function popFromKey(call: Call, key: Bytes, zset: ZsetValue, end: ZsetEnd, count: number): Reply {
  const pairs = inPairs(popElements(call, key, zset, end, count));
  call.propagateAs([`ZPOP${end.toUpperCase()}`, key, String(pairs.length)]);
  return [key, pairs];
}

function popping(end: ZsetEnd): Handler {
  return (call) => {
    const { argv } = call;
    if (argv.length > 3) throw SYNTAX_ERROR;
    const hasCount = argv.length === 3;
    const count = hasCount ? nonNegativeArgument(argv[2]) : 1;
    const zset = call.write(argv[1], ZsetValue);
    if (zset === null) return [];
    const items = popElements(call, argv[1], zset, end, count);
    return hasCount ? pairsReply(items) : items;
  };
}

function zmpop(call: Call): Reply {
  const { keys, end, count } = readMultiPop(call.argv, 1, ZSET_ENDS);
  for (const key of keys) {
    const zset = call.write(key, ZsetValue);
    if (zset !== null) return popFromKey(call, key, zset, end, count);
  }
  return NULL_ARRAY;
}

export const ZSET_POP_HANDLERS: Handlers = {
  zpopmin: popping('min'),
  zpopmax: popping('max'),
  zmpop,
};
