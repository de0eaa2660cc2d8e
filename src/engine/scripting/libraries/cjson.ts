import { GLOBALS } from '../lua/c-api';
import type { HostFunction, Lua } from '../lua/lua';
import { type DecoderSettings, JsonDecoder } from './json-decoder';
import { type EncoderSettings, JsonEncoder } from './json-encoder';

type Settings = EncoderSettings & DecoderSettings & { keepsBuffer: string };
type NamesOf<Type> = { [Name in keyof Settings]: Settings[Name] extends Type ? Name : never }[keyof Settings];

/** Sets a setting from the argument at this index, unless that is nil, and pushes its value. */
type Option = (index: number) => void;

const DEFAULTS: Settings = {
  convertsSparse: 'off',
  sparseRatio: 2,
  sparseSafe: 10,
  encodeDepth: 1000,
  decodeDepth: 1000,
  precision: 14,
  keepsBuffer: 'on',
  encodesInvalidNumbers: 'off',
  decodesInvalidNumbers: 'on',
};
const INT_MAX = 2 ** 31 - 1;
/** The functions of an instance live as long as the Lua state, so they are held against its memory. */
const BYTES_PER_INSTANCE = 2048;

/** The `cjson` library. */
export function pushCjson(lua: Lua): void {
  lua.pushField(GLOBALS, 'string');
  lua.pushField(lua.top, 'format');
  const format = lua.keep();
  lua.pop();
  pushInstance(lua, format);
}

function pushInstance(lua: Lua, format: number): number {
  const settings = { ...DEFAULTS };
  const checkOneArgument = (): void => {
    if (lua.top !== 1) lua.badArgument(1, 'expected 1 argument');
  };
  lua.c.malloc(BYTES_PER_INSTANCE);
  lua.push({
    encode: () => {
      checkOneArgument();
      const encoder = new JsonEncoder(lua, settings, format);
      encoder.encode(1);
      return lua.push(encoder.output.bytes);
    },
    decode: () => {
      checkOneArgument();
      new JsonDecoder(lua, settings, lua.checkString(1)).pushDocument();
      return 1;
    },
    ...settingFunctions(lua, settings),
    new: () => pushInstance(lua, format),
    _NAME: 'cjson',
    _VERSION: '2.1.0',
  });
  lua.c.lua_pushlightuserdata(lua.L, 0);
  lua.popIntoField(lua.top - 1, 'null');
  return 1;
}

function settingFunctions(lua: Lua, settings: Settings): Record<string, HostFunction> {
  const integer =
    (name: NamesOf<number>, min: number, max = INT_MAX): Option =>
    (index) => {
      const value = lua.checkInteger(index, settings[name]);
      if (!(value >= min && value <= max)) lua.badArgument(1, `expected integer between ${min} and ${max}`);
      lua.push((settings[name] = value));
    };
  const toggle =
    (name: NamesOf<string>, thirdChoice?: string): Option =>
    (index) => {
      let value = settings[name];
      if (lua.type(index) === 'boolean') value = lua.boolean(index) ? 'on' : 'off';
      else if (!lua.isAbsent(index)) value = lua.checkString(index);
      if (!['on', 'off', thirdChoice].includes(value)) lua.badArgument(index, `invalid option '${value}'`);
      settings[name] = value;
      lua.push(value === thirdChoice ? value : value === 'on');
    };
  const configure =
    (...options: Option[]): HostFunction =>
    () => {
      if (lua.top > options.length) lua.badArgument(options.length + 1, 'found too many arguments');
      lua.top = options.length;
      options.forEach((option, index) => option(index + 1));
      return options.length;
    };
  return {
    encode_sparse_array: configure(
      toggle('convertsSparse'),
      integer('sparseRatio', 0),
      integer('sparseSafe', 0),
    ),
    encode_max_depth: configure(integer('encodeDepth', 1)),
    decode_max_depth: configure(integer('decodeDepth', 1)),
    encode_number_precision: configure(integer('precision', 1, 14)),
    encode_keep_buffer: configure(toggle('keepsBuffer')),
    encode_invalid_numbers: configure(toggle('encodesInvalidNumbers', 'null')),
    decode_invalid_numbers: configure(toggle('decodesInvalidNumbers')),
  };
}
