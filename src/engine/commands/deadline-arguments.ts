import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { addInt64, type Int64, INT64_MAX, INT64_MIN, toInt64 } from '../base/integers';
import type { Call } from '../server/call';
import { int64Argument } from './arguments';

/** The four ways to give a deadline, named as SET's options are. */
export type TimeFormat = 'ex' | 'px' | 'exat' | 'pxat';

export function isTimeFormat(word: string): word is TimeFormat {
  return word === 'ex' || word === 'px' || word === 'exat' || word === 'pxat';
}

/** The deadline in Unix milliseconds. The EXPIRE commands take any time, even a negative one. */
export function anyDeadline(call: Call, argument: Bytes, format: TimeFormat): Int64 {
  const amount = int64Argument(argument);
  const ms = format === 'ex' || format === 'exat' ? secondsToMs(amount) : amount;
  const deadline = ms !== null && (format === 'ex' || format === 'px') ? addInt64(ms, call.keyspace.now) : ms;
  return deadline ?? failInvalid(call);
}

/** SET and its relatives insist on a positive time. */
export function positiveDeadline(call: Call, argument: Bytes, format: TimeFormat): Int64 {
  if (int64Argument(argument) <= 0) failInvalid(call);
  return anyDeadline(call, argument, format);
}

/** Sets a deadline or, if it has come already, deletes the key. Replicas check the `conditions` again. */
export function applyDeadline(
  call: Call,
  key: Bytes,
  deadline: Int64,
  conditions: readonly Bytes[] = [],
): void {
  if (call.keyspace.hasPassed(deadline)) {
    const lazily = call.server.settings['lazyfree-lazy-expire'];
    call.db.delete(key, lazily);
    call.propagateAs([lazily ? 'UNLINK' : 'DEL', key]);
    call.modified(key, 'generic', 'del');
  } else {
    call.db.setDeadline(key, deadline);
    if (call.command.name !== 'pexpireat')
      call.propagateAs(['PEXPIREAT', key, String(deadline), ...conditions]);
    call.modified(key, 'generic', 'expire');
  }
}

function secondsToMs(seconds: Int64): Int64 | null {
  if (typeof seconds === 'number' && Number.isSafeInteger(seconds * 1000)) return seconds * 1000;
  const ms = BigInt(seconds) * 1000n;
  return ms < INT64_MIN || ms > INT64_MAX ? null : toInt64(ms);
}

function failInvalid(call: Call): never {
  return fail(`ERR invalid expire time in '${call.command.name}' command`);
}
