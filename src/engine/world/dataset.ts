import type { Bytes } from '../base/bytes';
import { crc64 } from '../persistence/rdb/crc64';
import { CHECKSUM_BYTES } from '../persistence/rdb/format';
import { loadRdb } from '../persistence/rdb/load';
import { saveRdb } from '../persistence/rdb/save';
import { Config, OPTION_NAMES, type OptionName, OPTIONS } from '../server/config/config';
import type { Simulation } from './simulation';
import type { World } from './world';

/** What outlasts a restart of Redis. Any engine can open it, whereas a log means the same only to its own. */
export interface Dataset {
  rdb: Uint8Array;
  /** The settings that differ from their defaults. */
  config: [string, Bytes][];
  elapsedMicros: number;
  /** The database that the first console has selected. */
  db: number;
  /** Data from a user's file gets more room than usual, and keeps it. */
  capacityBytes?: number;
}

function isChangeable(name: OptionName | undefined): name is OptionName {
  return name !== undefined && !OPTIONS[name].immutable;
}

/** It only looks, and changes nothing in the world. */
export function datasetOf(world: World): Dataset {
  const server = world.network?.chiefServer ?? world.server;
  const { elapsedMs, db } = world.status();
  const { capacityBytes } = world.options;
  const defaults = new Config([]);
  const config = (Object.keys(OPTIONS) as OptionName[])
    .filter((name) => isChangeable(name) && server.config.text(name) !== defaults.text(name))
    .map((name): [string, Bytes] => [name, server.config.text(name)]);
  return { rdb: saveRdb(server), config, elapsedMicros: Math.round(elapsedMs * 1000), db, capacityBytes };
}

/** An RDB has the keys in the order of their buckets, with encodings, deadlines and used memory: all that is drawn. */
export function digestOf({ rdb }: Dataset): string {
  // The CRC of bytes that end in their own CRC is always zero.
  const checksum = crc64(rdb.subarray(0, -CHECKSUM_BYTES));
  return Array.from(checksum, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Makes a new simulation start from a dataset. Throws if its RDB or a setting is damaged. */
export function startFrom(simulation: Simulation, { rdb, config, elapsedMicros, db }: Dataset): void {
  const { lone } = simulation;
  const { clock } = lone;
  const { server } = lone.shown;
  simulation.apply({ kind: 'run-until', elapsedMicros, isLeap: true, request: null }, 'none');
  const changes = config.flatMap(([spelling, text]) => {
    const name = OPTION_NAMES.get(spelling);
    return isChangeable(name) ? [[name, text] as const] : [];
  });
  // The AOF begins with the data as it is then, so it is turned on last.
  server.config.set(new Map(changes.filter(([name]) => name !== 'appendonly')));
  server.keyspace.readClock();
  const { nanos } = clock.work;
  loadRdb(server, rdb);
  lone.disk.place(server.settings.dbfilename, rdb);
  server.snapshots.savedAt = server.unixSeconds;
  server.config.set(new Map(changes.filter(([name]) => name === 'appendonly')));
  // Loading takes no time, or it would cost every key a part of its TTL.
  clock.work.nanos = nanos;
  lone.client(1).db = server.keyspace.databases[db] ?? server.keyspace.databases[0];
}
