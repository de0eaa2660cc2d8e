import type { Bytes } from '../base/bytes';
import type { Hash64 } from '../frames/readings';

const MULTIPLIER_HIGH = 0xc6a4a793 | 0;
const MULTIPLIER_LOW = 0x5bd1e995;
const SEED = 0xadc83b19 | 0;
/** The mixing shift is 47: the top 17 bits fall into the low half. */
const FOLD = 47 - 32;

/** The high half of a 64-bit number times the multiplier. It is built from 16-bit parts, which multiply exactly. */
function productHigh(high: number, low: number): number {
  const [upper, lower] = [low >>> 16, low & 0xffff];
  const first = upper * (MULTIPLIER_LOW & 0xffff) + ((lower * (MULTIPLIER_LOW & 0xffff)) >>> 16);
  const second = lower * (MULTIPLIER_LOW >>> 16) + (first & 0xffff);
  const carry = upper * (MULTIPLIER_LOW >>> 16) + (first >>> 16) + (second >>> 16);
  return (carry + Math.imul(high, MULTIPLIER_LOW) + Math.imul(low, MULTIPLIER_HIGH)) | 0;
}

/** Four bytes, lowest first, with zeros past the end. */
function wordAt(bytes: Bytes, at: number): number {
  let word = 0;
  for (let index = Math.min(at + 4, bytes.length) - 1; index >= at; index--) {
    word = (word << 8) | bytes.charCodeAt(index);
  }
  return word;
}

/** MurmurHash64A. Its seed is the same in every Redis, so HyperLogLogs from different servers can be merged. */
export function murmurHash(bytes: Bytes): Hash64 {
  const { length } = bytes;
  let high = productHigh(0, length);
  let low = Math.imul(length, MULTIPLIER_LOW) ^ SEED;
  for (let at = 0; at < length; at += 8) {
    let blockLow = wordAt(bytes, at);
    let blockHigh = wordAt(bytes, at + 4);
    // Only a whole block is scrambled before it is mixed in.
    if (at + 8 <= length) {
      blockHigh = productHigh(blockHigh, blockLow);
      blockLow = Math.imul(blockLow, MULTIPLIER_LOW) ^ (blockHigh >>> FOLD);
      blockHigh = productHigh(blockHigh, blockLow);
      blockLow = Math.imul(blockLow, MULTIPLIER_LOW);
    }
    high = productHigh(high ^ blockHigh, low ^ blockLow);
    low = Math.imul(low ^ blockLow, MULTIPLIER_LOW);
  }
  low ^= high >>> FOLD;
  high = productHigh(high, low);
  return { high, low: Math.imul(low, MULTIPLIER_LOW) ^ (high >>> FOLD) };
}
