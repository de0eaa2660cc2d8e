import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import type { Call, Handlers } from '../server/call';
import { Sds } from '../structures/sds';
import { StringValue } from '../values/string';
import { integerArgument } from './arguments';

export function checkStringLength(call: Call, length: number, growth: number): void {
  if (!call.client.isObeyed && length > call.server.settings['proto-max-bulk-len']) {
    fail('ERR string exceeds maximum allowed size (proto-max-bulk-len)');
  }
  const refusal = call.server.checkCapacity(growth);
  if (refusal !== null) fail(refusal);
}

/** The string's bytes, ready to be changed in place. An `int` or `embstr` is first replaced by a `raw`. */
export function editable(call: Call, key: Bytes, value: StringValue): Sds {
  if (value.content instanceof Sds) return value.content;
  if (value.encoding === 'raw') return (value.content = Sds.trimmed(value.text));
  const sds = new Sds(value.text);
  call.db.overwrite(key, new StringValue(sds));
  return sds;
}

function append(call: Call): number {
  const [, key, text] = call.argv;
  const value = call.write(key, StringValue);
  const oldLength = value?.length ?? 0;
  if (value === null) {
    call.db.add(key, call.keyspace.createString(text));
  } else {
    checkStringLength(call, oldLength + text.length, text.length);
    editable(call, key, value).write(oldLength, text);
  }
  call.modified(key, 'string', 'append');
  return oldLength + text.length;
}

function setrange(call: Call): number {
  const [, key, , text] = call.argv;
  const offset = integerArgument(call.argv[2]);
  if (offset < 0) fail('ERR offset is out of range');
  const value = call.write(key, StringValue);
  const oldLength = value?.length ?? 0;
  if (text === '') return oldLength;

  const end = offset + text.length;
  checkStringLength(call, end, end - oldLength);
  const sds = value === null ? new Sds('', end) : editable(call, key, value);
  if (value === null) call.db.add(key, new StringValue(sds));
  sds.write(offset, text);
  call.modified(key, 'string', 'setrange');
  return sds.length;
}

function getrange(call: Call): Bytes {
  const start = integerArgument(call.argv[2]);
  const end = integerArgument(call.argv[3]);
  const value = call.read(call.argv[1], StringValue);
  if (value === null || (start < 0 && end < 0 && start > end)) return '';

  const { length, content } = value;
  const first = Math.max(start < 0 ? length + start : start, 0);
  const last = Math.min(Math.max(end < 0 ? length + end : end, 0), length - 1);
  if (first > last) return '';
  return (content instanceof Sds ? content : value.text).slice(first, last + 1);
}

export const SUBSTRING_HANDLERS: Handlers = {
  append,
  setrange,
  getrange,
  substr: getrange,
  strlen: (call) => call.read(call.argv[1], StringValue)?.length ?? 0,
};
