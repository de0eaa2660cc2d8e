import type { Bytes } from '../base/bytes';
import { NULL_ARRAY, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers, NO_REPLY, ValueClass } from '../server/call';
import type { ListEnd } from '../structures/quicklist';
import { ListValue } from '../values/list';
import type { Value } from '../values/value';
import { ZsetValue } from '../values/zset';
import { readMultiPop } from './arguments';
import { LIST_ENDS, listEndArgument, moveElement, POP_COMMANDS, popFromList, popOne } from './list-ends';
import { timeoutFromSeconds } from './timeout-arguments';
import { popElements, popFromKey, ZSET_ENDS, type ZsetEnd } from './zset-pops';

interface BlockingPop<Kind extends Value> {
  kind: ValueClass<Kind>;
  keys: readonly Bytes[];
  timeout: Bytes;
  /** Runs now or when a key appears. It names the non-blocking command to propagate. */
  pop(call: Call, key: Bytes, value: Kind): Reply;
  /** The reply where blocking is not allowed, if it is not a null array. */
  otherwise?: null;
}

/** Pops from the first key that exists, or else waits for one. */
function popOrBlock<Kind extends Value>(call: Call, request: BlockingPop<Kind>): Reply | typeof NO_REPLY {
  const { kind, keys, pop, otherwise = NULL_ARRAY } = request;
  const timeoutMs = timeoutFromSeconds(request.timeout);
  for (const key of keys) {
    const value = call.write(key, kind);
    if (value !== null) return pop(call, key, value);
  }
  if (!call.client.mayBlock) return otherwise;
  return call.server.blocking.block(call, { keys, type: kind.type, timeoutMs, serve: pop });
}

/** Redis hands over to the non-blocking command, whose own lookup is one more rehash step and one more use. */
function lookUpAgain<Kind extends Value>(call: Call, key: Bytes, value: Kind): Kind {
  call.db.lookup(key, 'write');
  return value;
}

/** For the commands whose arguments are keys and then a timeout. */
function overKeys<Kind extends Value>(kind: ValueClass<Kind>, pop: BlockingPop<Kind>['pop']): Handler {
  return (call) => popOrBlock(call, { kind, keys: call.argv.slice(1, -1), timeout: call.argv.at(-1)!, pop });
}

function listPop(end: ListEnd): Handler {
  return overKeys(ListValue, (call, key, list) => {
    call.propagateAs([POP_COMMANDS[end], key]);
    return [key, popOne(call, key, list, end)];
  });
}

function zsetPop(end: ZsetEnd): Handler {
  return overKeys(ZsetValue, (call, key, zset) => {
    call.propagateAs([`ZPOP${end.toUpperCase()}`, key]);
    return [key, ...popElements(call, key, lookUpAgain(call, key, zset), end, 1)];
  });
}

function multiPop<Kind extends Value, End extends string>(
  kind: ValueClass<Kind>,
  ends: readonly End[],
  popSome: (call: Call, key: Bytes, value: Kind, end: End, count: number) => Reply,
): Handler {
  return (call) => {
    const { keys, end, count } = readMultiPop(call.argv, 2, ends);
    const pop = (served: Call, key: Bytes, value: Kind): Reply => popSome(served, key, value, end, count);
    return popOrBlock(call, { kind, keys, timeout: call.argv[1], pop });
  };
}

function blockingMove(call: Call, from: ListEnd, to: ListEnd, propagatedAs: Bytes): Reply | typeof NO_REPLY {
  const { argv } = call;
  return popOrBlock(call, {
    kind: ListValue,
    keys: [argv[1]],
    timeout: argv.at(-1)!,
    otherwise: null,
    pop(served, key, source) {
      if (served === call) lookUpAgain(call, key, source);
      const element = moveElement(served, source, from, to);
      served.propagateAs([propagatedAs, ...argv.slice(1, -1)]);
      return element;
    },
  });
}

export const BLOCKING_POP_HANDLERS: Handlers = {
  blpop: listPop('left'),
  brpop: listPop('right'),
  blmpop: multiPop(ListValue, LIST_ENDS, popFromList),
  blmove: (call) => blockingMove(call, listEndArgument(call.argv[3]), listEndArgument(call.argv[4]), 'LMOVE'),
  brpoplpush: (call) => blockingMove(call, 'right', 'left', 'RPOPLPUSH'),
  bzpopmin: zsetPop('min'),
  bzpopmax: zsetPop('max'),
  bzmpop: multiPop(ZsetValue, ZSET_ENDS, (call, key, zset, end, count) =>
    popFromKey(call, key, lookUpAgain(call, key, zset), end, count),
  ),
};
