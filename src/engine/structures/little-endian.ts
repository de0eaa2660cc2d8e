import { type Int64, toInt64 } from '../base/integers';

// A DataView would do this too, but making one for every small listpack and intset costs more than they do.

const TWO_TO_32 = 2 ** 32;

/** Above this, the top half of a 64-bit integer may make it too large for a number. */
const SAFE_HIGH_WORD = 2 ** 21 - 1;

/** Reads a two's-complement integer of 2, 3, 4 or 8 bytes, lowest byte first. */
export function readInteger(bytes: Uint8Array, at: number, width: number): Int64 {
  if (width === 2) return ((bytes[at] | (bytes[at + 1] << 8)) << 16) >> 16;
  if (width === 3) return ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) << 8) >> 8;
  if (width === 4) return readUint32(bytes, at) | 0;
  const low = readUint32(bytes, at);
  const high = readUint32(bytes, at + 4) | 0;
  if (Math.abs(high) < SAFE_HIGH_WORD) return high * TWO_TO_32 + low;
  return toInt64((BigInt(high) << 32n) + BigInt(low));
}

export function readUint32(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

export function writeInteger(bytes: Uint8Array, at: number, width: number, value: Int64): void {
  if (width <= 4) {
    writeWord(bytes, at, width, Number(value));
  } else if (typeof value === 'number') {
    writeWord(bytes, at, 4, value | 0);
    writeWord(bytes, at + 4, 4, Math.floor(value / TWO_TO_32));
  } else {
    writeWord(bytes, at, 4, Number(BigInt.asIntN(32, value)));
    writeWord(bytes, at + 4, 4, Number(value >> 32n));
  }
}

function writeWord(bytes: Uint8Array, at: number, width: number, word: number): void {
  for (let index = 0; index < width; index++) bytes[at + index] = word >> (8 * index);
}
