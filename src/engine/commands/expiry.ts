import { type Bytes, upToNul } from '../base/bytes';
import { fail } from '../base/errors';
import { addInt64, type Int64, toInt64 } from '../base/integers';
import type { Call, Handler, Handlers } from '../server/call';
import { keyword } from './arguments';
import { anyDeadline, applyDeadline, type TimeFormat } from './deadline-arguments';

const NO_DEADLINE = -1;
const NO_KEY = -2;

/** A key without a deadline counts as living for ever. */
const CONDITIONS = new Map<string, (current: Int64 | null, wanted: Int64) => boolean>([
  ['nx', (current) => current === null],
  ['xx', (current) => current !== null],
  ['gt', (current, wanted) => current !== null && wanted > current],
  ['lt', (current, wanted) => current === null || wanted < current],
]);

function readConditions(words: readonly Bytes[]): string[] {
  const unknown = words.find((word) => !CONDITIONS.has(keyword(word)));
  if (unknown !== undefined) fail(`ERR Unsupported option ${upToNul(unknown).replace(/[\r\n]+$/, '')}`);
  const names = words.map(keyword);
  if (names.includes('nx') && names.some((name) => name !== 'nx')) {
    fail('ERR NX and XX, GT or LT options at the same time are not compatible');
  }
  if (names.includes('gt') && names.includes('lt')) {
    fail('ERR GT and LT options at the same time are not compatible');
  }
  return names;
}

function expireIn(format: TimeFormat): Handler {
  return (call) => {
    const [, key, time] = call.argv;
    const conditions = call.argv.length > 3 ? readConditions(call.argv.slice(3)) : null;
    const deadline = anyDeadline(call, time, format);
    if (call.db.lookup(key, 'write') === null) return 0;
    if (conditions !== null) {
      const current = call.db.deadline(key);
      if (!conditions.every((name) => CONDITIONS.get(name)!(current, deadline))) return 0;
    }
    applyDeadline(call, key, deadline, call.argv.slice(3));
    return 1;
  };
}

function deadlineIn(format: TimeFormat): Handler {
  return (call) => {
    const [, key] = call.argv;
    if (call.db.lookup(key, 'inspect') === null) return NO_KEY;
    const deadline = call.db.deadline(key);
    if (deadline === null) return NO_DEADLINE;
    const ms = format === 'ex' || format === 'px' ? addInt64(deadline, -call.keyspace.now)! : deadline;
    return format === 'ex' || format === 'exat' ? roundToSeconds(ms) : ms;
  };
}

function roundToSeconds(ms: Int64): Int64 {
  if (typeof ms === 'number') return Math.floor((ms + 500) / 1000);
  // Near the largest deadline Redis's addition wraps around.
  return toInt64(BigInt.asIntN(64, ms + 500n) / 1000n);
}

function persist(call: Call): number {
  const [, key] = call.argv;
  if (call.db.lookup(key, 'write') === null || !call.db.removeDeadline(key)) return 0;
  call.modified(key, 'generic', 'persist');
  return 1;
}

export const EXPIRY_HANDLERS: Handlers = {
  expire: expireIn('ex'),
  pexpire: expireIn('px'),
  expireat: expireIn('exat'),
  pexpireat: expireIn('pxat'),
  ttl: deadlineIn('ex'),
  pttl: deadlineIn('px'),
  expiretime: deadlineIn('exat'),
  pexpiretime: deadlineIn('pxat'),
  persist,
};
