import type { Bytes } from './bytes';

/**
 * C's `long long`. It is always a number when it is a safe integer and a bigint only beyond, so each value
 * has one form: `===` tests equality, `<` orders the two forms together, and `String()` prints either.
 */
export type Int64 = number | bigint;

export const INT64_MIN = -(2n ** 63n);
export const INT64_MAX = 2n ** 63n - 1n;

const MINUS = 0x2d;
const ZERO = 0x30;
const LONGEST_INT64 = '-9223372036854775808'.length;

export function toInt64(value: bigint): Int64 {
  const rounded = Number(value);
  return Number.isSafeInteger(rounded) ? rounded : value;
}

/**
 * Accepts only the spelling that the integer would be printed in, as Redis's `string2ll` does: no plus sign,
 * space, leading zero or "-0". That is what lets Redis store such a string as a number and give it back intact.
 */
export function parseInt64(text: Bytes): Int64 | null {
  const length = text.length;
  if (length === 0 || length > LONGEST_INT64) return null;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (start === length) return null;
  if (text.charCodeAt(start) === ZERO) return length === 1 ? 0 : null;

  let magnitude = 0;
  for (let index = start; index < length; index++) {
    const digit = text.charCodeAt(index) - ZERO;
    if (digit < 0 || digit > 9) return null;
    magnitude = magnitude * 10 + digit;
  }
  if (magnitude > Number.MAX_SAFE_INTEGER) return unlessOverflowed(BigInt(text));
  return start === 0 ? magnitude : -magnitude;
}

/** The sum, or null if it does not fit in 64 bits. */
export function addInt64(a: Int64, b: Int64): Int64 | null {
  if (typeof a === 'number' && typeof b === 'number') {
    const sum = a + b;
    if (Number.isSafeInteger(sum)) return sum;
  }
  return unlessOverflowed(BigInt(a) + BigInt(b));
}

function unlessOverflowed(value: bigint): Int64 | null {
  return value < INT64_MIN || value > INT64_MAX ? null : toInt64(value);
}
