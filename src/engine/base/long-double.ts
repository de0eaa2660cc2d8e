import {
  type BinaryFloat,
  bitLength,
  DECIMAL_FLOAT,
  type FloatFormat,
  INFINITE_FLOAT,
  readHexFloat,
  roundToFormat,
  shiftRounding,
} from './binary-float';
import type { Bytes } from './bytes';
import { parseInt64 } from './integers';

/**
 * C's `long double`, in which INCRBYFLOAT and HINCRBYFLOAT add. This is the 128-bit one of Arm builds; x86
 * builds of Redis have 80 bits, and their last digits differ.
 */
export type LongDouble = BinaryFloat | 'inf' | '-inf';

const QUADRUPLE: FloatFormat = { precision: 113, minExponent: -16494, maxExponent: 16384 };

/** Redis copies the text into a buffer of this size, NUL included. */
const TEXT_BUFFER_SIZE = 5120;

/** Beyond ten to this power, or its inverse, no digits that fit the buffer bring a value back in range. */
const HOPELESS_POWER = 5000 + TEXT_BUFFER_SIZE;

const PRINTED_DECIMALS = 17;
const PRINTED_SCALE = 10n ** BigInt(PRINTED_DECIMALS);

/** Redis's `string2ld`. A value too large or too small for the format is refused, not rounded. */
export function parseLongDouble(text: Bytes): LongDouble | null {
  const integer = parseInt64(text);
  if (integer !== null) return { significand: BigInt(integer), exponent: 0 };
  if (text.length >= TEXT_BUFFER_SIZE) return null;
  if (INFINITE_FLOAT.test(text)) return text.startsWith('-') ? '-inf' : 'inf';

  const exact = readDecimalFloat(text) ?? readHexFloat(text);
  if (exact === null) return null;
  const rounded = roundToFormat(exact, QUADRUPLE);
  const underflowed = rounded?.significand === 0n && exact.significand !== 0n;
  return underflowed ? null : rounded;
}

/** The sum, or null if it is infinite or not a number. */
export function addLongDoubles(a: LongDouble, b: LongDouble): LongDouble | null {
  if (typeof a === 'string' || typeof b === 'string') return null;
  const exponent = Math.min(a.exponent, b.exponent);
  const significand =
    (a.significand << BigInt(a.exponent - exponent)) + (b.significand << BigInt(b.exponent - exponent));
  return roundToFormat({ significand, exponent }, QUADRUPLE);
}

/** Seventeen decimals less the trailing zeros, and never an exponent: few enough that 0.1 + 0.2 reads 0.3. */
export function formatLongDouble(value: LongDouble): Bytes {
  if (typeof value === 'string') return value;
  const scaled = shiftRounding(value.significand * PRINTED_SCALE, -value.exponent);
  const digits = String(scaled < 0n ? -scaled : scaled).padStart(PRINTED_DECIMALS + 1, '0');
  const whole = (scaled < 0n ? '-' : '') + digits.slice(0, -PRINTED_DECIMALS);
  const fraction = digits.slice(-PRINTED_DECIMALS).replace(/0+$/, '');
  return fraction === '' ? whole : `${whole}.${fraction}`;
}

/** A binary value that rounds as the decimal does, or null if the text is no decimal or is far out of range. */
function readDecimalFloat(text: Bytes): BinaryFloat | null {
  const match = DECIMAL_FLOAT.exec(text);
  if (match === null) return null;
  const [, sign, whole, fraction = '', writtenPower = '0'] = match;
  const digits = BigInt(whole + fraction);
  if (digits === 0n) return { significand: 0n, exponent: 0 };
  const power = Number(writtenPower) - fraction.length;
  if (Math.abs(power) > HOPELESS_POWER) return null;

  const scale = 10n ** BigInt(Math.abs(power));
  const magnitude = power < 0 ? divide(digits, scale) : { significand: digits * scale, exponent: 0 };
  return sign === '-' ? { significand: -magnitude.significand, exponent: magnitude.exponent } : magnitude;
}

/** The quotient to more bits than the format holds. Its last bit is set if anything remains, to break ties. */
function divide(dividend: bigint, divisor: bigint): BinaryFloat {
  const extraBits = bitLength(divisor) + QUADRUPLE.precision + 2;
  const widened = dividend << BigInt(extraBits);
  const inexact = widened % divisor === 0n ? 0n : 1n;
  return { significand: (widened / divisor) | inexact, exponent: -extraBits };
}
