import { GLOBALS } from './c-api';
import type { Lua } from './lua';

const REFUSAL = 'Attempt to modify a readonly table';

/**
 * Redis patches Lua to give tables a read-only flag. Ours is stock Lua, so a script sees an empty stand-in that
 * reads from the real table, and the functions that bypass metatables are taught about stand-ins.
 */
export class ReadOnlyTables {
  /** References to the real tables, by the address of their stand-ins. */
  private readonly realTables = new Map<number, number>();

  /** Call it while the globals are still the real table. */
  constructor(private readonly lua: Lua) {
    this.overridePairs();
    for (const name of ['next', 'rawget', 'getmetatable']) {
      lua.override(GLOBALS, name, (original) => {
        const real = this.realTableAt(1);
        if (real !== undefined) {
          lua.pushKept(real);
          lua.replace(1);
        }
        return original();
      });
    }
    this.refuseWrites(GLOBALS, 'rawset');
    this.refuseWrites(GLOBALS, 'setmetatable');
    lua.pushField(GLOBALS, 'table');
    this.refuseWrites(lua.top, 'insert');
    lua.pop();
  }

  /** Replaces the table on top of the stack with its stand-in. */
  seal(): void {
    const { lua } = this;
    const real = lua.top;
    lua.push({});
    lua.push({ __newindex: () => lua.raise(REFUSAL) });
    lua.copy(real);
    lua.popIntoField(real + 2, '__index');
    lua.c.lua_setmetatable(lua.L, -2);
    lua.copy(-1);
    lua.keep();
    lua.c.lua_insert(lua.L, real);
    this.realTables.set(lua.c.lua_topointer(lua.L, real), lua.keep());
  }

  /** Makes `getmetatable` show a read-only copy in place of the metatable on top of the stack. */
  sealMetatable(): void {
    const { lua } = this;
    const metatable = lua.top;
    lua.push({});
    lua.pushField(metatable, '__index');
    lua.popIntoField(metatable + 1, '__index');
    this.seal();
    lua.popIntoField(metatable, '__metatable');
  }

  private realTableAt(index: number): number | undefined {
    return this.realTables.get(this.lua.c.lua_topointer(this.lua.L, index));
  }

  /** A loop over an ordinary table keeps Lua's own `next`, which is several times faster than ours. */
  private overridePairs(): void {
    const { lua } = this;
    lua.pushField(GLOBALS, 'next');
    const nativeNext = lua.keep();
    lua.copy(GLOBALS);
    const globals = lua.keep();
    lua.setField(GLOBALS, 'pairs', () => {
      lua.checkType(1, 'table');
      if (this.realTableAt(1) === undefined) {
        lua.pushKept(nativeNext);
      } else {
        lua.pushKept(globals);
        lua.pushField(lua.top, 'next');
      }
      lua.copy(1);
      lua.push(null);
      return 3;
    });
  }

  private refuseWrites(table: number, name: string): void {
    this.lua.override(table, name, (original) =>
      this.realTableAt(1) === undefined ? original() : this.lua.throw(REFUSAL),
    );
  }
}
