import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { type Reply, setReply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { prefersLookups, SetValue } from '../values/set';
import { keyCountArgument, nonNegativeArgument, OptionReader } from './arguments';
import { listed } from './collections';

/** A missing key counts as an empty set. */
type Operands = readonly (SetValue | null)[];

type Operation = (call: Call, sets: Operands) => SetValue;

function readSets(call: Call, keys: readonly Bytes[]): Operands {
  return keys.map((key) => call.read(key, SetValue));
}

function existing(sets: Operands): SetValue[] {
  return sets.filter((set) => set !== null);
}

/** Walks the smallest set and asks the others, smaller ones first, as they are the likelier to say no. */
function forEachCommon(operands: Operands, visit: (member: Bytes) => unknown): void {
  if (operands.includes(null)) return;
  const [smallest, ...rest] = existing(operands).sort((a, b) => a.length - b.length);
  const others = rest.filter((set) => set !== smallest);
  smallest.forEach((member) => !others.every((set) => set.has(member)) || visit(member));
}

function intersection(call: Call, sets: Operands): SetValue {
  const result = new SetValue(call.keyspace);
  forEachCommon(sets, (member) => void result.add(member));
  return result;
}

function union(call: Call, sets: Operands): SetValue {
  const result = new SetValue(call.keyspace);
  for (const set of sets) set?.forEach((member) => void result.add(member));
  return result;
}

function difference(call: Call, [first, ...rest]: Operands): SetValue {
  const result = new SetValue(call.keyspace);
  if (first === null || rest.includes(first)) return result;

  const others = existing(rest);
  if (prefersLookups([first, ...others].map((set) => set.length))) {
    others.sort((a, b) => b.length - a.length);
    first.forEach((member) => {
      if (!others.some((set) => set.has(member))) result.add(member);
    });
  } else {
    first.forEach((member) => void result.add(member));
    for (const set of others) {
      if (result.length > 0) set.forEach((member) => void result.delete(member));
    }
  }
  return result;
}

/** The reply comes in the order of a temporary set, which is not that of any operand. */
function replyWith(call: Call, operation: Operation, keys: readonly Bytes[]): Reply {
  return setReply(listed(call, operation(call, readSets(call, keys)).members()));
}

export function unionReply(call: Call, keys: readonly Bytes[]): Reply {
  return replyWith(call, union, keys);
}

function storing(operation: Operation): Handler {
  return (call) => {
    const result = operation(call, readSets(call, call.argv.slice(2)));
    call.storeResult(call.argv[1], result, 'set', call.command.name);
    return result.length;
  };
}

function intersectionReply(call: Call): Reply {
  const members: Bytes[] = [];
  forEachCommon(readSets(call, call.argv.slice(1)), (member) => members.push(member));
  return setReply(listed(call, members));
}

export function limitArgument(argument: Bytes): number {
  return nonNegativeArgument(argument, "ERR LIMIT can't be negative");
}

function sintercard(call: Call): number {
  const { argv } = call;
  const keysEnd = 2 + keyCountArgument(argv[1]);
  if (keysEnd > argv.length) fail("ERR Number of keys can't be greater than number of args");
  let limit = 0;
  for (const reader = new OptionReader(argv, keysEnd); reader.remaining > 0;) {
    if (reader.keyword() !== 'limit') throw SYNTAX_ERROR;
    limit = limitArgument(reader.value());
  }

  let count = 0;
  forEachCommon(readSets(call, argv.slice(2, keysEnd)), () => ++count !== limit);
  return count;
}

export const SET_ALGEBRA_HANDLERS: Handlers = {
  sinter: intersectionReply,
  // Redis answers SMEMBERS as the intersection of one set.
  smembers: intersectionReply,
  sintercard,
  sunion: (call) => unionReply(call, call.argv.slice(1)),
  sdiff: (call) => replyWith(call, difference, call.argv.slice(1)),
  sinterstore: storing(intersection),
  sunionstore: storing(union),
  sdiffstore: storing(difference),
};
