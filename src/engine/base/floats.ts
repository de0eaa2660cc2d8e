import { DECIMAL_FLOAT, type FloatFormat, INFINITE_FLOAT, readHexFloat, roundToFormat } from './binary-float';
import { type Bytes, upToNul } from './bytes';
import { parseInt64 } from './integers';

const DOUBLE: FloatFormat = { precision: 53, minExponent: -1074, maxExponent: 1024 };
const SIGNIFICANT_DIGITS = 17;

/** A double as Redis prints it, with C's `%.17g`: 0.1 is `0.10000000000000001`. */
export function formatDouble(value: number): Bytes {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  if (Number.isSafeInteger(value) || hasFewDigits(value)) return String(value);
  if (!Number.isFinite(value)) return formatNonFinite(value);

  const scientific = toScientific(Math.abs(value));
  const mark = SIGNIFICANT_DIGITS + 1;
  let end = mark;
  while (scientific[end - 1] === '0') end--;
  const digits = scientific[0] + scientific.slice(2, end);
  return (value < 0 ? '-' : '') + placePoint(digits, Number(scientific.slice(mark + 1)));
}

/** C's `%.Nf`, for N up to 99. */
export function formatFixed(value: number, digits: number): Bytes {
  if (!Number.isFinite(value)) return formatNonFinite(value);
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const magnitude = Math.abs(value);
  // From here on toFixed switches to an exponent.
  if (magnitude >= 1e21) return sign + String(BigInt(magnitude)) + (0).toFixed(digits).slice(1);

  const isTie = (magnitude * 2 ** (digits + 1)) % 2 === 1;
  if (isTie) {
    const roundedDown = magnitude.toFixed(digits + 1).replace(/\.?5$/, '');
    if (endsInEvenDigit(roundedDown)) return sign + roundedDown;
  }
  return sign + magnitude.toFixed(digits);
}

/** A score or other float argument. One too large or too small for a double is refused, not rounded. */
export function parseDouble(text: Bytes): number | null {
  const value = readDouble(text);
  if (value === 0) return spellsZero(text) ? value : null;
  if (value === Infinity || value === -Infinity) return INFINITE_FLOAT.test(text) ? value : null;
  return value;
}

/**
 * One end of a score range, which Redis hands straight to `strtod`: leading space is skipped, a NUL ends
 * the text, the empty string is 0, and a value out of range becomes infinity or zero.
 */
export function parseDoubleLoosely(text: Bytes): number | null {
  const visible = upToNul(text);
  if (visible === '') return 0;
  return readDouble(visible) ?? readDouble(visible.replace(/^[ \t-\r]+/, ''));
}

function readDouble(text: Bytes): number | null {
  const integer = parseInt64(text);
  if (typeof integer === 'number') return integer;
  if (DECIMAL_FLOAT.test(text)) return Number(text);

  const sign = text.startsWith('-') ? -1 : 1;
  if (INFINITE_FLOAT.test(text)) return sign * Infinity;
  const exact = readHexFloat(text);
  if (exact === null) return null;
  const rounded = roundToFormat(exact, DOUBLE);
  if (rounded === null) return sign * Infinity;
  return sign * Math.abs(Number(rounded.significand)) * 2 ** rounded.exponent;
}

/** Tells a float that is written as zero from one that underflowed to it. */
function spellsZero(text: Bytes): boolean {
  return text === '0' || /^[+-]?(?:[0.]+(?:e|$)|0x[0.]+(?:p|$))/i.test(text);
}

function formatNonFinite(value: number): Bytes {
  if (Number.isNaN(value)) return 'nan';
  return value > 0 ? 'inf' : '-inf';
}

/** True of 1.5 or 99.25: written out in full they take at most 15 digits, which JavaScript prints as C does. */
function hasFewDigits(value: number): boolean {
  return Number.isInteger(value * 256) && Math.abs(value) < 1e7;
}

/** `d.dddddddddddddddde±x`, with a tie rounded to the even digit as in C. JavaScript rounds it up. */
function toScientific(magnitude: number): string {
  // A tie has exactly 18 digits, and a fraction of more than 25 bits always has more.
  if (Number.isInteger(magnitude * 2 ** 25)) {
    const tie = /^(\d\.\d{16})50+(e.+)$/.exec(magnitude.toExponential(50));
    if (tie !== null && endsInEvenDigit(tie[1])) return tie[1] + tie[2];
  }
  return magnitude.toExponential(SIGNIFICANT_DIGITS - 1);
}

function endsInEvenDigit(digits: string): boolean {
  return Number(digits.at(-1)) % 2 === 0;
}

/** Lays out significant digits as `%g` does, given the power of ten of the first. */
function placePoint(digits: string, exponent: number): string {
  if (exponent < -4 || exponent >= SIGNIFICANT_DIGITS) {
    const power = String(Math.abs(exponent)).padStart(2, '0');
    return `${placePoint(digits, 0)}e${exponent < 0 ? '-' : '+'}${power}`;
  }
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  const whole = exponent + 1;
  if (digits.length <= whole) return digits.padEnd(whole, '0');
  return `${digits.slice(0, whole)}.${digits.slice(whole)}`;
}
