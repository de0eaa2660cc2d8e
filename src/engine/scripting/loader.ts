import { NotLoaded } from '../base/errors';
import { SCRIPTING_COMMANDS } from '../catalog/groups/scripting';
import type { Call, Handlers } from '../server/call';
import type { Server } from '../server/server';
import type { SavedLibraries } from '../server/snapshots';
import type { Scripting } from './scripting';

// This file is all of scripting that is in the first load. The rest, and Lua itself, waits for its first use.

/** The host awaits `loadScripting`, and tries again. */
export class ScriptingNotLoaded extends NotLoaded {}

let loading: Promise<void> | null = null;
let create: ((server: Server) => Scripting) | null = null;
const nodes = new WeakMap<Server, Scripting>();

/** `readWasm` gets the bytes of Lua's WebAssembly module. After a failure, the next call starts afresh. */
export function loadScripting(readWasm: () => Promise<Uint8Array>): Promise<void> {
  return (loading ??= Promise.all([import('./scripting'), readWasm()])
    .then(async ([{ prepareScripting }, wasm]) => {
      create = await prepareScripting(wasm);
    })
    .catch((error: unknown) => {
      loading = null;
      throw error;
    }));
}

/** Throws `ScriptingNotLoaded` unless scripting is ready. */
export function requireScripting(server: Server): void {
  scriptingOf(server);
}

function scriptingOf(server: Server): Scripting {
  if (create === null) throw new ScriptingNotLoaded();
  if (!nodes.has(server)) nodes.set(server, create(server));
  return nodes.get(server)!;
}

/** Saving, or loading a file without libraries, needs no Lua on a node that has never used it. */
export function savedLibrariesOf(server: Server): SavedLibraries {
  return {
    codes: () => nodes.get(server)?.functions.libraries.map(({ source }) => source) ?? [],
    restore(codes, mode) {
      if (codes.length > 0 || nodes.has(server)) scriptingOf(server).functions.restore(codes, mode);
    },
  };
}

/** Two containers, and the two commands that belong with the RDB codec. */
const HANDLED_ELSEWHERE = ['script', 'function', 'function|dump', 'function|restore'];

export const SCRIPTING_HANDLERS: Handlers = Object.fromEntries(
  SCRIPTING_COMMANDS.filter(({ name }) => !HANDLED_ELSEWHERE.includes(name)).map(({ name }) => [
    name,
    (call: Call) => scriptingOf(call.server).handle(call),
  ]),
);
