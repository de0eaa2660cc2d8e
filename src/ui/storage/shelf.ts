import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { LoggedAction } from '../../engine/world/simulation';
import type { Snapshot } from '../../worker/datasets';
import { requestOf } from '../state/journal';
import { type Base, checkedWorld, FORMAT_VERSION, type SavedWorld } from './format/schema';

/** What a list of sandboxes shows of one. */
export interface Label {
  id: string;
  savedAt: number;
  keyCount: number;
  actionCount: number;
}

type Header = Label & Pick<SavedWorld, 'engine' | 'seed' | 'place' | 'clockRunning'> & { format: number };

/** What is large or grows is apart from the header, so that an action costs a write of its own size. */
interface Stores extends DBSchema {
  headers: { key: string; value: Header };
  bases: { key: string; value: Base | null };
  snapshots: { key: string; value: Snapshot };
  /** Each run of entries replaces the log from the index in its key on. */
  runs: { key: [string, number]; value: { from: number; entries: LoggedAction[] } };
}

const STORES = ['headers', 'bases', 'snapshots', 'runs'] as const;

let opening: Promise<IDBPDatabase<Stores>> | null = null;

async function database(): Promise<IDBPDatabase<Stores>> {
  const forget = (): void => void (opening = null);
  opening ??= openDB<Stores>('rehash', 1, {
    upgrade: (db) => STORES.forEach((name) => db.createObjectStore(name)),
    // A newer release in another tab wants to upgrade it.
    blocking: () => void opening?.then((db) => db.close()).finally(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

function runsOf(id: string, from = 0): IDBKeyRange {
  return IDBKeyRange.bound([id, from], [id, Infinity]);
}

export function newSandboxId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/** Newest first. */
export async function listSandboxes(): Promise<Label[]> {
  return (await (await database()).getAll('headers')).sort((a, b) => b.savedAt - a.savedAt);
}

/** Throws a `Refusal` if it is damaged or from a newer release. */
export async function readSandbox(id: string): Promise<SavedWorld> {
  const transaction = (await database()).transaction(STORES);
  const [header, base = null, snapshot, runs] = await Promise.all([
    transaction.objectStore('headers').get(id),
    transaction.objectStore('bases').get(id),
    transaction.objectStore('snapshots').get(id),
    transaction.objectStore('runs').getAll(runsOf(id)),
  ]);
  const log: LoggedAction[] = [];
  for (const { from, entries } of runs) {
    log.length = from;
    for (const entry of entries) log.push(entry);
  }
  return checkedWorld({ ...header, base, log, checkpoint: null, data: null, ...snapshot });
}

/** Writes the log from `from` on, or with `all`, the base and snapshot too. It is written whole or not at all. */
export async function writeSandbox(
  { id, savedAt, keyCount }: Omit<Label, 'actionCount'>,
  { engine, seed, place, clockRunning, base, log, checkpoint, data }: SavedWorld,
  from: number | 'all',
): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const start = from === 'all' ? 0 : Math.min(from, log.length);
  const actionCount = log.reduce((count, entry) => count + (requestOf(entry) ? 1 : 0), 0);
  const header = {
    format: FORMAT_VERSION,
    id,
    savedAt,
    keyCount,
    actionCount,
    engine,
    seed,
    place,
    clockRunning,
  };
  const snapshots = transaction.objectStore('snapshots');
  const writes = [
    transaction.done,
    transaction.objectStore('headers').put(header, id),
    transaction.objectStore('runs').delete(runsOf(id, start)),
    transaction.objectStore('runs').put({ from: start, entries: log.slice(start) }, [id, start]),
    from === 'all' && transaction.objectStore('bases').put(base, id),
    checkpoint && data ? from === 'all' && snapshots.put({ checkpoint, data }, id) : snapshots.delete(id),
  ];
  // Left to commit by itself, it would be lost if the page closed first.
  transaction.commit();
  await Promise.all(writes);
}

export async function writeSnapshot(id: string, snapshot: Snapshot): Promise<void> {
  await (await database()).put('snapshots', snapshot, id);
}

export async function deleteSandbox(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const deletions = STORES.map((name) =>
    transaction.objectStore(name).delete(name === 'runs' ? runsOf(id) : id),
  );
  await Promise.all([transaction.done, ...deletions]);
}

/** After a reload, the page before this one may need a moment to let go. */
const CLAIM_WAIT_MS = 400;

/** Takes the sole right to write a sandbox, until the answer is called or the tab ends. Null if another tab has it. */
export function claimSandbox(id: string): Promise<(() => void) | null> {
  return new Promise((resolve, reject) => {
    const name = `rehash.sandbox.${id}`;
    const hold = (): Promise<void> => new Promise((release) => resolve(release));
    const signal = AbortSignal.timeout(CLAIM_WAIT_MS);
    navigator.locks
      .request(name, { signal }, hold)
      // On a busy machine the wait can run out with no one holding the lock.
      .catch(() =>
        navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? hold() : resolve(null))),
      )
      .catch(reject);
  });
}
