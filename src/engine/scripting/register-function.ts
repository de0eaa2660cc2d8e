import type { Bytes } from '../base/bytes';
import type { Lua } from './lua/lua';
import { refuse } from './redis-api';
import type { Sandbox } from './sandbox';
import { BAD_NAME, flagNamed, isValidName, type ScriptFlag, type ScriptFlags } from './shebang';

export interface Registration {
  name: Bytes;
  description: Bytes | null;
  flags: ScriptFlags;
  reference: number;
}

/** The callback is left on top of the stack. */
type Declaration = Omit<Registration, 'reference'>;

const SELF = 'redis.register_function';

/** Takes a name and a callback, or one table of named arguments. */
export function registerFunction({ lua, registrations }: Sandbox): number {
  if (registrations === null) return refuse(lua, `${SELF} can only be called on FUNCTION LOAD command`);
  if (lua.top < 1 || lua.top > 2) refuse(lua, `wrong number of arguments to ${SELF}`);
  const declaration = lua.top === 1 ? readNamed(lua) : readPositional(lua);
  if (!isValidName(declaration.name)) lua.throw({ err: BAD_NAME });
  if (registrations.has(declaration.name)) refuse(lua, 'Function already exists in the library');
  registrations.set(declaration.name, { ...declaration, reference: lua.keep() });
  return 0;
}

function readPositional(lua: Lua): Declaration {
  const name = lua.string(1) ?? refuse(lua, `first argument to ${SELF} must be a string`);
  if (lua.type(2) !== 'function') refuse(lua, `second argument to ${SELF} must be a function`);
  return { name, description: null, flags: new Set() };
}

function readNamed(lua: Lua): Declaration {
  if (lua.type(1) !== 'table') {
    refuse(
      lua,
      `calling ${SELF} with a single argument is only applicable to Lua table (representing named arguments).`,
    );
  }
  const found: Partial<Declaration> = {};
  const callback = 2;
  lua.push(null);
  lua.forEachPair(1, (key, value) => {
    const argument = lua.string(key)?.toLowerCase();
    const text = (): Bytes =>
      lua.string(value) ?? refuse(lua, `${argument} argument given to ${SELF} must be a string`);
    if (argument === undefined) refuse(lua, `named argument key given to ${SELF} is not a string`);
    else if (argument === 'function_name') found.name = text();
    else if (argument === 'description') found.description = text();
    else if (argument === 'flags') found.flags = readFlags(lua, value);
    else if (argument !== 'callback') refuse(lua, `unknown argument given to ${SELF}`);
    else if (lua.type(value) !== 'function')
      refuse(lua, `callback argument given to ${SELF} must be a function`);
    else {
      lua.copy(value);
      lua.replace(callback);
    }
  });
  const name = found.name ?? refuse(lua, `${SELF} must get a function name argument`);
  if (lua.isAbsent(callback)) refuse(lua, `${SELF} must get a callback argument`);
  return { name, description: found.description ?? null, flags: found.flags ?? new Set() };
}

function readFlags(lua: Lua, table: number): ScriptFlags {
  if (lua.type(table) !== 'table') {
    refuse(lua, `flags argument to ${SELF} must be a table representing function flags`);
  }
  const flags = new Set<ScriptFlag>();
  for (let position = 1; lua.pushElement(table, position) !== 'nil'; position++) {
    flags.add(flagNamed(lua.string(-1)?.toLowerCase()) ?? refuse(lua, 'unknown flag given'));
    lua.pop();
  }
  return flags;
}
