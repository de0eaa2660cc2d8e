import { sessions } from '../state/sessions';
import { Refusal } from './format/limits';
import type { Archive } from './format/schema';
import { currentWorld, useOwnId } from './keeper';
import { isTextList, KEY_PREFIX, unsavedValues } from './persisted';
import { deleteSandbox, listSandboxes, newSandboxId, readSandbox, writeSandbox } from './shelf';

export type Everything = Extract<Archive, { kind: 'everything' }>;

/** This tab's own sandbox and values come from memory, so an export works when storage does not. */
export async function gatherEverything(): Promise<Everything | null> {
  const session = sessions.sandbox;
  const world = await session.enqueue(currentWorld);
  if (!world) return null;
  const sandboxes = [{ savedAt: Date.now(), keyCount: session.store.getState().status.keyCount, world }];
  const labels = await listSandboxes().catch(() => []);
  for (const { id, savedAt, keyCount } of labels.filter(({ id }) => id !== useOwnId.getState())) {
    try {
      sandboxes.push({ savedAt, keyCount, world: await readSandbox(id) });
    } catch (error) {
      // One that cannot be opened here would make the whole file unreadable.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return { kind: 'everything', sandboxes, values: [...new Map([...storedValues(), ...unsavedValues])] };
}

function storedValues(): [string, string][] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => [key, localStorage.getItem(key)!]);
  } catch {
    return [];
  }
}

/** Lists are joined. For anything else, what is here already wins. */
function merged(here: string | null, imported: string): string {
  if (here === null) return imported;
  try {
    const lists: unknown[] = [JSON.parse(imported), JSON.parse(here)];
    return lists.every(isTextList) ? JSON.stringify([...new Set(lists.flat())]) : here;
  } catch {
    return here;
  }
}

/** Adds to what is here and replaces nothing. If the sandboxes do not all fit, none is added. Gives their ids. */
export async function addEverything({ sandboxes, values }: Everything): Promise<string[]> {
  // A tab that is still starting takes the newest sandbox for its own, which must not be one of these.
  await sessions.sandbox.enqueue(() => Promise.resolve());
  const ids: string[] = [];
  try {
    for (const { world, ...label } of sandboxes) {
      ids.push(newSandboxId());
      await writeSandbox({ ...label, id: ids.at(-1)! }, world, 'all');
    }
  } catch (error) {
    await Promise.allSettled(ids.map(deleteSandbox));
    throw error;
  }
  for (const [key, text] of values.filter(([key]) => key.startsWith(KEY_PREFIX))) {
    localStorage.setItem(key, merged(localStorage.getItem(key), text));
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent('storage', { key }));
  }
  return ids;
}
