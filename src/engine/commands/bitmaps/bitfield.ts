import { type Bytes, upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import { toInt64 } from '../../base/integers';
import type { Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { StringValue } from '../../values/string';
import { int64Argument, OptionReader } from '../arguments';
import { showReading } from '../reading';
import { offsetArgument, reachBit, readableBytes } from './access';
import { bitAt, putBit } from './bits';

const OPERAND_COUNTS = new Map(Object.entries({ get: 2, set: 3, incrby: 3, overflow: 1 }));
const BAD_TYPE =
  'ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.';

interface Field {
  isSigned: boolean;
  width: number;
  offset: number;
}

interface Operation extends Field {
  name: string;
  operand: bigint;
  overflow: string;
}

function readType(argument: Bytes): Omit<Field, 'offset'> {
  const [, sign, digits] = /^([iu])([1-9]\d?)$/.exec(upToNul(argument)) ?? fail(BAD_TYPE);
  const [isSigned, width] = [sign === 'i', Number(digits)];
  if (width > (isSigned ? 64 : 63)) fail(BAD_TYPE);
  return { isSigned, width };
}

function readOperations(call: Call): Operation[] {
  const operations: Operation[] = [];
  let overflow = 'wrap';
  for (const reader = new OptionReader(call.argv, 2); reader.remaining > 0;) {
    const name = reader.keyword();
    if (reader.remaining < (OPERAND_COUNTS.get(name) ?? Infinity)) throw SYNTAX_ERROR;
    if (name === 'overflow') {
      overflow = reader.keyword();
      if (!['wrap', 'sat', 'fail'].includes(overflow)) fail('ERR Invalid OVERFLOW type specified');
      continue;
    }
    const { isSigned, width } = readType(reader.value());
    const offset = offsetArgument(call, reader.value(), width);
    const operand = name === 'get' ? 0n : BigInt(int64Argument(reader.value()));
    operations.push({ name, isSigned, width, offset, operand, overflow });
  }
  return operations;
}

function wrap({ isSigned, width }: Field, value: bigint): bigint {
  return isSigned ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value);
}

function readField(bytes: Uint8Array, field: Field): bigint {
  let [high, low] = [0, 0];
  for (let index = 0; index < field.width; index++) {
    high = (high << 1) | (low >>> 31);
    low = (low << 1) | bitAt(bytes, field.offset + index);
  }
  return wrap(field, (BigInt(high) << 32n) | BigInt(low >>> 0));
}

function writeField(bytes: Uint8Array, { width, offset }: Field, value: bigint): void {
  const digits = BigInt.asUintN(width, value).toString(2).padStart(width, '0');
  for (let index = 0; index < width; index++) putBit(bytes, offset + index, digits[index] === '1' ? 1 : 0);
}

/** What a write would store if the field were wide enough. */
function wantedValue({ name, isSigned, operand }: Operation, former: bigint): bigint {
  if (name === 'incrby') return former + operand;
  // A negative number given to an unsigned field is read as a huge one.
  return isSigned ? operand : BigInt.asUintN(64, operand);
}

/** What the overflow rule makes of a value that does not fit. Null refuses it. */
function confine(operation: Operation, wanted: bigint): bigint | null {
  const { overflow, isSigned, width } = operation;
  if (overflow !== 'sat') return overflow === 'wrap' ? wrap(operation, wanted) : null;
  const max = (1n << BigInt(isSigned ? width - 1 : width)) - 1n;
  if (wanted > max) return max;
  return isSigned ? -max - 1n : 0n;
}

export function bitfield(call: Call, mayWrite: boolean): Reply {
  const key = call.argv[1];
  const operations = readOperations(call);
  const lastWritten = operations.reduce(
    (last, { name, offset, width }) => (name === 'get' ? last : Math.max(last, offset + width - 1)),
    -1,
  );
  let bytes: Uint8Array;
  let hasGrown = false;
  if (lastWritten < 0) {
    const value = call.read(key, StringValue);
    bytes = value === null ? new Uint8Array() : readableBytes(call, key, value);
  } else {
    if (!mayWrite) fail('ERR BITFIELD_RO only supports the GET subcommand');
    const { sds, formerLength } = reachBit(call, lastWritten);
    bytes = sds.array;
    hasGrown = sds.length > formerLength;
  }

  let changes = 0;
  const replies = operations.map((operation) => {
    const { name, isSigned, width, offset } = operation;
    const former = readField(bytes, operation);
    const wanted = name === 'get' ? null : wantedValue(operation, former);
    const overflows = wanted !== null && wrap(operation, wanted) !== wanted;
    const written = overflows ? confine(operation, wanted) : wanted;
    if (written !== null) {
      writeField(bytes, operation, written);
      if (hasGrown || written !== former) changes++;
    }
    showReading(call, key, {
      kind: 'bits',
      action: 'field',
      first: offset,
      last: offset + width - 1,
      type: `${isSigned ? 'i' : 'u'}${width}`,
      former: String(former),
      written: written === null ? null : String(written),
      overflow: overflows ? operation.overflow.toUpperCase() : null,
    });
    if (written === null) return overflows ? null : toInt64(former);
    return toInt64(name === 'incrby' ? written : former);
  });
  if (changes > 0) call.modified(key, 'string', 'setbit', changes);
  return replies;
}
