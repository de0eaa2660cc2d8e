import type { Bytes } from '../../base/bytes';
import { Output } from '../budget';
import type { Lua } from '../lua/lua';
import { castToInteger } from '../lua/wide-integers';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary-numbers';
import { shapeOf } from './table-shape';

/** A table nested deeper is packed as nil, which also ends a cycle. */
const MAX_NESTING = 16;

const TAG = { nil: 0xc0, false: 0xc2, true: 0xc3, float: 0xca, double: 0xcb, negativeFixed: 0xe0 };

/**
 * A kind of value whose header holds a number: the value itself, or its length. A number below `fixedCount` is
 * added to `fixedTag`. A larger one follows a tag of its own, from `firstTag` on, in one of `sizes` bytes.
 */
interface Family {
  fixedTag: number;
  fixedCount: number;
  firstTag: number;
  sizes: readonly number[];
}

const UNSIGNED: Family = { fixedTag: 0, fixedCount: 128, firstTag: 0xcc, sizes: [1, 2, 4, 8] };
const SIGNED: Family = { fixedTag: 0, fixedCount: 0, firstTag: 0xd0, sizes: [1, 2, 4, 8] };
const STRING: Family = { fixedTag: 0xa0, fixedCount: 32, firstTag: 0xd9, sizes: [1, 2, 4] };
const ARRAY: Family = { fixedTag: 0x90, fixedCount: 16, firstTag: 0xdc, sizes: [2, 4] };
const MAP: Family = { fixedTag: 0x80, fixedCount: 16, firstTag: 0xde, sizes: [2, 4] };
const FAMILIES = [UNSIGNED, SIGNED, STRING, ARRAY, MAP];

const byte = String.fromCharCode;

/** The `cmsgpack` library: MessagePack without its binary and extension types. */
export function pushCmsgpack(lua: Lua): void {
  lua.push({
    pack: () => {
      const count = lua.top;
      if (count === 0) lua.badArgument(0, 'MessagePack pack needs input.');
      const output = new Output();
      for (let index = 1; index <= count; index++) pack(lua, output, index, 0);
      return lua.push(output.bytes);
    },
    unpack: () => unpack(lua, 0, 0),
    unpack_one: () => unpack(lua, 1, lua.checkInteger(2, 0)),
    unpack_limit: () => unpack(lua, lua.checkInteger(2), lua.checkInteger(3, 0)),
    _NAME: 'cmsgpack',
    _VERSION: 'lua-cmsgpack 0.4.0',
  });
}

function header(family: Family, value: number): Bytes {
  if (value >= 0 && value < family.fixedCount) return byte(family.fixedTag + value);
  const index = family.sizes.findIndex((size) => value < 256 ** size && value >= -(256 ** size) / 2);
  return byte(family.firstTag + index) + packInteger(castToInteger(value), family.sizes[index]);
}

function packNumber(value: number): Bytes {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 63) {
    return value < 0 && value >= -32 ? byte(256 + value) : header(value < 0 ? SIGNED : UNSIGNED, value);
  }
  return Math.fround(value) === value
    ? byte(TAG.float) + packFloat(value, 4)
    : byte(TAG.double) + packFloat(value, 8);
}

function pack(lua: Lua, output: Output, index: number, depth: number): void {
  lua.reserve();
  const type = lua.type(index);
  if (type === 'string') {
    const bytes = lua.string(index)!;
    output.add(header(STRING, bytes.length) + bytes);
  } else if (type === 'number') output.add(packNumber(lua.number(index)));
  else if (type === 'boolean') output.add(byte(lua.boolean(index) ? TAG.true : TAG.false));
  else if (type === 'table' && depth < MAX_NESTING) packTable(lua, output, index, depth + 1);
  else output.add(byte(TAG.nil));
}

function packTable(lua: Lua, output: Output, table: number, depth: number): void {
  const { count, highestIndex } = shapeOf(lua, table);
  if (highestIndex === count) {
    output.add(header(ARRAY, count));
    for (let position = 1; position <= count; position++) {
      lua.pushElement(table, position);
      pack(lua, output, lua.top, depth);
      lua.pop();
    }
  } else {
    output.add(header(MAP, count));
    lua.forEachPair(table, (key, value) => {
      pack(lua, output, key, depth);
      pack(lua, output, value, depth);
    });
  }
}

/** With a limit or an offset, the first result is the offset to go on from, or -1 at the end. */
function unpack(lua: Lua, limit: number, offset: number): number {
  const data = lua.checkString(1);
  if (offset < 0 || limit < 0) {
    lua.raise(`Invalid request to unpack with offset of ${offset} and limit of ${data.length}.`);
  }
  if (offset > data.length) lua.raise(`Start offset ${offset} greater than input length ${data.length}.`);
  const takesAll = limit === 0 && offset === 0;
  const unpacker = new Unpacker(lua, data, offset);
  lua.top = 1;
  while (unpacker.offset < data.length && (takesAll || lua.top <= limit)) unpacker.pushValue();
  if (takesAll) return lua.top - 1;
  lua.push(unpacker.offset === data.length ? -1 : unpacker.offset);
  lua.replace(1);
  return lua.top;
}

class Unpacker {
  constructor(
    private readonly lua: Lua,
    private readonly data: Bytes,
    public offset: number,
  ) {}

  pushValue(): unknown {
    const { lua } = this;
    if (lua.c.lua_checkstack(lua.L, 8) === 0) {
      lua.raise('stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)');
    }
    lua.reserve();
    const tag = this.take(1).charCodeAt(0);
    if (tag >= TAG.negativeFixed) return lua.push(tag - 256);
    if (tag === TAG.nil) return lua.push(null);
    if (tag === TAG.true || tag === TAG.false) return lua.push(tag === TAG.true);
    if (tag === TAG.float || tag === TAG.double) {
      return lua.push(unpackFloat(this.take(tag === TAG.float ? 4 : 8)));
    }
    for (const family of FAMILIES) {
      const fixed = tag - family.fixedTag;
      if (fixed >= 0 && fixed < family.fixedCount) return this.pushMember(family, fixed);
      const size = family.sizes[tag - family.firstTag];
      if (size !== undefined)
        return this.pushMember(family, unpackInteger(this.take(size), family === SIGNED));
    }
    return lua.raise('Bad data format in input.');
  }

  private pushMember(family: Family, number: number): void {
    const { lua } = this;
    if (family === UNSIGNED || family === SIGNED) lua.push(number);
    else if (family === STRING) lua.push(this.take(number));
    else {
      lua.push({});
      for (let position = 1; position <= number; position++) {
        if (family === ARRAY) lua.push(position);
        else this.pushValue();
        this.pushValue();
        lua.popPair(-3);
      }
    }
  }

  private take(length: number): Bytes {
    if (this.offset + length > this.data.length) this.lua.raise('Missing bytes in input.');
    return this.data.slice(this.offset, (this.offset += length));
  }
}
