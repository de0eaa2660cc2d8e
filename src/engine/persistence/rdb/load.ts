import type { Bytes } from '../../base/bytes';
import { CommandError } from '../../base/errors';
import type { Database } from '../../keyspace/database';
import type { Keyspace } from '../../keyspace/keyspace';
import type { Server } from '../../server/server';
import type { Value } from '../../values/value';
import { RdbError } from './format';
import { type KeyTraits, parseRdb, type SavedKey, type Snapshot } from './parse';

/**
 * What becomes of the present data. `replace` drops it all. With `merge` the file wins where both have a key or
 * a library, and with `add` that is an error.
 */
export type LoadMode = 'replace' | 'merge' | 'add';

/** Loads an RDB file. It reads and checks all of it first, so when it throws `RdbError`, no data has changed. */
export function loadRdb(server: Server, bytes: Uint8Array, mode: LoadMode = 'replace'): void {
  const { keyspace, snapshots, hooks, host } = server;
  const keptBytes = mode === 'replace' ? 0 : keyspace.memory.dataBytes;
  const snapshot = parseRdb(server, bytes, host.capacityBytes - keptBytes);
  if (mode === 'add') refuseSharedKeys(keyspace, snapshot);
  // The last step that can fail.
  loadLibraries(server, snapshot, mode);

  if (mode === 'replace') {
    for (const hook of hooks.flushing) hook(keyspace.databases.map((db) => db.id));
    for (const db of keyspace.databases) db.flush(false);
  }
  snapshots.keysLoaded = snapshots.keysExpired = 0;
  for (const [id, keys] of snapshot.databases) {
    if (keys.size > 0) fill(server, keyspace.databases[id], keys, mode === 'merge');
  }
  keyspace.memory.settle();
}

/** Of the two, only the one that the eviction policy tracks is kept (`objectSetLRUOrLFU`). */
export function restoreUsage({ usage }: Keyspace, value: Value, { idleSeconds, frequency }: KeyTraits): void {
  if (frequency !== null && usage.tracksFrequency) usage.setFrequency(value, frequency);
  if (idleSeconds !== null && !usage.tracksFrequency) usage.setIdleSeconds(value, idleSeconds);
}

function refuseSharedKeys({ databases }: Keyspace, snapshot: Snapshot): void {
  for (const [id, keys] of snapshot.databases) {
    for (const key of keys.keys()) {
      if (databases[id].keys.peek(key) !== null) throw new RdbError('A key exists already', snapshot.length);
    }
  }
}

function loadLibraries({ snapshots }: Server, { libraries, length }: Snapshot, mode: LoadMode): void {
  try {
    snapshots.libraries.restore(libraries, mode);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    throw new RdbError(`A function library does not load: ${error.message}`, length);
  }
}

function fill(server: Server, db: Database, keys: Map<Bytes, SavedKey>, overwrites: boolean): void {
  const { keyspace, snapshots } = server;
  const now = Math.floor(server.host.nowMicros() / 1000);
  let deadlines = 0;
  for (const { deadline } of keys.values()) deadlines += deadline === null ? 0 : 1;
  // Both tables get their final size at once, so loading needs no rehash.
  db.keys.resizeFor(keys.size);
  db.expires.resizeFor(deadlines);

  for (const [key, saved] of keys) {
    if (saved.deadline !== null && saved.deadline < now) {
      snapshots.keysExpired++;
      continue;
    }
    if (overwrites && db.keys.peek(key) !== null) db.delete(key, false);
    db.addLoaded(key, saved.value);
    if (saved.deadline !== null) db.setDeadline(key, saved.deadline);
    restoreUsage(keyspace, saved.value, saved);
    snapshots.keysLoaded++;
  }
}
