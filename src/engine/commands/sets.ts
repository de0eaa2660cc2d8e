import type { Bytes } from '../base/bytes';
import { SYNTAX_ERROR } from '../base/errors';
import { type Reply, setReply } from '../protocol/reply';
import { type Call, type Handlers, ofKind } from '../server/call';
import { SetValue } from '../values/set';
import { nonNegativeArgument } from './arguments';
import { announceRemoval, deleteNamed, listed } from './collections';
import { unionReply } from './set-algebra';

/** From this many popped members for each one that stays, SPOP draws those that stay instead. */
const POPPED_PER_SURVIVOR = 5;

function createSet(call: Call, key: Bytes, firstMember: Bytes): SetValue {
  const set = SetValue.startingWith(call.keyspace, firstMember);
  call.db.add(key, set);
  return set;
}

function sadd(call: Call): number {
  const { argv } = call;
  const key = argv[1];
  const set = call.write(key, SetValue) ?? createSet(call, key, argv[2]);
  let added = 0;
  for (let index = 2; index < argv.length; index++) {
    if (set.add(argv[index])) added++;
  }
  if (added > 0) call.modified(key, 'set', 'sadd', added);
  return added;
}

function smove(call: Call): number {
  const [, sourceKey, targetKey, member] = call.argv;
  // Both keys are looked up before either's type is checked, and a missing source excuses the target's.
  const sourceValue = call.db.lookup(sourceKey, 'write');
  const targetValue = call.db.lookup(targetKey, 'write');
  const source = ofKind(sourceValue, SetValue);
  if (source === null) return 0;
  const target = ofKind(targetValue, SetValue);
  if (source === target) return Number(source.has(member));
  if (!source.delete(member)) return 0;

  announceRemoval(call, sourceKey, source, 'srem', 1);
  if ((target ?? createSet(call, targetKey, member)).add(member)) call.modified(targetKey, 'set', 'sadd');
  return 1;
}

function smismember(call: Call): Reply {
  const set = call.read(call.argv[1], SetValue);
  const answers = call.argv.slice(2).map((member) => Number(set?.has(member) ?? false));
  return listed(call, answers);
}

function takeRandom(set: SetValue): Bytes {
  const member = set.randomMember();
  set.delete(member);
  return member;
}

function popOne(call: Call, key: Bytes): Reply {
  const set = call.write(key, SetValue);
  if (set === null) return null;
  const member = takeRandom(set);
  announceRemoval(call, key, set, 'spop', 1);
  call.propagateAs(['SREM', key, member]);
  return member;
}

function popAll(call: Call, key: Bytes): Reply {
  const reply = unionReply(call, [key]);
  call.db.delete(key);
  call.notify(key, 'generic', 'del');
  call.propagateAs(['DEL', key]);
  return reply;
}

/** Moves the members that stay to a new set, which may be an intset again, and returns the others. */
function popAllBut(call: Call, key: Bytes, set: SetValue, staying: number): Bytes[] {
  let survivors: SetValue | undefined;
  do {
    const member = takeRandom(set);
    survivors ??= SetValue.startingWith(call.keyspace, member);
    survivors.add(member);
  } while (survivors.length < staying);
  const popped = set.members();
  call.db.overwrite(key, survivors);
  return popped;
}

function popMany(call: Call, key: Bytes, count: number): Reply {
  const set = call.write(key, SetValue);
  if (set === null || count === 0) return setReply([]);
  call.modified(key, 'set', 'spop', Math.min(count, set.length));
  const staying = set.length - count;
  if (staying <= 0) return popAll(call, key);

  const popped =
    staying * POPPED_PER_SURVIVOR > count
      ? Array.from({ length: count }, () => takeRandom(set))
      : popAllBut(call, key, set, staying);
  // Too many, perhaps, to pass to `propagateAs` as arguments.
  call.rewritten = popped.map((member) => ['SREM', key, member]);
  return setReply(listed(call, popped));
}

function spop(call: Call): Reply {
  const { argv } = call;
  if (argv.length > 3) throw SYNTAX_ERROR;
  return argv.length === 2 ? popOne(call, argv[1]) : popMany(call, argv[1], nonNegativeArgument(argv[2]));
}

export const SET_HANDLERS: Handlers = {
  sadd,
  srem: (call) => deleteNamed(call, call.write(call.argv[1], SetValue), 'srem'),
  smove,
  spop,
  scard: (call) => call.read(call.argv[1], SetValue)?.length ?? 0,
  sismember: (call) => Number(call.read(call.argv[1], SetValue)?.has(call.argv[2]) ?? false),
  smismember,
};
