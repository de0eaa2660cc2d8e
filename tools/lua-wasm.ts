import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import '../src/engine/extras';
import { loadScripting } from '../src/engine/scripting/loader';

/** Makes scripting, and every command that it can call, ready in Node, with Lua from the installed package. */
export function loadScriptingFromDisk(): Promise<void> {
  return loadScripting(() =>
    readFile(createRequire(import.meta.url).resolve('wasmoon-lua5.1/dist/liblua5.1.wasm')),
  );
}
