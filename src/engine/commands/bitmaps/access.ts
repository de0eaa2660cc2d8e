import { type Bytes, bytesToArray } from '../../base/bytes';
import { fail } from '../../base/errors';
import type { Call } from '../../server/call';
import { Sds } from '../../structures/sds';
import { StringValue } from '../../values/string';
import { integerArgument } from '../arguments';
import { checkStringLength, editable } from '../substrings';
import { byteOf } from './bits';

const BAD_OFFSET = 'ERR bit offset is not an integer or out of range';

/** With a `fieldWidth`, `#3` means the fourth field of that width. */
export function offsetArgument(call: Call, argument: Bytes, fieldWidth = 0): number {
  const offset =
    fieldWidth > 0 && argument.startsWith('#')
      ? integerArgument(argument.slice(1), BAD_OFFSET) * fieldWidth
      : integerArgument(argument, BAD_OFFSET);
  const isTooFar = !call.client.isObeyed && byteOf(offset) >= call.server.settings['proto-max-bulk-len'];
  if (offset < 0 || isTooFar) fail(BAD_OFFSET);
  return offset;
}

/** The string's bytes, perhaps followed by zeros. A `raw` one is unpacked once, which changes nothing that shows. */
export function readableBytes(call: Call, key: Bytes, value: StringValue): Uint8Array {
  return value.encoding === 'raw' ? editable(call, key, value).array : bytesToArray(value.text);
}

/** The command's string, created or lengthened with zeros so that it holds the bit at `offset`. */
export function reachBit(call: Call, offset: number): { sds: Sds; formerLength: number } {
  const key = call.argv[1];
  const value = call.write(key, StringValue);
  const formerLength = value?.length ?? 0;
  const length = byteOf(offset) + 1;
  // The offset has been held to `proto-max-bulk-len` already, and a field may end a little past it.
  if (length > formerLength) checkStringLength(call, 0, length - formerLength);
  const sds = value === null ? new Sds('', length) : editable(call, key, value);
  if (value === null) call.db.add(key, new StringValue(sds));
  sds.growTo(length);
  return { sds, formerLength };
}
