import type { Bytes } from '../../base/bytes';
import { OUT_OF_MEMORY, OUT_OF_STACK } from '../budget';
import { type CApi, FIRST_UPVALUE, LUA_TYPES, type LuaType, REGISTRY } from './c-api';
import { type LuaModule, Machine } from './machine';

/** Finds its arguments on the stack from index 1, pushes its results and returns how many they are. */
export type HostFunction = () => number;

/** An array becomes a list, and an object a table with these fields, set in this order. */
export type Pushable =
  | Bytes
  | number
  | boolean
  | null
  | HostFunction
  | readonly Pushable[]
  | { readonly [field: string]: Pushable };

const SCRATCH_BYTES = 4096;
/** Crossing into JavaScript takes about as long as this many steps. */
const STEPS_PER_HOST_CALL = 25;
const STEPS_PER_VALUE = 30;
const BYTECODE_MARK = '\x1b';

/** The size of C's `lua_Debug`, and where it has the fields that we read. */
const DEBUG_RECORD = { bytes: 100, what: 12, source: 16, line: 20 };

/** A Lua state, as a stack of values. Strings cross in both directions as bytes. */
export class Lua {
  readonly machine: Machine;
  readonly c: CApi;
  /** The thread whose stack is in use: that of a coroutine while it calls a host function. */
  L: number;
  private readonly hostFunctions: HostFunction[] = [];
  private readonly scratch: number;
  private readonly lengthCell: number;
  private readonly debugRecord: number;

  constructor(module: LuaModule) {
    this.machine = new Machine(module, (L) => this.callHost(L));
    this.c = this.machine.c;
    this.scratch = this.c.malloc(SCRATCH_BYTES);
    this.lengthCell = this.c.malloc(4);
    this.debugRecord = this.c.malloc(DEBUG_RECORD.bytes);
    this.L = this.c.luaL_newstate();
  }

  get top(): number {
    return this.c.lua_gettop(this.L);
  }

  set top(index: number) {
    this.c.lua_settop(this.L, index);
  }

  pop(count = 1): void {
    this.top = -count - 1;
  }

  copy(index: number): void {
    this.c.lua_pushvalue(this.L, index);
  }

  /** Pops a value into this place. */
  replace(index: number): void {
    this.c.lua_replace(this.L, index);
  }

  /** Call it for each value of a walk: it makes room on the stack, and charges for the visit. */
  reserve(slots = 4): void {
    this.machine.spend(STEPS_PER_VALUE);
    if (this.c.lua_checkstack(this.L, slots) === 0) throw OUT_OF_STACK;
  }

  type(index: number): LuaType {
    return LUA_TYPES[this.c.lua_type(this.L, index) + 1];
  }

  isAbsent(index: number): boolean {
    return this.c.lua_type(this.L, index) <= 0;
  }

  boolean(index: number): boolean {
    return this.c.lua_toboolean(this.L, index) !== 0;
  }

  /** 0 for what is neither a number nor a string that spells one. */
  number(index: number): number {
    return this.c.lua_tonumber(this.L, index);
  }

  /** Null for what is neither a string nor a number. A number on the stack turns into its string. */
  string(index: number): Bytes | null {
    const address = this.c.lua_tolstring(this.L, index, this.lengthCell);
    return address === 0 ? null : this.machine.read(address, this.machine.wordAt(this.lengthCell));
  }

  checkNumber(index: number): number {
    return this.c.luaL_checknumber(this.L, index);
  }

  checkInteger(index: number, fallback?: number): number {
    return fallback !== undefined && this.isAbsent(index) ? fallback : Math.trunc(this.checkNumber(index));
  }

  checkString(index: number): Bytes {
    this.c.luaL_checklstring(this.L, index, 0);
    return this.string(index)!;
  }

  checkType(index: number, type: LuaType): void {
    this.c.luaL_checktype(this.L, index, LUA_TYPES.indexOf(type) - 1);
  }

  /** Returns 1, so that a host function can end with `return lua.push(result)`. */
  push(value: Pushable): 1 {
    const { c, L } = this;
    if (typeof value === 'string') this.pushString(value);
    else if (typeof value === 'number') c.lua_pushnumber(L, value);
    else if (typeof value === 'boolean') c.lua_pushboolean(L, Number(value));
    else if (value === null) c.lua_pushnil(L);
    else if (typeof value === 'function') {
      c.lua_pushnumber(L, this.hostFunctions.push(value) - 1);
      c.lua_pushcclosure(L, this.machine.hostFunction, 1);
    } else if (Array.isArray(value)) this.pushList(value, (item: Pushable) => this.push(item));
    else {
      this.reserve();
      c.lua_createtable(L, 0, 0);
      for (const [name, field] of Object.entries(value)) this.setField(this.top, name, field);
    }
    return 1;
  }

  pushList<Item>(items: readonly Item[], pushItem: (item: Item) => void): void {
    this.c.lua_createtable(this.L, 0, 0);
    for (let index = 0; index < items.length; index++) {
      this.reserve();
      pushItem(items[index]);
      this.c.lua_rawseti(this.L, -2, index + 1);
    }
  }

  // Tables are named by absolute index, and are read and written without their metamethods.

  pushField(table: number, name: Bytes): LuaType {
    this.pushString(name);
    this.c.lua_rawget(this.L, table);
    return this.type(-1);
  }

  pushElement(table: number, position: number): LuaType {
    this.c.lua_rawgeti(this.L, table, position);
    return this.type(-1);
  }

  /** Null unless the field holds a string. */
  stringField(table: number, name: Bytes): Bytes | null {
    const value = this.pushField(table, name) === 'string' ? this.string(-1) : null;
    this.pop();
    return value;
  }

  setField(table: number, name: Bytes, value: Pushable): void {
    this.push(value);
    this.popIntoField(table, name);
  }

  popIntoField(table: number, name: Bytes): void {
    this.pushString(name);
    this.c.lua_insert(this.L, -2);
    this.popPair(table);
  }

  /** Pops a value and, under it, its key. */
  popPair(table: number): void {
    this.c.lua_rawset(this.L, table);
  }

  /** Visits the pairs in Lua's order, giving the places of a copy of the key and of the value. */
  forEachPair(table: number, visit: (key: number, value: number) => void): void {
    const cursor = this.top + 1;
    this.push(null);
    while (this.c.lua_next(this.L, table) !== 0) {
      this.reserve();
      this.copy(cursor);
      visit(cursor + 2, cursor + 1);
      this.top = cursor;
    }
  }

  /** Pops a value and keeps it from the collector. Returns its reference. */
  keep(): number {
    return this.c.luaL_ref(this.L, REGISTRY);
  }

  pushKept(reference: number): void {
    this.c.lua_rawgeti(this.L, REGISTRY, reference);
  }

  release(reference: number): void {
    this.c.luaL_unref(this.L, REGISTRY, reference);
  }

  /** Pushes the compiled function or, returning false, the error. */
  compile(code: Bytes, chunkName: Bytes): boolean {
    // Lua trusts bytecode blindly. After a space its mark is only a syntax error, as it is in Redis.
    const source = code.startsWith(BYTECODE_MARK) ? ` ${code}` : code;
    const address = this.allocate(source + chunkName);
    const status = this.c.luaL_loadbuffer(this.L, address, source.length, address + source.length);
    this.c.free(address);
    return status === 0;
  }

  /** Leaves the results or, returning false, the error. */
  protectedCall(argumentCount: number, resultCount: number, handlerIndex = 0): boolean {
    return this.c.lua_pcall(this.L, argumentCount, resultCount, handlerIndex) === 0;
  }

  /** Raises the value as a Lua error. */
  throw(value: Pushable): never {
    this.push(value);
    return this.c.lua_error(this.L);
  }

  /** Raises the message after the caller's position, as Lua's own libraries do. */
  raise(message: Bytes): never {
    this.c.luaL_where(this.L, 1);
    return this.throw(this.string(-1) + message);
  }

  badArgument(index: number, message: string): never {
    this.machine.write(this.scratch, message.slice(0, SCRATCH_BYTES - 1));
    return this.c.luaL_argerror(this.L, index, this.scratch);
  }

  /** The function that is `level` calls above the running one. */
  frame(level: number): { isC: boolean; source: Bytes; line: number } | null {
    const { c, L, machine, debugRecord } = this;
    if (c.lua_getstack(L, level, debugRecord) === 0) return null;
    machine.write(this.scratch, 'Sl');
    c.lua_getinfo(L, this.scratch, debugRecord);
    return {
      isC: machine.read(machine.wordAt(debugRecord + DEBUG_RECORD.what)) === 'C',
      source: machine.read(machine.wordAt(debugRecord + DEBUG_RECORD.source)),
      line: machine.wordAt(debugRecord + DEBUG_RECORD.line),
    };
  }

  /** Replaces one of Lua's own functions. `original` runs it on the stack as it then is. */
  override(table: number, name: Bytes, replacement: (original: HostFunction) => number): void {
    this.pushField(table, name);
    const callee = this.c.__indirect_function_table.get(this.c.lua_tocfunction(this.L, -1));
    const original = (): number => callee(this.L);
    this.pop();
    this.setField(table, name, () => replacement(original));
  }

  private callHost(L: number): number {
    const outer = this.L;
    this.L = L;
    try {
      this.machine.spend(STEPS_PER_HOST_CALL);
      return this.hostFunctions[this.number(FIRST_UPVALUE)]();
    } finally {
      this.L = outer;
    }
  }

  private pushString(bytes: Bytes): void {
    if (bytes.length < SCRATCH_BYTES) {
      this.machine.write(this.scratch, bytes);
      this.c.lua_pushlstring(this.L, this.scratch, bytes.length);
    } else {
      const address = this.allocate(bytes);
      this.c.lua_pushlstring(this.L, address, bytes.length);
      this.c.free(address);
    }
  }

  private allocate(bytes: Bytes): number {
    const address = this.c.malloc(bytes.length + 1);
    if (address === 0) throw OUT_OF_MEMORY;
    this.machine.write(address, bytes);
    return address;
  }
}
