import type { Bytes } from './bytes';

/** Exact floating-point arithmetic on bigints, for what JavaScript's own doubles cannot read or hold. */
export interface BinaryFloat {
  /** The value is `significand * 2 ** exponent`. */
  readonly significand: bigint;
  readonly exponent: number;
}

export interface FloatFormat {
  /** Bits in the significand, the implied one included. */
  readonly precision: number;
  /** The smallest value above zero is `2 ** minExponent`. */
  readonly minExponent: number;
  /** Every finite value is below `2 ** maxExponent`. */
  readonly maxExponent: number;
}

/** The three spellings that C's `strtod` reads, apart from "nan", which Redis never accepts. */
export const DECIMAL_FLOAT = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEX_FLOAT = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i;
export const INFINITE_FLOAT = /^[+-]?inf(?:inity)?$/i;

/** More hex digits than any format holds. Of the rest, rounding needs to know only whether all are zero. */
const HEX_DIGITS_KEPT = 32;

/** The exact value of a hex float such as `0x1.8p3`, or one that rounds the same. */
export function readHexFloat(text: Bytes): BinaryFloat | null {
  const match = HEX_FLOAT.exec(text);
  if (match === null) return null;
  const [, sign, whole, fraction = '', power = '0'] = match;
  const digits = (whole + fraction).replace(/^0+/, '');
  const lastDigit = /[^0]/.test(digits.slice(HEX_DIGITS_KEPT)) ? '1' : '0';
  const kept = digits.slice(0, HEX_DIGITS_KEPT) + lastDigit;
  const magnitude = BigInt(`0x${kept}`);
  return {
    significand: sign === '-' ? -magnitude : magnitude,
    exponent: Number(power) + 4 * (digits.length - kept.length - fraction.length),
  };
}

/** The nearest value that the format holds, or null on overflow. */
export function roundToFormat(value: BinaryFloat, format: FloatFormat): BinaryFloat | null {
  const top = bitLength(value.significand) + value.exponent;
  if (value.significand === 0n || top < format.minExponent) return { significand: 0n, exponent: 0 };
  if (top > format.maxExponent) return null;

  const exponent = Math.max(top - format.precision, format.minExponent, value.exponent);
  const significand = shiftRounding(value.significand, exponent - value.exponent);
  return bitLength(significand) + exponent > format.maxExponent ? null : { significand, exponent };
}

/** `value / 2 ** bits` to the nearest integer, with a tie going to the even one. */
export function shiftRounding(value: bigint, bits: number): bigint {
  const shift = BigInt(bits);
  if (bits <= 0) return value << -shift;
  const floor = value >> shift;
  const rest = value - (floor << shift);
  const half = 1n << (shift - 1n);
  return rest > half || (rest === half && (floor & 1n) === 1n) ? floor + 1n : floor;
}

/** The number of bits in the value's magnitude. */
export function bitLength(value: bigint): number {
  const hex = (value < 0n ? -value : value).toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(parseInt(hex[0], 16));
}
