import luaUrl from 'wasmoon-lua5.1/dist/liblua5.1.wasm?url';
import { NotLoaded } from '../engine/base/errors';
import { loadScripting, ScriptingNotLoaded } from '../engine/scripting/loader';
import { LabNotLoaded } from '../engine/world/lab';

const LABS = import.meta.glob('../engine/labs/*/lab.ts');
/** The extras, Lua and the labs. One call may turn out to need them all. */
const MOST_LOADS = 2 + Object.keys(LABS).length;

type Calls = Record<string, (...parameters: never[]) => unknown>;

async function fetchLua(): Promise<Uint8Array> {
  const response = await fetch(luaUrl);
  if (!response.ok) throw new Error(`Lua did not load (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

async function retryWhenLoaded(call: () => unknown, loadLua: () => Promise<void>): Promise<unknown> {
  for (let loads = 0; ; loads++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof NotLoaded) || loads === MOST_LOADS) throw error;
      // A script or a lab can call any command, so neither comes without the extras.
      await Promise.all([
        import('../engine/extras'),
        error instanceof ScriptingNotLoaded && loadLua(),
        error instanceof LabNotLoaded && LABS[`../engine/labs/${error.lab}/lab.ts`]?.(),
      ]);
    }
  }
}

/**
 * A call that finds code missing has changed nothing, so it is made again once that code is loaded. Later calls
 * wait their turn, lest they overtake it.
 */
export function withCodeOnDemand(
  calls: Calls,
  loadLua = (): Promise<void> => loadScripting(fetchLua),
): Calls {
  let latest: Promise<unknown> = Promise.resolve();
  return Object.fromEntries(
    Object.entries(calls).map(([name, call]) => [
      name,
      (...parameters: never[]) => {
        const attempt = (): Promise<unknown> => retryWhenLoaded(() => call(...parameters), loadLua);
        return (latest = latest.then(attempt, attempt));
      },
    ]),
  );
}
