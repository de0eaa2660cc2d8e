import type { Bytes } from '../../base/bytes';
import { Output } from '../budget';
import type { Lua } from '../lua/lua';
import { shapeOf } from './table-shape';

export interface EncoderSettings {
  convertsSparse: string;
  sparseRatio: number;
  sparseSafe: number;
  encodeDepth: number;
  precision: number;
  /** `off`, `on` or `null`. */
  encodesInvalidNumbers: string;
}

export const JSON_ESCAPES = new Map(
  Object.entries({ '"': '"', '\\': '\\', '/': '/', '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r' }),
);

function quote(lua: Lua, bytes: Bytes): Bytes {
  const escape = (character: string): string => {
    lua.reserve();
    return `\\${JSON_ESCAPES.get(character) ?? `u${character.charCodeAt(0).toString(16).padStart(4, '0')}`}`;
  };
  return `"${bytes.replace(/[\0-\x1f"\\/\x7f]/g, escape)}"`;
}

/** `cjson.encode` */
export class JsonEncoder {
  readonly output = new Output();

  constructor(
    private readonly lua: Lua,
    private readonly settings: EncoderSettings,
    /** A reference to `string.format`. */
    private readonly format: number,
  ) {}

  encode(index: number, depth = 0): void {
    const { lua, output } = this;
    lua.reserve();
    const type = lua.type(index);
    if (type === 'string') output.add(quote(lua, lua.string(index)!));
    else if (type === 'number') output.add(this.spellNumber(lua.number(index)));
    else if (type === 'boolean') output.add(String(lua.boolean(index)));
    else if (type === 'nil' || type === 'lightuserdata') output.add('null');
    else if (type === 'table') this.encodeTable(index, depth + 1);
    else this.refuse(type, 'type not supported');
  }

  private encodeTable(table: number, depth: number): void {
    const { lua, output } = this;
    if (depth > this.settings.encodeDepth) lua.raise(`Cannot serialise, excessive nesting (${depth})`);
    const length = this.listLength(table);
    if (length === 0) return this.encodeObject(table, depth);
    for (let position = 1; position <= length; position++) {
      output.add(position === 1 ? '[' : ',');
      lua.pushElement(table, position);
      this.encode(lua.top, depth);
      lua.pop();
    }
    output.add(']');
  }

  private encodeObject(table: number, depth: number): void {
    const { lua, output } = this;
    let separator = '';
    output.add('{');
    lua.forEachPair(table, (key, value) => {
      const type = lua.type(key);
      if (type !== 'string' && type !== 'number') this.refuse(type, 'table key must be a number or string');
      const name = type === 'string' ? lua.string(key)! : this.spellNumber(lua.number(key));
      output.add(`${separator}${quote(lua, name)}:`);
      separator = ',';
      this.encode(value, depth);
    });
    output.add('}');
  }

  /** 0 for a table that becomes an object, as the empty one does. */
  private listLength(table: number): number {
    const { convertsSparse, sparseRatio, sparseSafe } = this.settings;
    const { count, highestIndex } = shapeOf(this.lua, table);
    if (highestIndex === null) return 0;
    if (sparseRatio === 0 || highestIndex <= Math.max(count * sparseRatio, sparseSafe)) return highestIndex;
    return convertsSparse === 'on' ? 0 : this.refuse('table', 'excessively sparse array');
  }

  private spellNumber(value: number): Bytes {
    const { lua, settings } = this;
    if (!Number.isFinite(value)) {
      if (settings.encodesInvalidNumbers === 'off') this.refuse('number', 'must not be NaN or Inf');
      if (settings.encodesInvalidNumbers === 'null') return 'null';
      if (Number.isNaN(value)) return 'nan';
    }
    if (Number.isInteger(value) && value > 0 && value < 10 ** settings.precision) return String(value);
    lua.pushKept(this.format);
    lua.push(`%.${settings.precision}g`);
    lua.push(value);
    lua.c.lua_call(lua.L, 2, 1);
    const text = lua.string(-1)!;
    lua.pop();
    return text;
  }

  private refuse(type: string, reason: string): never {
    return this.lua.raise(`Cannot serialise ${type === 'lightuserdata' ? 'userdata' : type}: ${reason}`);
  }
}
