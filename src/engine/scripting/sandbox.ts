import { type Bytes, upToNul } from '../base/bytes';
import { openBase } from './libraries/base';
import { pushBit } from './libraries/bit';
import { pushCjson } from './libraries/cjson';
import { pushCmsgpack } from './libraries/cmsgpack';
import { openRandom, type Rand48 } from './libraries/random';
import { pushStruct } from './libraries/struct';
import { GLOBALS } from './lua/c-api';
import { Lua } from './lua/lua';
import type { LuaModule } from './lua/machine';
import { ReadOnlyTables } from './lua/read-only';
import { commonApi, evalOnlyApi, scriptApi } from './redis-api';
import { type Registration, registerFunction } from './register-function';
import type { ScriptRun } from './script-run';

export type SandboxKind = 'eval' | 'function';

const LIBRARIES = { cjson: pushCjson, struct: pushStruct, cmsgpack: pushCmsgpack, bit: pushBit };
const READ_ONLY_GLOBALS = ['redis', 'string', 'table', 'math', 'coroutine', ...Object.keys(LIBRARIES)];

/** A Lua state as a script finds it: the libraries, the `redis` table, and globals that cannot be changed. */
export class Sandbox {
  readonly lua: Lua;
  /** What is compiled in this state, by script or function. */
  readonly references = new Map<object, number>();
  /** The script that is running. */
  run: ScriptRun | null = null;
  /** What the library that is being loaded has registered. */
  registrations: Map<Bytes, Registration> | null = null;

  private readonly readOnly: ReadOnlyTables;
  private readonly globals: number;
  private readonly libraryGlobals: number;
  private readonly errorHandler: number;
  private errorPlace: Bytes | null = null;

  constructor(module: LuaModule, kind: SandboxKind, random: Rand48) {
    const lua = (this.lua = new Lua(module));
    openBase(lua);
    openRandom(lua, random);
    for (const [name, push] of Object.entries(LIBRARIES)) {
      push(lua);
      lua.popIntoField(GLOBALS, name);
    }
    lua.setField(GLOBALS, 'redis', { ...scriptApi(this), ...(kind === 'eval' ? evalOnlyApi(lua) : {}) });
    lua.push(() => this.noteError());
    this.errorHandler = lua.keep();

    this.readOnly = new ReadOnlyTables(lua);
    this.libraryGlobals = this.createLibraryGlobals();
    lua.copy(GLOBALS);
    this.globals = lua.keep();
    this.sealGlobals();
  }

  /** Pops a value into KEYS or ARGV. */
  popIntoGlobal(name: Bytes): void {
    const { lua } = this;
    lua.pushKept(this.globals);
    lua.copy(-2);
    lua.popIntoField(lua.top - 1, name);
    lua.pop(2);
  }

  /**
   * Calls the function that is at the bottom of the stack, with the rest as its arguments. It leaves the result
   * or the error on top, and returns null or where the error was raised.
   */
  call(): { place: Bytes | null } | null {
    const { lua } = this;
    lua.pushKept(this.errorHandler);
    lua.c.lua_insert(lua.L, 1);
    this.errorPlace = null;
    return lua.protectedCall(lua.top - 2, 1, 1) ? null : { place: this.errorPlace };
  }

  /** Runs the library that is on top of the stack, and returns null if it leaves an error there. */
  runLibrary(): Map<Bytes, Registration> | null {
    const registrations = (this.registrations = new Map());
    this.showGlobals(this.libraryGlobals);
    const succeeded = this.lua.protectedCall(0, 0);
    this.showGlobals(this.globals);
    this.registrations = null;
    if (succeeded) return registrations;
    for (const { reference } of registrations.values()) this.lua.release(reference);
    return null;
  }

  /** It runs before the stack unwinds, so it can see the line at fault. */
  private noteError(): number {
    const { lua } = this;
    const raiser = lua.frame(1);
    const frame = raiser?.isC ? lua.frame(2) : raiser;
    this.errorPlace = frame && `${frame.source}:${frame.line}`;
    if (lua.type(1) === 'table') return 1;
    lua.pushKept(this.globals);
    lua.pushField(2, 'tostring');
    lua.copy(1);
    lua.c.lua_call(lua.L, 1, 1);
    return lua.push({ err: `ERR ${lua.string(-1)}` });
  }

  /** The top level of a library sees nothing but a `redis` table that can register and log. */
  private createLibraryGlobals(): number {
    const { lua } = this;
    lua.push({});
    lua.push({ register_function: () => registerFunction(this), ...commonApi(lua) });
    this.refuseUnknownFields();
    this.readOnly.seal();
    lua.popIntoField(lua.top - 1, 'redis');
    this.refuseUnknownFields();
    return lua.keep();
  }

  private sealGlobals(): void {
    const { lua, readOnly } = this;
    for (const name of READ_ONLY_GLOBALS) {
      lua.pushField(GLOBALS, name);
      readOnly.seal();
      lua.popIntoField(GLOBALS, name);
    }
    lua.push('');
    lua.c.lua_getmetatable(lua.L, -1);
    lua.pushField(GLOBALS, 'string');
    lua.popIntoField(lua.top - 1, '__index');
    readOnly.sealMetatable();
    lua.pop(2);

    lua.copy(GLOBALS);
    this.refuseUnknownFields();
    readOnly.seal();
    lua.copy(-1);
    lua.popIntoField(GLOBALS, '_G');
    lua.replace(GLOBALS);
  }

  /** For the table on top of the stack. */
  private refuseUnknownFields(): void {
    const { lua } = this;
    lua.push({
      __index: () => {
        const name = lua.string(2);
        if (name === null) lua.raise('Second argument to luaProtectedTableError must be a string or number');
        return lua.raise(`Script attempted to access nonexistent global variable '${upToNul(name!)}'`);
      },
    });
    this.readOnly.sealMetatable();
    lua.c.lua_setmetatable(lua.L, -2);
  }

  private showGlobals(reference: number): void {
    const { lua } = this;
    lua.c.lua_getmetatable(lua.L, GLOBALS);
    lua.pushKept(reference);
    lua.popIntoField(lua.top - 1, '__index');
    lua.pop();
  }
}
