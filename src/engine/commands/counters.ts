import type { Bytes } from '../base/bytes';
import { fail, NOT_A_FLOAT, NOT_AN_INTEGER } from '../base/errors';
import { addInt64, type Int64, INT64_MIN } from '../base/integers';
import { addLongDoubles, formatLongDouble, type LongDouble, parseLongDouble } from '../base/long-double';
import type { Call, Handlers } from '../server/call';
import { SHARED_INTEGER_COUNT, StringValue } from '../values/string';
import { int64Argument } from './arguments';

export function addOrFail(current: Int64, increment: Int64): Int64 {
  return addInt64(current, increment) ?? fail('ERR increment or decrement would overflow');
}

export function addFloatsOrFail(current: LongDouble, increment: LongDouble): LongDouble {
  return addLongDoubles(current, increment) ?? fail('ERR increment would produce NaN or Infinity');
}

function store(call: Call, key: Bytes, old: StringValue | null, value: StringValue): void {
  if (old === null) call.db.add(key, value);
  else call.db.overwrite(key, value);
}

function incrementBy(call: Call, increment: Int64): Int64 {
  const [, key] = call.argv;
  const old = call.write(key, StringValue);
  const current = old === null ? 0 : old.integer;
  if (current === null) throw NOT_AN_INTEGER;
  const sum = addOrFail(current, increment);

  // A small result may become a shared integer; any other can reuse the object that it has.
  const isSmall = sum >= 0 && sum < SHARED_INTEGER_COUNT;
  if (old !== null && old.encoding === 'int' && !old.isShared && !isSmall) old.content = sum;
  else store(call, key, old, call.keyspace.createInteger(sum));
  call.modified(key, 'string', 'incrby');
  return sum;
}

function decrby(call: Call): Int64 {
  const decrement = int64Argument(call.argv[2]);
  if (decrement === INT64_MIN) fail('ERR decrement would overflow');
  return incrementBy(call, -decrement);
}

function incrbyfloat(call: Call): Bytes {
  const [, key, argument] = call.argv;
  const old = call.write(key, StringValue);
  const current = parseLongDouble(old?.text ?? '0');
  const increment = parseLongDouble(argument);
  if (current === null || increment === null) throw NOT_A_FLOAT;
  const sum = addFloatsOrFail(current, increment);

  // The result stays text even when it is whole, and replicas get the result, as their floats may differ.
  const text = formatLongDouble(sum);
  store(call, key, old, new StringValue(text));
  call.modified(key, 'string', 'incrbyfloat');
  call.propagateAs(['SET', key, text, 'KEEPTTL']);
  return text;
}

export const COUNTER_HANDLERS: Handlers = {
  incr: (call) => incrementBy(call, 1),
  decr: (call) => incrementBy(call, -1),
  incrby: (call) => incrementBy(call, int64Argument(call.argv[2])),
  decrby,
  incrbyfloat,
};
