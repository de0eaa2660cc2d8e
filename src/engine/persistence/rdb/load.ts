import type { Bytes } from '../../base/bytes';
import { CommandError } from '../../base/errors';
import type { Database } from '../../keyspace/database';
import type { Keyspace } from '../../keyspace/keyspace';
import { log } from '../../server/log';
import type { Server } from '../../server/server';
import type { Value } from '../../values/value';
import { RdbError } from './format';
import { type Dialect, parseRdb, type Snapshot } from './parse';
import type { KeyTraits, SavedKeys } from './saved-keys';

/**
 * What becomes of the present data. `replace` drops it all. With `merge` the file wins where both have a key or
 * a library, and with `add` that is an error.
 */
export type LoadMode = 'replace' | 'merge' | 'add';

export interface LoadOptions {
  flushesLazily?: boolean;
  /** A replica does so by default, as only its master may decide that a key is gone. */
  keepsDeadKeys?: boolean;
  dialect?: Dialect;
}

export interface LoadedRdb extends Pick<Snapshot, 'fields' | 'length'> {
  /** The keys that were left out because their time had passed. */
  readonly expired: { db: number; key: Bytes }[];
}

/** Loads an RDB file. It reads and checks all of it first, so when it throws `RdbError`, no data has changed. */
export function loadRdb(
  server: Server,
  bytes: Uint8Array,
  mode: LoadMode = 'replace',
  { flushesLazily = false, keepsDeadKeys = server.keyspace.followsMaster, dialect }: LoadOptions = {},
): LoadedRdb {
  const { keyspace, snapshots, hooks, host } = server;
  const keptBytes = mode === 'replace' ? 0 : keyspace.memory.dataBytes;
  const snapshot = parseRdb(server, bytes, host.capacityBytes - keptBytes, dialect);
  if (mode === 'add') refuseSharedKeys(keyspace, snapshot);
  // The last step that can fail.
  loadLibraries(server, snapshot, mode);

  if (mode === 'replace') emptyDatabases(server, flushesLazily);
  const { fields, length } = snapshot;
  const loaded: LoadedRdb = { fields, length, expired: [] };
  const deadBefore = keepsDeadKeys ? -Infinity : Math.floor(host.nowMicros() / 1000);
  snapshots.keysLoaded = 0;
  for (const [id, keys] of snapshot.databases) {
    if (keys.size === 0) continue;
    const dead = fill(keyspace, keyspace.databases[id], keys, mode === 'merge', deadBefore);
    for (const key of dead) loaded.expired.push({ db: id, key });
    snapshots.keysLoaded += keys.size - dead.length;
  }
  snapshots.keysExpired = loaded.expired.length;
  keyspace.memory.settle();
  logLoading(server, fields);
  for (const hook of hooks.snapshotLoaded) hook(bytes);
  return loaded;
}

export function emptyDatabases({ hooks, keyspace }: Server, lazily: boolean): void {
  for (const hook of hooks.flushing) hook(keyspace.databases.map((db) => db.id));
  for (const db of keyspace.databases) db.flush(lazily);
}

function logLoading(server: Server, fields: Snapshot['fields']): void {
  const { keysLoaded, keysExpired } = server.snapshots;
  const lines = {
    'redis-ver': (version: Bytes) => `Loading RDB produced by version ${version}`,
    ctime: (time: Bytes) => `RDB age ${Math.max(0, server.unixSeconds - Number(time))} seconds`,
    'used-mem': (bytes: Bytes) => `RDB memory usage when created ${(Number(bytes) / 2 ** 20).toFixed(2)} Mb`,
  };
  for (const [name, line] of Object.entries(lines)) {
    if (fields.has(name)) log(server, 'notice', line(fields.get(name)!));
  }
  if (fields.get('aof-base') === '1') log(server, 'notice', 'RDB is base AOF');
  log(server, 'notice', `Done loading RDB, keys loaded: ${keysLoaded}, keys expired: ${keysExpired}.`);
}

/** Of the two, only the one that the eviction policy tracks is kept (`objectSetLRUOrLFU`). */
export function restoreUsage({ usage }: Keyspace, value: Value, { idleSeconds, frequency }: KeyTraits): void {
  if (frequency !== null && usage.tracksFrequency) usage.setFrequency(value, frequency);
  if (idleSeconds !== null && !usage.tracksFrequency) usage.setIdleSeconds(value, idleSeconds);
}

function refuseSharedKeys({ databases }: Keyspace, snapshot: Snapshot): void {
  for (const [id, keys] of snapshot.databases) {
    const isShared = keys.names.some((key) => databases[id].keys.peek(key) !== null);
    if (isShared) throw new RdbError('A key exists already', snapshot.length);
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

/** Returns the keys that it left out. */
function fill(
  keyspace: Keyspace,
  db: Database,
  keys: SavedKeys,
  overwrites: boolean,
  deadBefore: number,
): Bytes[] {
  const dead: Bytes[] = [];
  // Both tables get their final size at once, so loading needs no rehash.
  db.keys.resizeFor(keys.size);
  db.expires.resizeFor(keys.deadlineCount);

  keys.names.forEach((key, index) => {
    const traits = keys.traits[index];
    const deadline = traits?.deadline ?? null;
    if (deadline !== null && deadline < deadBefore) return void dead.push(key);
    keyspace.runtime.rememberHash(key, keys.hashes[index]);
    if (overwrites && db.keys.peek(key) !== null) db.delete(key, false);
    db.addLoaded(key, keys.values[index]);
    if (deadline !== null) db.setDeadline(key, deadline);
    if (traits !== null) restoreUsage(keyspace, keys.values[index], traits);
    // Measuring each value while it is still in the processor's cache is faster than all of them at the end.
    keyspace.memory.settle();
  });
  return dead;
}
