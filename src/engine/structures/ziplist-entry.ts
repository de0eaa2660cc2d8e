import { type Bytes, bytesFromArray, writeBytes } from '../base/bytes';
import { parseInt64 } from '../base/integers';
import { readInteger, readUint32, writeInteger } from './little-endian';

/** A prevlen of this much or more takes five bytes: this one, and then the number. */
const BIG_PREVLEN = 254;
export const WIDE_PREVLEN_BYTES = 5;

const STRING_14_BITS = 0x40;
const STRING_32_BITS = 0x80;
const FIRST_INTEGER_TAG = 0xc0;
/** The integers from 0 to 12 are part of the tag, and have no data. */
const TAG_OF_ZERO = 0xf1;
const LARGEST_IN_TAG = 12;
const INTEGER_FORMS = [
  { tag: 0xfe, width: 1 },
  { tag: 0xc0, width: 2 },
  { tag: 0xf0, width: 3 },
  { tag: 0xd0, width: 4 },
  { tag: 0xe0, width: 8 },
];

/** `| prevlen | tag | data |`, where prevlen is the size of the entry before this one. */
export interface ZiplistEntry {
  offset: number;
  size: number;
  prevlen: number;
  prevlenBytes: number;
  tagBytes: number;
  text: Bytes;
}

export function prevlenBytesFor(prevlen: number): number {
  return prevlen < BIG_PREVLEN ? 1 : WIDE_PREVLEN_BYTES;
}

export function encodePrevlen(prevlen: number, width = prevlenBytesFor(prevlen)): Uint8Array {
  if (width === 1) return Uint8Array.of(prevlen);
  return tagged(BIG_PREVLEN, width - 1, prevlen);
}

function tagged(tag: number, width: number, integer: number | bigint): Uint8Array {
  const array = new Uint8Array(1 + width);
  array[0] = tag;
  writeInteger(array, 1, width, integer);
  return array;
}

/** Unlike every other number in a ziplist, a string's length has its highest byte first. */
function stringTag(length: number): number[] {
  if (length < 2 ** 6) return [length];
  if (length < 2 ** 14) return [STRING_14_BITS | (length >> 8), length & 0xff];
  return [STRING_32_BITS, ...[24, 16, 8, 0].map((shift) => (length >>> shift) & 0xff)];
}

/** The tag and the data. */
export function encodeBody(text: Bytes): Uint8Array {
  const integer = parseInt64(text);
  if (integer === null) {
    const tag = stringTag(text.length);
    const array = new Uint8Array(tag.length + text.length);
    array.set(tag);
    writeBytes(array, tag.length, text);
    return array;
  }
  if (integer >= 0 && integer <= LARGEST_IN_TAG) return Uint8Array.of(TAG_OF_ZERO + Number(integer));
  const fits = (bits: number): boolean => BigInt.asIntN(bits, BigInt(integer)) === BigInt(integer);
  const { tag, width } = INTEGER_FORMS.find((form) => fits(8 * form.width))!;
  return tagged(tag, width, integer);
}

function decodeBody(array: Uint8Array, at: number): { tagBytes: number; dataBytes: number; text: Bytes } {
  const tag = array[at];
  if (tag >= FIRST_INTEGER_TAG) {
    const width = INTEGER_FORMS.find((form) => form.tag === tag)?.width ?? 0;
    if (width === 0) return { tagBytes: 1, dataBytes: 0, text: String(tag - TAG_OF_ZERO) };
    const integer = width === 1 ? (array[at + 1] << 24) >> 24 : readInteger(array, at + 1, width);
    return { tagBytes: 1, dataBytes: width, text: String(integer) };
  }
  const tagBytes = tag < STRING_14_BITS ? 1 : tag < STRING_32_BITS ? 2 : 5;
  const start = at + tagBytes;
  const dataBytes = array.subarray(at + 1, start).reduce((high, byte) => high * 256 + byte, tag & 0x3f);
  return { tagBytes, dataBytes, text: bytesFromArray(array, start, start + dataBytes) };
}

export function decodeEntry(array: Uint8Array, offset: number): ZiplistEntry {
  const prevlenBytes = prevlenBytesFor(array[offset]);
  const prevlen = prevlenBytes === 1 ? array[offset] : readUint32(array, offset + 1);
  const { tagBytes, dataBytes, text } = decodeBody(array, offset + prevlenBytes);
  return { offset, size: prevlenBytes + tagBytes + dataBytes, prevlen, prevlenBytes, tagBytes, text };
}
