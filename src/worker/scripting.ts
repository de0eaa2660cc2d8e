import luaUrl from 'wasmoon-lua5.1/dist/liblua5.1.wasm?url';
import { loadScripting, ScriptingNotLoaded } from '../engine/scripting/loader';

type Calls = Record<string, (...parameters: never[]) => unknown>;

async function fetchLua(): Promise<Uint8Array> {
  const response = await fetch(luaUrl);
  if (!response.ok) throw new Error(`Lua did not load (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

async function retryWithScripting(call: () => unknown, load: () => Promise<void>): Promise<unknown> {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof ScriptingNotLoaded)) throw error;
    await load();
    return call();
  }
}

/**
 * A call that finds scripting missing has changed nothing, so it is made again once scripting is loaded. Later
 * calls wait their turn, lest they overtake it.
 */
export function withScriptingOnDemand(
  calls: Calls,
  load = (): Promise<void> => loadScripting(fetchLua),
): Calls {
  let latest: Promise<unknown> = Promise.resolve();
  return Object.fromEntries(
    Object.entries(calls).map(([name, call]) => [
      name,
      (...parameters: never[]) => {
        const attempt = (): Promise<unknown> => retryWithScripting(() => call(...parameters), load);
        return (latest = latest.then(attempt, attempt));
      },
    ]),
  );
}
