import type { Bytes } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import { COST } from '../../base/work';
import type { Call, Handlers } from '../../server/call';
import { Sds } from '../../structures/sds';
import { StringValue } from '../../values/string';
import { int64Argument, integerArgument, integerInRange, keyword } from '../arguments';
import { showReading } from '../reading';
import { checkStringLength } from '../substrings';
import { offsetArgument, reachBit, readableBytes } from './access';
import { bitfield } from './bitfield';
import { bitAt, countOnes, findBit, putBit, wordsOf } from './bits';

function countScan(call: Call, bits: number): void {
  call.server.runtime.work.nanos += Math.ceil(Math.max(bits, 0) / 64) * COST.scanWord;
}

function setbit(call: Call): number {
  const key = call.argv[1];
  const offset = offsetArgument(call, call.argv[2]);
  const bit = integerInRange(call.argv[3], 0, 1, 'ERR bit is not an integer or out of range');
  const { sds, formerLength } = reachBit(call, offset);
  const former = bitAt(sds.array, offset);
  putBit(sds.array, offset, bit);
  if (former !== bit || sds.length > formerLength) call.modified(key, 'string', 'setbit');
  showReading(call, key, {
    kind: 'bits',
    action: 'set',
    first: offset,
    last: offset,
    bit,
    former,
    formerLength,
  });
  return former;
}

function getbit(call: Call): number {
  const key = call.argv[1];
  const offset = offsetArgument(call, call.argv[2]);
  const value = call.read(key, StringValue);
  if (value === null) return 0;
  const bit = bitAt(readableBytes(call, key, value), offset);
  showReading(call, key, { kind: 'bits', action: 'get', first: offset, last: offset, bit });
  return bit;
}

/** How many bits an index stands for. */
function unitArgument(argument: Bytes = 'byte'): number {
  const name = keyword(argument);
  if (name !== 'bit' && name !== 'byte') throw SYNTAX_ERROR;
  return name === 'bit' ? 1 : 8;
}

/** As in GETRANGE, an end that lies before the string is moved to its start. */
function bitRange(byteLength: number, start: number, end: number, unit: number): [number, number] {
  const length = (byteLength * 8) / unit;
  const resolve = (index: number): number => Math.max(index < 0 ? length + index : index, 0);
  return [resolve(start) * unit, Math.min(resolve(end) + 1, length) * unit - 1];
}

function bitcount(call: Call): number {
  const { argv } = call;
  const value = call.read(argv[1], StringValue);
  if (value === null) return 0;
  if (argv.length === 3 || argv.length > 5) throw SYNTAX_ERROR;
  const [start, end] = argv.length === 2 ? [0, -1] : [int64Argument(argv[2]), int64Argument(argv[3])];
  if (start < 0 && start > end) return 0;

  const [first, last] = bitRange(value.length, Number(start), Number(end), unitArgument(argv[4]));
  const ones = countOnes(readableBytes(call, argv[1], value), first, last);
  countScan(call, last - first);
  showReading(call, argv[1], { kind: 'bits', action: 'count', first, last, ones });
  return ones;
}

function bitpos(call: Call): number {
  const { argv } = call;
  const bit = integerArgument(argv[2]);
  if (bit !== 0 && bit !== 1) fail('ERR The bit argument must be 1 or 0.');
  const value = call.read(argv[1], StringValue);
  if (value === null) return bit === 1 ? -1 : 0;
  if (argv.length > 6) throw SYNTAX_ERROR;
  const start = argv.length > 3 ? integerArgument(argv[3]) : 0;
  const unit = unitArgument(argv[5]);
  const hasEnd = argv.length > 4;

  const [first, last] = bitRange(value.length, start, hasEnd ? integerArgument(argv[4]) : -1, unit);
  let found = findBit(readableBytes(call, argv[1], value), bit, first, last);
  // With no end given, the string counts as followed by zeros.
  if (found < 0 && bit === 0 && !hasEnd && first <= last) found = last + 1;
  const reached = found < 0 ? last : found;
  countScan(call, reached - first);
  showReading(call, argv[1], { kind: 'bits', action: 'find', first, last: reached, bit, found });
  return found;
}

function combine(operator: string, target: Int32Array | Uint8Array, source: Int32Array | Uint8Array): void {
  const { length } = source;
  if (operator === 'and') for (let index = 0; index < length; index++) target[index] &= source[index];
  else if (operator === 'or') for (let index = 0; index < length; index++) target[index] |= source[index];
  else for (let index = 0; index < length; index++) target[index] ^= source[index];
}

function bitop(call: Call): number {
  const [, name, destination, ...keys] = call.argv;
  const operator = keyword(name);
  if (!['and', 'or', 'xor', 'not'].includes(operator)) throw SYNTAX_ERROR;
  if (operator === 'not' && keys.length > 1) fail('ERR BITOP NOT must be called with a single source key.');
  const sources = keys.map((key) => {
    const value = call.read(key, StringValue);
    return value === null ? new Uint8Array() : readableBytes(call, key, value).subarray(0, value.length);
  });
  const length = sources.reduce((longest, source) => Math.max(longest, source.length), 0);
  checkStringLength(call, 0, length);

  const sds = new Sds('', length);
  const result = sds.array;
  // NOT is an XOR with ones. A source that is too short counts as padded with zeros.
  if (operator === 'not') result.fill(0xff, 0, length);
  else result.set(sources[0]);
  for (const source of operator === 'not' ? sources : sources.slice(1)) {
    const tail = source.length & ~3;
    combine(operator, wordsOf(result), wordsOf(source));
    combine(operator, result.subarray(tail), source.subarray(tail));
    if (operator === 'and') result.fill(0, source.length);
    countScan(call, length * 8);
  }
  call.storeResult(destination, new StringValue(sds), 'string', 'set');
  showReading(call, destination, {
    kind: 'bits',
    action: 'combine',
    first: 0,
    last: length * 8 - 1,
    operator: operator.toUpperCase(),
    sources: sources.length,
  });
  return length;
}

export const BITMAP_HANDLERS: Handlers = {
  setbit,
  getbit,
  bitcount,
  bitpos,
  bitop,
  bitfield: (call) => bitfield(call, true),
  bitfield_ro: (call) => bitfield(call, false),
};
