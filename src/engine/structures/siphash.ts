import type { Bytes } from '../base/bytes';

export const DEFAULT_HASH_SEED = 'f375180aba92888401f1919be4a8715a';

/**
 * SipHash-1-2: one round for each 8 bytes of input and two to finish. It is keyed, so that nobody who
 * lacks the seed can pick keys that all land in one bucket.
 *
 * JavaScript has no fast 64-bit integer, so each word is a pair of 32-bit halves, `hi` and `lo`.
 */
export class SipHash {
  /** The upper half of the latest hash. */
  high = 0;
  private readonly key: Int32Array;

  /** `seed` is 32 hex digits. */
  constructor(seed: string) {
    const pairs = seed.match(/../g) ?? [];
    const bytes = String.fromCharCode(...pairs.map((pair) => parseInt(pair, 16)));
    this.key = Int32Array.from([0, 4, 8, 12], (offset) => readWord(bytes, offset));
  }

  /** The lower half of the hash, which is all that picks a bucket. */
  hash(input: Bytes): number {
    const { key } = this;
    let v0lo = key[0] ^ 0x70736575;
    let v0hi = key[1] ^ 0x736f6d65;
    let v1lo = key[2] ^ 0x6e646f6d;
    let v1hi = key[3] ^ 0x646f7261;
    let v2lo = key[0] ^ 0x6e657261;
    let v2hi = key[1] ^ 0x6c796765;
    let v3lo = key[2] ^ 0x79746573;
    let v3hi = key[3] ^ 0x74656462;

    // The last block holds the bytes left over, with the input's length in its top byte.
    const blocks = (input.length >>> 3) + 1;
    for (let round = 0; round < blocks + 2; round++) {
      let blockLo = 0;
      let blockHi = 0;
      if (round < blocks) {
        blockLo = readWord(input, round * 8);
        blockHi = readWord(input, round * 8 + 4);
        if (round === blocks - 1) blockHi |= input.length << 24;
      } else if (round === blocks) {
        v2lo ^= 0xff;
      }
      v3lo ^= blockLo;
      v3hi ^= blockHi;

      // v0 += v1; v1 = rotl(v1, 13) ^ v0; v0 = rotl(v0, 32)
      let lo = (v0lo + v1lo) | 0;
      let hi = (v0hi + v1hi + carry(v0lo, v1lo, lo)) | 0;
      let rotatedLo = rotate(v1lo, v1hi, 13);
      v1hi = rotate(v1hi, v1lo, 13) ^ hi;
      v1lo = rotatedLo ^ lo;
      v0lo = hi;
      v0hi = lo;

      // v2 += v3; v3 = rotl(v3, 16) ^ v2
      lo = (v2lo + v3lo) | 0;
      v2hi = (v2hi + v3hi + carry(v2lo, v3lo, lo)) | 0;
      v2lo = lo;
      rotatedLo = rotate(v3lo, v3hi, 16);
      v3hi = rotate(v3hi, v3lo, 16) ^ v2hi;
      v3lo = rotatedLo ^ v2lo;

      // v0 += v3; v3 = rotl(v3, 21) ^ v0
      lo = (v0lo + v3lo) | 0;
      v0hi = (v0hi + v3hi + carry(v0lo, v3lo, lo)) | 0;
      v0lo = lo;
      rotatedLo = rotate(v3lo, v3hi, 21);
      v3hi = rotate(v3hi, v3lo, 21) ^ v0hi;
      v3lo = rotatedLo ^ v0lo;

      // v2 += v1; v1 = rotl(v1, 17) ^ v2; v2 = rotl(v2, 32)
      lo = (v2lo + v1lo) | 0;
      hi = (v2hi + v1hi + carry(v2lo, v1lo, lo)) | 0;
      rotatedLo = rotate(v1lo, v1hi, 17);
      v1hi = rotate(v1hi, v1lo, 17) ^ hi;
      v1lo = rotatedLo ^ lo;
      v2lo = hi;
      v2hi = lo;

      v0lo ^= blockLo;
      v0hi ^= blockHi;
    }
    this.high = v0hi ^ v1hi ^ v2hi ^ v3hi;
    return v0lo ^ v1lo ^ v2lo ^ v3lo;
  }
}

/** Four bytes, lowest first, with zeros past the end. */
function readWord(input: Bytes, offset: number): number {
  if (offset + 4 <= input.length) {
    return (
      input.charCodeAt(offset) |
      (input.charCodeAt(offset + 1) << 8) |
      (input.charCodeAt(offset + 2) << 16) |
      (input.charCodeAt(offset + 3) << 24)
    );
  }
  let word = 0;
  for (let index = input.length - 1; index >= offset; index--) {
    word = (word << 8) | input.charCodeAt(index);
  }
  return word;
}

/** The bit that falls off the top when `left + right` gives `sum`. */
function carry(left: number, right: number, sum: number): number {
  return ((left & right) | ((left | right) & ~sum)) >>> 31;
}

/** One half of a word rotated left: its own bits move up and the other half's top bits come in. */
function rotate(half: number, otherHalf: number, bits: number): number {
  return (half << bits) | (otherHalf >>> (32 - bits));
}
