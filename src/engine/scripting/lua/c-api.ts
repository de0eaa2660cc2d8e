/** The part of Lua 5.1's C API that we use. `L` and all strings are addresses in the module's memory. */
export interface CApi {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  readonly __indirect_function_table: {
    get(index: number): (...values: number[]) => number;
    set(index: number, value: unknown): void;
    grow(entries: number): number;
  };
  emscripten_stack_init(): void;
  __wasm_call_ctors(): void;
  stackSave(): number;
  stackRestore(pointer: number): void;
  setThrew(threw: number, value: number): void;
  malloc(bytes: number): number;
  free(pointer: number): void;

  luaL_newstate(): number;
  luaopen_base(L: number): number;
  luaopen_table(L: number): number;
  luaopen_string(L: number): number;
  luaopen_math(L: number): number;
  luaL_loadbuffer(L: number, code: number, length: number, name: number): number;
  lua_call(L: number, argumentCount: number, resultCount: number): void;
  lua_pcall(L: number, argumentCount: number, resultCount: number, handlerIndex: number): number;
  lua_error(L: number): never;
  luaL_where(L: number, level: number): void;
  luaL_argerror(L: number, index: number, message: number): never;
  lua_getstack(L: number, level: number, record: number): number;
  lua_getinfo(L: number, what: number, record: number): number;

  lua_gettop(L: number): number;
  lua_settop(L: number, index: number): void;
  lua_checkstack(L: number, slots: number): number;
  lua_pushvalue(L: number, index: number): void;
  lua_insert(L: number, index: number): void;
  lua_replace(L: number, index: number): void;

  lua_type(L: number, index: number): number;
  lua_isnumber(L: number, index: number): number;
  lua_tonumber(L: number, index: number): number;
  lua_toboolean(L: number, index: number): number;
  lua_tolstring(L: number, index: number, length: number): number;
  lua_topointer(L: number, index: number): number;
  lua_tocfunction(L: number, index: number): number;
  luaL_checknumber(L: number, index: number): number;
  luaL_checklstring(L: number, index: number, length: number): number;
  luaL_checktype(L: number, index: number, type: number): void;

  lua_pushnil(L: number): void;
  lua_pushnumber(L: number, value: number): void;
  lua_pushboolean(L: number, value: number): void;
  lua_pushlstring(L: number, bytes: number, length: number): void;
  lua_pushlightuserdata(L: number, pointer: number): void;
  lua_pushcclosure(L: number, callee: number, upvalueCount: number): void;

  lua_createtable(L: number, arraySize: number, hashSize: number): void;
  lua_rawget(L: number, index: number): void;
  lua_rawset(L: number, index: number): void;
  lua_rawgeti(L: number, index: number, key: number): void;
  lua_rawseti(L: number, index: number, key: number): void;
  lua_next(L: number, index: number): number;
  lua_getmetatable(L: number, index: number): number;
  lua_setmetatable(L: number, index: number): number;
  luaL_ref(L: number, index: number): number;
  luaL_unref(L: number, index: number, reference: number): void;
}

export const REGISTRY = -10_000;
export const GLOBALS = -10_002;
export const FIRST_UPVALUE = -10_003;
export const ALL_RESULTS = -1;

/** In the order of Lua's type codes, which start at -1. */
export const LUA_TYPES = [
  'none',
  'nil',
  'boolean',
  'lightuserdata',
  'number',
  'string',
  'table',
  'function',
  'userdata',
  'thread',
] as const;

export type LuaType = (typeof LUA_TYPES)[number];
