import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR, WRONG_TYPE } from '../base/errors';
import type { Call, Handler, Handlers } from '../server/call';
import { SetValue } from '../values/set';
import { ZsetValue } from '../values/zset';
import {
  AGGREGATES,
  type Aggregate,
  difference,
  forEachCommon,
  intersection,
  Operand,
  union,
} from '../values/zset-operations';
import type { SkiplistZset } from '../values/zset-skiplist';
import { floatArgument, integerArgument, OptionReader } from './arguments';
import { limitArgument } from './set-algebra';
import { elementsReply } from './zset-ranges';

type OptionName = 'weights' | 'aggregate' | 'withscores' | 'limit';

interface Request {
  readonly operands: Operand[];
  aggregate: Aggregate;
  withScores: boolean;
  /** 0 for none. */
  limit: number;
}

interface Operation {
  readonly options: readonly OptionName[];
  run(call: Call, request: Request): SkiplistZset;
}

const UNION: Operation = {
  options: ['weights', 'aggregate'],
  run: ({ server }, { operands, aggregate }) => union(server.runtime, operands, aggregate),
};
const INTERSECTION: Operation = {
  options: ['weights', 'aggregate'],
  run: ({ server }, { operands, aggregate }) => intersection(server.runtime, operands, aggregate),
};
const DIFFERENCE: Operation = {
  options: [],
  run: ({ server }, { operands }) => difference(server.runtime, operands),
};

function readOperand(call: Call, key: Bytes): Operand {
  const value = call.db.lookup(key, 'read');
  if (value === null || value instanceof ZsetValue || value instanceof SetValue) return new Operand(value);
  throw WRONG_TYPE;
}

/** The keys are looked up before the options are read, so a wrong type is reported ahead of a bad option. */
function readRequest(call: Call, keyCountAt: number, allowed: readonly string[]): Request {
  const { argv } = call;
  const keyCount = integerArgument(argv[keyCountAt]);
  if (keyCount < 1) fail(`ERR at least 1 input key is needed for '${call.command.name}' command`);
  const keysEnd = keyCountAt + 1 + keyCount;
  if (keysEnd > argv.length) throw SYNTAX_ERROR;
  const operands = argv.slice(keyCountAt + 1, keysEnd).map((key) => readOperand(call, key));

  const request: Request = { operands, aggregate: AGGREGATES.get('sum')!, withScores: false, limit: 0 };
  for (const reader = new OptionReader(argv, keysEnd); reader.remaining > 0;) {
    const name = reader.keyword();
    if (!allowed.includes(name)) throw SYNTAX_ERROR;
    readOption(reader, name as OptionName, request);
  }
  return request;
}

function readOption(reader: OptionReader, name: OptionName, request: Request): void {
  switch (name) {
    case 'weights':
      if (reader.remaining < request.operands.length) throw SYNTAX_ERROR;
      for (const operand of request.operands) {
        operand.weight = floatArgument(reader.value(), 'ERR weight value is not a float');
      }
      break;
    case 'aggregate':
      request.aggregate = AGGREGATES.get(reader.keyword()) ?? fail(SYNTAX_ERROR.message);
      break;
    case 'withscores':
      request.withScores = true;
      break;
    case 'limit':
      request.limit = limitArgument(reader.value());
  }
}

function replying({ options, run }: Operation): Handler {
  const allowed = [...options, 'withscores'];
  return (call) => {
    const request = readRequest(call, 1, allowed);
    const result = run(call, request);
    return elementsReply(call, request.withScores, (visit) => result.walkFromIndex(0, false, visit));
  };
}

function storing({ options, run }: Operation): Handler {
  return (call) => {
    const result = new ZsetValue(call.keyspace, run(call, readRequest(call, 2, options)));
    result.compactIfSmall();
    call.storeResult(call.argv[1], result, 'zset', call.command.name);
    return result.length;
  };
}

function zintercard(call: Call): number {
  const { operands, aggregate, limit } = readRequest(call, 1, ['limit']);
  let count = 0;
  forEachCommon(operands, aggregate, () => ++count !== limit);
  return count;
}

export const ZSET_ALGEBRA_HANDLERS: Handlers = {
  zunion: replying(UNION),
  zinter: replying(INTERSECTION),
  zdiff: replying(DIFFERENCE),
  zunionstore: storing(UNION),
  zinterstore: storing(INTERSECTION),
  zdiffstore: storing(DIFFERENCE),
  zintercard,
};
