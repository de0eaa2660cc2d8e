import { type Bytes, bytesFromArray, writeBytes } from '../base/bytes';
import type { Int64 } from '../base/integers';
import { readInteger, readUint32, writeInteger } from './little-endian';

/**
 * One entry of a listpack is a body, then the body's size once more, for walking backwards:
 *
 *     | tag | data | backlen |
 *     |<-- body -->|
 *
 * The tag's leading bits say what follows, and its other bits are put to use:
 *
 *     0xxxxxxx             an integer from 0 to 127: the tag is the whole body
 *     10xxxxxx             a string of up to 63 bytes
 *     110xxxxx xxxxxxxx    an integer from -4096 to 4095
 *     1110xxxx xxxxxxxx    a string of up to 4095 bytes
 *     11110000 + 4 bytes   a longer string
 *     11110001 to 11110100 an integer of 2, 3, 4 or 8 bytes
 *     11111111             no entry: the end of the listpack
 */
export type ListpackValue = Bytes | Int64;

const STRING_6_BIT = 0b1000_0000;
const INTEGER_13_BIT = 0b1100_0000;
const STRING_12_BIT = 0b1110_0000;
const STRING_32_BIT = 0b1111_0000;
const FIRST_WIDE_INTEGER = 0b1111_0001;
export const END = 0b1111_1111;

/** The data bytes that follow each of the tags from FIRST_WIDE_INTEGER on. */
const WIDE_INTEGER_WIDTHS = [2, 3, 4, 8];

/** Each byte of a backlen holds seven bits. Its top bit says that another byte lies to the left. */
const MORE_TO_THE_LEFT = 0b1000_0000;
const LONGEST_BACKLEN = 5;

/** The bytes that a value takes as an entry. A string is taken as it is, even if it spells an integer. */
export function entrySizeFor(value: ListpackValue): number {
  const size = bodySizeFor(value);
  return size + backlenSize(size);
}

export function entrySizeAt(bytes: Uint8Array, at: number): number {
  const size = bodySizeAt(bytes, at);
  return size + backlenSize(size);
}

/** The size of the entry that ends just before `at`, read from its backlen. */
export function entrySizeBefore(bytes: Uint8Array, at: number): number {
  const size = readBacklen(bytes, at);
  return size + backlenSize(size);
}

/** Whether the entry at `at` has a known tag, ends by `limit`, and has a backlen that agrees with its body. */
export function isSoundEntry(bytes: Uint8Array, at: number, limit: number): boolean {
  if (bytes[at] >= FIRST_WIDE_INTEGER + WIDE_INTEGER_WIDTHS.length) return false;
  const end = at + entrySizeAt(bytes, at);
  return end <= limit && readBacklen(bytes, end) === bodySizeAt(bytes, at);
}

export function readEntry(bytes: Uint8Array, at: number): ListpackValue {
  const tag = bytes[at];
  if (!isStringTag(tag)) return readIntegerEntry(bytes, at);
  return bytesFromArray(bytes, at + stringHeaderSize(tag), at + bodySizeAt(bytes, at));
}

/** Compares in place. `integer` is the integer that `text` spells, if any, so that it is parsed only once. */
export function entryEquals(bytes: Uint8Array, at: number, text: Bytes, integer: Int64 | null): boolean {
  const tag = bytes[at];
  if (!isStringTag(tag)) return integer !== null && readIntegerEntry(bytes, at) === integer;
  const headerSize = stringHeaderSize(tag);
  if (bodySizeAt(bytes, at) - headerSize !== text.length) return false;
  // Backwards, because names such as field:1 and field:2 differ at the end.
  for (let index = text.length - 1; index >= 0; index--) {
    if (bytes[at + headerSize + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}

export function writeEntry(bytes: Uint8Array, at: number, value: ListpackValue): void {
  const size = bodySizeFor(value);
  if (typeof value === 'string') writeStringBody(bytes, at, value);
  else writeIntegerBody(bytes, at, value, size);
  writeBacklen(bytes, at + size, size);
}

function bodySizeFor(value: ListpackValue): number {
  if (typeof value === 'string') return value.length + (value.length < 64 ? 1 : value.length < 4096 ? 2 : 5);
  if (typeof value === 'bigint') return 9;
  if (value >= 0 && value < 2 ** 7) return 1;
  if (value >= -(2 ** 12) && value < 2 ** 12) return 2;
  if (value >= -(2 ** 15) && value < 2 ** 15) return 3;
  if (value >= -(2 ** 23) && value < 2 ** 23) return 4;
  return value >= -(2 ** 31) && value < 2 ** 31 ? 5 : 9;
}

export function bodySizeAt(bytes: Uint8Array, at: number): number {
  const tag = bytes[at];
  if (tag < STRING_6_BIT) return 1;
  if (tag < INTEGER_13_BIT) return 1 + (tag - STRING_6_BIT);
  if (tag < STRING_12_BIT) return 2;
  if (tag < STRING_32_BIT) return 2 + (((tag - STRING_12_BIT) << 8) | bytes[at + 1]);
  if (tag === STRING_32_BIT) return 5 + readUint32(bytes, at + 1);
  return 1 + WIDE_INTEGER_WIDTHS[tag - FIRST_WIDE_INTEGER];
}

function isStringTag(tag: number): boolean {
  return (tag >= STRING_6_BIT && tag < INTEGER_13_BIT) || (tag >= STRING_12_BIT && tag <= STRING_32_BIT);
}

function stringHeaderSize(tag: number): number {
  return tag < STRING_12_BIT ? 1 : tag < STRING_32_BIT ? 2 : 5;
}

function writeStringBody(bytes: Uint8Array, at: number, text: Bytes): void {
  if (text.length < 64) {
    bytes[at] = STRING_6_BIT | text.length;
  } else if (text.length < 4096) {
    bytes[at] = STRING_12_BIT | (text.length >> 8);
    bytes[at + 1] = text.length & 0xff;
  } else {
    bytes[at] = STRING_32_BIT;
    writeInteger(bytes, at + 1, 4, text.length);
  }
  writeBytes(bytes, at + stringHeaderSize(bytes[at]), text);
}

function readIntegerEntry(bytes: Uint8Array, at: number): Int64 {
  const tag = bytes[at];
  if (tag < STRING_6_BIT) return tag;
  if (tag >= FIRST_WIDE_INTEGER)
    return readInteger(bytes, at + 1, WIDE_INTEGER_WIDTHS[tag - FIRST_WIDE_INTEGER]);
  const unsigned = ((tag - INTEGER_13_BIT) << 8) | bytes[at + 1];
  return unsigned < 2 ** 12 ? unsigned : unsigned - 2 ** 13;
}

function writeIntegerBody(bytes: Uint8Array, at: number, value: Int64, size: number): void {
  if (size === 1) {
    bytes[at] = Number(value);
  } else if (size === 2) {
    bytes[at] = INTEGER_13_BIT | ((Number(value) >> 8) & 0b1_1111);
    bytes[at + 1] = Number(value) & 0xff;
  } else {
    bytes[at] = FIRST_WIDE_INTEGER + WIDE_INTEGER_WIDTHS.indexOf(size - 1);
    writeInteger(bytes, at + 1, size - 1, value);
  }
}

/** From two bytes on, Redis moves to the next size one value early, and the format is fixed that way. */
function backlenSize(bodySize: number): number {
  if (bodySize < 2 ** 7) return 1;
  if (bodySize < 2 ** 14 - 1) return 2;
  if (bodySize < 2 ** 21 - 1) return 3;
  return bodySize < 2 ** 28 - 1 ? 4 : LONGEST_BACKLEN;
}

/** Reads leftwards from just before `end`. Gives -1 for a backlen that never stops. */
function readBacklen(bytes: Uint8Array, end: number): number {
  let bodySize = 0;
  for (let index = 0; index < LONGEST_BACKLEN; index++) {
    const byte = bytes[end - 1 - index];
    bodySize += (byte & ~MORE_TO_THE_LEFT) * (1 << (7 * index));
    if (byte < MORE_TO_THE_LEFT) return bodySize;
  }
  return -1;
}

function writeBacklen(bytes: Uint8Array, at: number, bodySize: number): void {
  let rest = bodySize;
  for (let index = backlenSize(bodySize) - 1; index > 0; index--) {
    bytes[at + index] = MORE_TO_THE_LEFT | (rest & 0x7f);
    rest >>>= 7;
  }
  bytes[at] = rest;
}
