import { type Bytes, upToNul } from '../../base/bytes';
import { INT64_MAX, INT64_MIN } from '../../base/integers';
import { GLOBALS } from './c-api';
import type { Lua } from './lua';

const UINT64_MAX = 2n ** 64n - 1n;
const FORMAT_ITEM = /%%|%([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?(.)/gs;
const RADIX_OF_CONVERSION: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

/** C's cast of a double to a 64-bit integer, which on Arm stops at the ends of the range. */
export function castToInteger(value: number, min = INT64_MIN, max = INT64_MAX): bigint {
  if (Number.isNaN(value)) return 0n;
  return value <= min ? min : value >= max ? max : BigInt(Math.trunc(value));
}

export function castToUnsigned(value: number): bigint {
  return castToInteger(value, 0n, UINT64_MAX);
}

/** C's `long` has 32 bits in WebAssembly and 64 in Redis. Left alone, `%d` would ruin a time in milliseconds. */
export function widenIntegers(lua: Lua): void {
  lua.pushField(GLOBALS, 'string');
  lua.override(lua.top, 'format', (original) => {
    if (hasWideNumber(lua)) formatIntegersAhead(lua);
    return original();
  });
  lua.pop();
  lua.override(GLOBALS, 'tonumber', (original) => {
    const radix = lua.checkInteger(2, 10);
    if (radix === 10 || radix < 2 || radix > 36) return original();
    return lua.push(parseUnsigned(upToNul(lua.checkString(1)), radix));
  });
}

function hasWideNumber(lua: Lua): boolean {
  for (let index = lua.top; index > 1; index--) {
    if (Math.abs(lua.number(index)) >= 2 ** 31) return true;
  }
  return false;
}

/** Turns each integer conversion into `%s`, and its argument into the finished text. */
function formatIntegersAhead(lua: Lua): void {
  let index = 1;
  const rewrite = (item: Bytes, flags: string, width: string, precision = '', conversion = ''): Bytes => {
    if (item === '%%') return item;
    index++;
    lua.reserve();
    if (!(conversion in RADIX_OF_CONVERSION)) return item;
    lua.push(formatInteger(lua.checkNumber(index), flags, Number(width), precision, conversion));
    lua.replace(index);
    return '%s';
  };
  lua.push(lua.checkString(1).replace(FORMAT_ITEM, rewrite));
  lua.replace(1);
}

function formatInteger(
  value: number,
  flags: string,
  width: number,
  precision: string,
  conversion: string,
): Bytes {
  const isSigned = conversion === 'd' || conversion === 'i';
  const integer = isSigned ? castToInteger(value) : castToUnsigned(value);
  const magnitude = integer < 0n ? -integer : integer;
  const digits = magnitude.toString(RADIX_OF_CONVERSION[conversion]).padStart(Number(precision), '0');
  let prefix = '';
  if (isSigned) prefix = integer < 0n ? '-' : (['+', ' '].find((sign) => flags.includes(sign)) ?? '');
  else if (flags.includes('#') && integer > 0n && conversion !== 'u')
    prefix = conversion === 'o' ? '0' : '0x';

  let text = (prefix + digits).padStart(width);
  if (flags.includes('-')) text = (prefix + digits).padEnd(width);
  else if (flags.includes('0') && precision === '')
    text = prefix + digits.padStart(width - prefix.length, '0');
  return conversion === 'X' ? text.toUpperCase() : text;
}

/** C's `strtoul`, where only spaces may follow the number. */
function parseUnsigned(text: Bytes, radix: number): number | null {
  const [, sign, word] = /^[ \t-\r]*([-+]?)([0-9a-z]+)[ \t-\r]*$/i.exec(text) ?? [];
  if (word === undefined) return null;
  let value = 0n;
  for (const character of radix === 16 ? word.replace(/^0x(?=.)/i, '') : word) {
    const digit = parseInt(character, radix);
    if (Number.isNaN(digit)) return null;
    if (value <= UINT64_MAX) value = value * BigInt(radix) + BigInt(digit);
  }
  if (value > UINT64_MAX) return Number(UINT64_MAX);
  return Number(sign === '-' ? BigInt.asUintN(64, -value) : value);
}
