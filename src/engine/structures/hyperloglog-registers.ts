import type { Hash64 } from '../frames/readings';

/** The lowest bits of an element's hash pick one of the registers. */
export const INDEX_BITS = 14;
export const REGISTER_COUNT = 2 ** INDEX_BITS;
const RUN_BITS = 64 - INDEX_BITS;

/** "HYLL", the encoding, three unused bytes, and the last count in eight. */
export const HEADER_BYTES = 16;
const REGISTER_BITS = 6;
export const REGISTER_MAX = 2 ** REGISTER_BITS - 1;
export const DENSE_BYTES = HEADER_BYTES + (REGISTER_COUNT * REGISTER_BITS) / 8;

export function registerOf({ low }: Hash64): number {
  return low & (REGISTER_COUNT - 1);
}

/**
 * One more than the run of zeros that follows the index bits. Half of all hashes have rank 1, a quarter rank 2,
 * and so on: to have seen rank r suggests that about 2^r different elements came this way.
 */
export function rankOf({ high, low }: Hash64): number {
  const lowestOne = (word: number): number => 32 - Math.clz32(word & -word);
  if (low >>> INDEX_BITS !== 0) return lowestOne(low >>> INDEX_BITS);
  return high === 0 ? RUN_BITS + 1 : 32 - INDEX_BITS + lowestOne(high);
}

/** The dense form packs four registers into three bytes, lowest bit first, so a register may span two. */
export function readDense(bytes: Uint8Array, register: number): number {
  const bit = register * REGISTER_BITS;
  const at = HEADER_BYTES + (bit >> 3);
  return ((bytes[at] | (bytes[at + 1] << 8)) >> (bit & 7)) & REGISTER_MAX;
}

export function writeDense(bytes: Uint8Array, register: number, value: number): void {
  const bit = register * REGISTER_BITS;
  const at = HEADER_BYTES + (bit >> 3);
  const flipped = (readDense(bytes, register) ^ value) << (bit & 7);
  bytes[at] ^= flipped;
  bytes[at + 1] ^= flipped >> 8;
}

/** Raises each of `registers` to its dense counterpart. */
export function mergeDense(bytes: Uint8Array, registers: Uint8Array): void {
  for (let register = 0, at = HEADER_BYTES; register < REGISTER_COUNT; at += 3) {
    let four = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
    for (const end = register + 4; register < end; register++, four >>= REGISTER_BITS) {
      if ((four & REGISTER_MAX) > registers[register]) registers[register] = four & REGISTER_MAX;
    }
  }
}

/** How many registers hold each value. */
export function histogramOf(registers: Uint8Array): Int32Array {
  const histogram = new Int32Array(REGISTER_MAX + 1);
  for (let register = 0; register < REGISTER_COUNT; register++) histogram[registers[register]]++;
  return histogram;
}

/**
 * Otmar Ertl's estimator: a harmonic mean of 2^value over all registers, which one lucky hash cannot sway. Two
 * series correct it for the registers that are still empty and for those that are full.
 */
export function estimateFrom(histogram: Int32Array): number {
  let sum = REGISTER_COUNT * fullCorrection(1 - histogram[RUN_BITS + 1] / REGISTER_COUNT);
  for (let value = RUN_BITS; value >= 1; value--) sum = (sum + histogram[value]) / 2;
  sum += REGISTER_COUNT * emptyCorrection(histogram[0] / REGISTER_COUNT);
  return Math.round(((0.5 / Math.LN2) * REGISTER_COUNT ** 2) / sum);
}

/** The paper's σ: x + x² + 2x⁴ + 4x⁸ + … */
function emptyCorrection(share: number): number {
  if (share === 1) return Infinity;
  for (let sum = share, power = share * share, weight = 1; ; power *= power, weight *= 2) {
    if (sum + power * weight === sum) return sum;
    sum += power * weight;
  }
}

/** The paper's τ, of the share of registers that are not full. */
function fullCorrection(share: number): number {
  if (share === 0 || share === 1) return 0;
  for (let sum = 1 - share, root = Math.sqrt(share), weight = 0.5; ; root = Math.sqrt(root), weight /= 2) {
    const term = (1 - root) * (1 - root) * weight;
    if (sum - term === sum) return sum / 3;
    sum -= term;
  }
}
