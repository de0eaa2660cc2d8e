import type { Bytes } from '../base/bytes';
import type { Call, Handler } from '../server/call';
import type { Command, Traits } from '../server/command-table';
import type { Server } from '../server/server';
import { SCRIPT_COMMANDS } from './eval-commands';
import { FUNCTION_COMMANDS } from './function-commands';
import { Functions } from './functions';
import { Interpreter } from './interpreter';
import { Rand48 } from './libraries/random';
import { compileLua, type LuaModule } from './lua/machine';
import { ScriptCache } from './script-cache';
import { declaredFlagsOf, type ScriptFlags } from './shebang';

const COMMANDS = { ...SCRIPT_COMMANDS, ...FUNCTION_COMMANDS };

export async function prepareScripting(wasm: Uint8Array): Promise<(server: Server) => Scripting> {
  const module = await compileLua(wasm);
  return (server) => new Scripting(server, module);
}

/** The scripts and functions of one node. As in Redis, the two have separate Lua states. */
export class Scripting {
  readonly scripts: ScriptCache;
  readonly functions: Functions;

  constructor(server: Server, module: LuaModule) {
    const random = new Rand48();
    const { work } = server.runtime;
    this.scripts = new ScriptCache(server, new Interpreter(module, 'eval', random, work));
    this.functions = new Functions(server, new Interpreter(module, 'function', random, work));
    server.traitsOf = (command, argv) => this.traitsOf(command, argv);
  }

  handle(call: Call): ReturnType<Handler> {
    return COMMANDS[call.command.name](call, this);
  }

  /** A script that declares its flags is taken at its word, for OOM and CLIENT PAUSE. */
  private traitsOf(command: Command, argv: readonly Bytes[]): Traits {
    const flags = command.declaration.group === 'scripting' ? this.flagsOf(command.name, argv[1]) : null;
    if (flags === null) return command;
    const writes = !flags.has('no-writes');
    return {
      isWrite: writes,
      mayReplicate: writes,
      mayGrowMemory: writes && !flags.has('allow-oom'),
      isReadOnly: command.isReadOnly,
      needsFreshData: !flags.has('allow-stale'),
    };
  }

  private flagsOf(commandName: string, subject: Bytes): ScriptFlags | null {
    if (commandName.startsWith('evalsha')) return this.scripts.find(subject)?.flags ?? null;
    if (commandName.startsWith('eval')) return declaredFlagsOf(subject);
    return commandName.startsWith('fcall') ? (this.functions.find(subject)?.flags ?? null) : null;
  }
}
