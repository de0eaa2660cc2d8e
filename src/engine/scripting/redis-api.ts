import { type Bytes, upToNul } from '../base/bytes';
import { formatDouble } from '../base/floats';
import { isErrorReply } from '../protocol/reply';
import { TARGETS } from '../server/propagation';
import { REDIS_VERSION } from '../server/server';
import type { Lua, Pushable } from './lua/lua';
import { errorTable, pushReply } from './replies';
import type { Sandbox } from './sandbox';
import type { ScriptRun } from './script-run';
import { sha1Hex } from './sha1';

type Api = Record<string, Pushable>;

const LOG_LEVELS = { LOG_DEBUG: 0, LOG_VERBOSE: 1, LOG_NOTICE: 2, LOG_WARNING: 3 };
const STEPS_PER_HASHED_BYTE = 2;
const WRONG_ARGUMENTS = { err: 'ERR wrong number or type of arguments' };

export function refuse(lua: Lua, reason: Bytes): never {
  return lua.throw({ err: `ERR ${reason}` });
}

/** What the top level of a library has too. */
export function commonApi(lua: Lua): Api {
  return {
    log: () => log(lua),
    ...LOG_LEVELS,
    REDIS_VERSION,
    REDIS_VERSION_NUM: REDIS_VERSION.split('.').reduce((number, part) => number * 256 + Number(part), 0),
  };
}

/** The `redis` table. */
export function scriptApi(sandbox: Sandbox): Api {
  const { lua } = sandbox;
  const run = (name: string): ScriptRun =>
    sandbox.run ?? refuse(lua, `redis.${name} can only be called inside a script invocation`);
  const hasOneString = (): boolean => lua.top === 1 && lua.type(1) === 'string';
  return {
    call: () => callCommand(lua, run('call/pcall'), true),
    pcall: () => callCommand(lua, run('call/pcall'), false),
    ...commonApi(lua),
    setresp: () => setProtocol(lua, run('setresp')),
    sha1hex: () => {
      if (lua.top !== 1) refuse(lua, 'wrong number of arguments');
      const bytes = lua.string(1) ?? '';
      lua.machine.spend((bytes.length + 256) * STEPS_PER_HASHED_BYTE);
      return lua.push(sha1Hex(bytes));
    },
    error_reply: () =>
      lua.push(hasOneString() ? errorTable(upToNul(lua.string(1)!).replace(/^-/, '')) : WRONG_ARGUMENTS),
    status_reply: () => lua.push(hasOneString() ? { ok: lua.string(1) } : WRONG_ARGUMENTS),
    set_repl: () => setTargets(lua, run('set_repl')),
    REPL_NONE: TARGETS.none,
    REPL_AOF: TARGETS.aof,
    REPL_SLAVE: TARGETS.replicas,
    REPL_REPLICA: TARGETS.replicas,
    REPL_ALL: TARGETS.all,
    acl_check_cmd: () => {
      const script = run('acl_check_cmd');
      const argv = readCommand(lua);
      if (typeof argv === 'string') return refuse(lua, argv);
      return lua.push(
        script.isPermitted(argv) ?? refuse(lua, 'Invalid command passed to redis.acl_check_cmd()'),
      );
    },
  };
}

/** The first two do nothing outside the debugger, and since Redis 7 effects are all that is ever replicated. */
export function evalOnlyApi(lua: Lua): Api {
  return { breakpoint: () => lua.push(false), debug: () => 0, replicate_commands: () => lua.push(true) };
}

/** The arguments of the running function, or what is wrong with them. */
function readCommand(lua: Lua): Bytes[] | string {
  const count = lua.top;
  if (count === 0) return 'Please specify at least one argument for this redis lib call';
  const argv: Bytes[] = [];
  for (let index = 1; index <= count; index++) {
    // Lua's own conversion would keep only 14 digits.
    const argument = lua.type(index) === 'number' ? formatDouble(lua.number(index)) : lua.string(index);
    if (argument === null) return 'Lua redis lib command arguments must be strings or integers';
    argv.push(argument);
  }
  lua.top = 0;
  return argv;
}

/** `redis.call` raises an error, where `redis.pcall` returns it. */
function callCommand(lua: Lua, run: ScriptRun, raises: boolean): number {
  const argv = readCommand(lua);
  if (typeof argv === 'string') return raises ? refuse(lua, argv) : lua.push({ err: `ERR ${argv}` });
  const reply = run.execute(argv);
  pushReply(lua, reply, run.protocol);
  return raises && isErrorReply(reply) ? lua.c.lua_error(lua.L) : 1;
}

function setProtocol(lua: Lua, run: ScriptRun): number {
  if (lua.top !== 1) refuse(lua, 'redis.setresp() requires one argument.');
  const version = Math.trunc(lua.number(1));
  run.protocol = version === 2 || version === 3 ? version : refuse(lua, 'RESP version must be 2 or 3.');
  return 0;
}

function setTargets(lua: Lua, run: ScriptRun): number {
  if (lua.top !== 1) refuse(lua, 'redis.set_repl() requires two arguments.');
  const targets = Math.trunc(lua.number(1));
  if (targets < TARGETS.none || targets > TARGETS.all) {
    refuse(lua, 'Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.');
  }
  run.propagateTo(targets | 0);
  return 0;
}

/** A node has no log file, so only the arguments are checked. */
function log(lua: Lua): number {
  if (lua.top < 2) refuse(lua, 'redis.log() requires two arguments or more.');
  if (!lua.c.lua_isnumber(lua.L, 1)) refuse(lua, 'First argument must be a number (log level).');
  const level = Math.trunc(lua.number(1));
  if (level < LOG_LEVELS.LOG_DEBUG || level > LOG_LEVELS.LOG_WARNING) refuse(lua, 'Invalid debug level.');
  return 0;
}
