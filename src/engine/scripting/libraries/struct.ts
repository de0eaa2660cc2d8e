import { type Bytes, upToNul } from '../../base/bytes';
import { Output } from '../budget';
import type { Lua } from '../lua/lua';
import { castToInteger, castToUnsigned } from '../lua/wide-integers';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary-numbers';

/** One value of a format. The size of `s` and of `c0` is 0, since it depends on the data. */
interface Field {
  letter: string;
  size: number;
  alignment: number;
  isBigEndian: boolean;
}

/** On a 64-bit machine. A number after `i`, `I` or `c` replaces the size. */
const SIZES: Readonly<Record<string, number>> = {
  ...{ b: 1, B: 1, h: 2, H: 2, i: 4, I: 4, l: 8, L: 8, T: 8 },
  ...{ f: 4, d: 8, x: 1, c: 1, s: 0 },
};
const WIDEST_INTEGER = 32;
const NATIVE_ALIGNMENT = 8;

/** The `struct` library: packs values into bytes as C lays them out. */
export function pushStruct(lua: Lua): void {
  lua.push({ pack: () => pack(lua), unpack: () => unpack(lua), size: () => measure(lua) });
}

function* fieldsOf(lua: Lua): Generator<Field> {
  let isBigEndian = false;
  let maxAlignment = 1;
  for (const [option] of upToNul(lua.checkString(1)).matchAll(/[iIc!]\d*|./gs)) {
    lua.reserve();
    const letter = option[0];
    const count = option.length > 1 ? Number(option.slice(1)) : undefined;
    if (count !== undefined && count >= 2 ** 31) lua.raise('integral size overflow');
    if (letter in SIZES) {
      const size = count ?? SIZES[letter];
      if (letter !== 'c' && size > WIDEST_INTEGER) {
        lua.raise(`integral size ${size} is larger than limit of ${WIDEST_INTEGER}`);
      }
      const alignment = letter === 'c' || size === 0 ? 1 : Math.min(size, maxAlignment);
      yield { letter, size, alignment, isBigEndian };
    } else if (letter === '!') {
      maxAlignment = count ?? NATIVE_ALIGNMENT;
      if (!Number.isInteger(Math.log2(maxAlignment))) lua.raise(`alignment ${count} is not a power of 2`);
    } else if (letter === '<' || letter === '>') {
      isBigEndian = letter === '>';
    } else if (letter !== ' ') {
      lua.badArgument(1, `invalid format option '${letter}'`);
    }
  }
}

function paddingBefore({ alignment }: Field, offset: number): number {
  return (alignment - (offset & (alignment - 1))) & (alignment - 1);
}

function isFloat({ letter }: Field): boolean {
  return letter === 'f' || letter === 'd';
}

/** From big-endian to the field's order, or back. */
function reorder({ isBigEndian }: Field, bytes: Bytes): Bytes {
  return isBigEndian ? bytes : [...bytes].reverse().join('');
}

function pack(lua: Lua): number {
  const output = new Output();
  let index = 2;
  // So that a missing value is reported as nil, as Redis reports it.
  lua.push(null);
  for (const field of fieldsOf(lua)) {
    output.add('\0'.repeat(paddingBefore(field, output.bytes.length)));
    output.add(field.letter === 'x' ? '\0' : packField(lua, field, index++));
  }
  return lua.push(output.bytes);
}

function packField(lua: Lua, field: Field, index: number): Bytes {
  const { letter, size } = field;
  if (letter === 's') return `${lua.checkString(index)}\0`;
  if (letter === 'c') {
    const text = lua.checkString(index);
    // Redis blames the argument after the guilty one.
    if (text.length < size) lua.badArgument(index + 1, 'string too short');
    return size === 0 ? text : text.slice(0, size);
  }
  const value = lua.checkNumber(index);
  if (isFloat(field)) return reorder(field, packFloat(value, size));
  return reorder(field, packInteger(value < 0 ? castToInteger(value) : castToUnsigned(value), size));
}

function unpack(lua: Lua): number {
  lua.checkString(1);
  const data = lua.checkString(2);
  let offset = lua.checkInteger(3, 1) - 1;
  if (offset === -1) lua.badArgument(3, 'offset must be 1 or greater');
  const take = (size: number): Bytes => {
    if (offset < 0 || offset + size > data.length) lua.badArgument(2, 'data string too short');
    return data.slice(offset, (offset += size));
  };

  const base = lua.top;
  for (const field of fieldsOf(lua)) {
    const { letter, size } = field;
    offset += paddingBefore(field, offset);
    const bytes = take(size);
    if (letter === 's') {
      const end = data.indexOf('\0', offset);
      if (end < 0) lua.raise('unfinished string in data');
      lua.push(take(end + 1 - offset).slice(0, -1));
    } else if (letter === 'c') {
      lua.push(size > 0 ? bytes : take(popSize(lua, base)));
    } else if (letter !== 'x') {
      const number = reorder(field, bytes);
      lua.push(isFloat(field) ? unpackFloat(number) : unpackInteger(number, letter >= 'a'));
    }
  }
  lua.push(offset + 1);
  return lua.top - base;
}

/** `c0` takes its size from the value before it. */
function popSize(lua: Lua, base: number): number {
  if (lua.top === base || !lua.c.lua_isnumber(lua.L, -1)) lua.raise("format 'c0' needs a previous size");
  const size = Number(castToUnsigned(lua.number(-1)));
  lua.pop();
  return size;
}

function measure(lua: Lua): number {
  let total = 0;
  for (const field of fieldsOf(lua)) {
    if (field.letter === 's') lua.badArgument(1, "option 's' has no fixed size");
    if (field.letter === 'c' && field.size === 0) lua.badArgument(1, "option 'c0' has no fixed size");
    total += paddingBefore(field, total) + field.size;
  }
  return lua.push(total);
}
