import { upToNul } from '../../base/bytes';
import { Output } from '../budget';
import { ALL_RESULTS, GLOBALS } from '../lua/c-api';
import type { Lua } from '../lua/lua';
import { widenIntegers } from '../lua/wide-integers';

/** Debian's Redis also leaves out the last three, with which one script could tamper with another. */
const WITHHELD = ['dofile', 'loadfile', 'print', 'getfenv', 'setfenv', 'newproxy'];

/** Lua's own libraries as Redis offers them. `io`, `os`, `package` and `debug` are never opened. */
export function openBase(lua: Lua): void {
  const { c } = lua;
  for (const open of [c.luaopen_base, c.luaopen_table, c.luaopen_string, c.luaopen_math]) {
    lua.push(() => open(lua.L));
    c.lua_call(lua.L, 0, 0);
  }
  for (const name of WITHHELD) lua.setField(GLOBALS, name, null);
  lua.setField(GLOBALS, 'pcall', () => pcall(lua));
  lua.setField(GLOBALS, 'load', () => load(lua));
  lua.setField(GLOBALS, 'loadstring', () => {
    const code = lua.checkString(1);
    return compile(lua, code, code);
  });
  widenIntegers(lua);
}

/** A failed `redis.call` raises a table. Scripts from before Redis 7 expect `pcall` to give them its text. */
function pcall(lua: Lua): number {
  if (lua.top === 0) lua.push(null);
  const succeeded = lua.protectedCall(lua.top - 1, ALL_RESULTS);
  if (!succeeded && lua.type(1) === 'table') {
    const type = lua.pushField(1, 'err');
    if (type === 'string' || type === 'number') lua.replace(1);
    lua.top = 1;
  }
  lua.reserve(1);
  lua.push(succeeded);
  lua.c.lua_insert(lua.L, 1);
  return lua.top;
}

function load(lua: Lua): number {
  lua.checkType(1, 'function');
  lua.top = 2;
  const code = new Output();
  for (;;) {
    lua.copy(1);
    if (!lua.protectedCall(0, 1)) return failure(lua);
    const piece = lua.isAbsent(-1) ? '' : lua.string(-1);
    if (piece === '') return compile(lua, code.bytes, '=(load)');
    if (piece === null) return lua.push(null) + lua.push('reader function must return a string');
    code.add(piece);
    lua.pop();
  }
}

function compile(lua: Lua, code: string, defaultName: string): number {
  return lua.compile(code, upToNul(lua.isAbsent(2) ? defaultName : lua.checkString(2))) ? 1 : failure(lua);
}

/** Returns nil and the error that is on top of the stack. */
function failure(lua: Lua): number {
  lua.push(null);
  lua.copy(-2);
  return 2;
}
