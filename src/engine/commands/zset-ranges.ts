import { double, pairsReply, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { Boundary } from '../structures/boundary';
import { ZsetValue } from '../values/zset';
import { SkiplistZset } from '../values/zset-skiplist';
import type { ElementVisitor } from '../values/zset-store';
import { announceRemoval, listed } from './collections';
import { clampIndexes, type IndexRange } from './index-range';
import {
  type RangeForm,
  type RangeKind,
  type RangeQuery,
  readRange,
  readRangeQuery,
  readValueRange,
} from './zset-range-arguments';

function forEachSelected(zset: ZsetValue, query: RangeQuery, visit: ElementVisitor): void {
  const { range, reverse, offset, limit } = query;
  if ('start' in range) {
    forEachByIndex(zset, range, reverse, visit);
  } else if (offset >= 0 && offset < zset.length) {
    zset.forEachInRange(range, reverse, visit, offset, limit);
  }
}

function forEachByIndex(zset: ZsetValue, range: IndexRange, reverse: boolean, visit: ElementVisitor): void {
  const indexes = clampIndexes(range, zset.length);
  if (indexes === null) return;
  const { start, stop } = indexes;
  let left = stop - start + 1;
  zset.store.walkFromIndex(reverse ? zset.length - 1 - start : start, reverse, (member, score) => {
    visit(member, score);
    return --left > 0;
  });
}

/** The reply for the elements that `walk` visits. */
export function elementsReply(call: Call, withScores: boolean, walk: (visit: ElementVisitor) => void): Reply {
  const items: Reply[] = [];
  walk(withScores ? (member, score) => items.push(member, double(score)) : (member) => items.push(member));
  listed(call, items);
  return withScores ? pairsReply(items) : items;
}

function listing(form: RangeForm): Handler {
  return (call) => {
    const query = readRangeQuery(call.argv, form);
    const zset = call.read(query.key, ZsetValue);
    if (zset === null) return [];
    return elementsReply(call, query.withScores, (visit) => forEachSelected(zset, query, visit));
  };
}

function copySelected(call: Call, source: ZsetValue, query: RangeQuery): ZsetValue {
  const { keyspace } = call;
  // Only a range of indexes has a known size, which lets a long result start as a skiplist.
  const indexes = 'start' in query.range ? clampIndexes(query.range, source.length) : null;
  const isLong =
    indexes !== null && indexes.stop - indexes.start >= keyspace.settings['zset-max-listpack-entries'];
  const result = isLong
    ? new ZsetValue(keyspace, new SkiplistZset(keyspace.runtime))
    : new ZsetValue(keyspace);
  forEachSelected(source, query, (member, score) => {
    // Redis adds each one as ZADD would, and so looks for it first.
    if (result.store.score(member) === null) result.insert(member, score);
  });
  return result;
}

function zrangestore(call: Call): number {
  const query = readRangeQuery(call.argv, { stores: true });
  const source = call.read(query.key, ZsetValue);
  const result = source === null ? new ZsetValue(call.keyspace) : copySelected(call, source, query);
  call.storeResult(call.argv[1], result, 'zset', 'zrangestore');
  return result.length;
}

function counting(kind: 'score' | 'lex'): Handler {
  return (call) => {
    const range = readValueRange(kind, call.argv[2], call.argv[3]);
    return call.read(call.argv[1], ZsetValue)?.store.count(range) ?? 0;
  };
}

function deleteByIndex(zset: ZsetValue, range: IndexRange): number {
  const indexes = clampIndexes(range, zset.length);
  if (indexes === null) return 0;
  const { start, stop } = indexes;
  return zset.store.deleteRange({ min: Boundary.afterFirst(start), max: Boundary.afterFirst(stop + 1) });
}

function removing(kind: RangeKind): Handler {
  return (call) => {
    const [, key, min, max] = call.argv;
    const range = readRange(kind, min, max);
    const zset = call.write(key, ZsetValue);
    if (zset === null) return 0;
    const removed = 'start' in range ? deleteByIndex(zset, range) : zset.store.deleteRange(range);
    return announceRemoval(call, key, zset, call.command.name, removed);
  };
}

export const ZSET_RANGE_HANDLERS: Handlers = {
  zrange: listing({}),
  zrevrange: listing({ kind: 'rank', reverse: true }),
  zrangebyscore: listing({ kind: 'score', reverse: false }),
  zrevrangebyscore: listing({ kind: 'score', reverse: true }),
  zrangebylex: listing({ kind: 'lex', reverse: false }),
  zrevrangebylex: listing({ kind: 'lex', reverse: true }),
  zrangestore,
  zcount: counting('score'),
  zlexcount: counting('lex'),
  zremrangebyrank: removing('rank'),
  zremrangebyscore: removing('score'),
  zremrangebylex: removing('lex'),
};
