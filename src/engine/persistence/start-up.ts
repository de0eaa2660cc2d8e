import { DiskError } from '../base/disk';
import { StartupError } from '../server/config/config';
import type { Feature } from '../server/feature';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { loadAof } from './aof/load';
import { ManifestError } from './aof/manifest';
import { announce, diskOf, LoadError, secondsSince } from './files';
import { persistenceOf } from './persistence';
import { RdbError } from './rdb/format';
import { loadRdb } from './rdb/load';

/** The server does not start, as its files cannot be loaded or made. */
export class DamagedData extends StartupError {}

export const PERSISTENCE: Feature = {
  attach(server, { isSentinel }) {
    persistenceOf(server).shutdown.neverSaves = isSentinel;
  },
  start(server, { isSentinel }) {
    if (isSentinel || !server.snapshots.hasDisk) return;
    const failure = loadFailureOf(() => loadFromDisk(server));
    if (failure === null) return;
    log(server, 'warning', failure);
    throw new DamagedData(failure);
  },
};

/** Runs `load`, and returns what to tell the user if a file stops it. */
export function loadFailureOf(load: () => void): string | null {
  try {
    load();
    return null;
  } catch (error) {
    if (error instanceof LoadError) return error.message;
    if (error instanceof ManifestError) return `*** FATAL AOF MANIFEST FILE ERROR *** ${error.message}`;
    if (error instanceof RdbError || error instanceof DiskError) {
      return `Fatal error loading the DB: ${error.message}. Exiting.`;
    }
    throw error;
  }
}

/** With the AOF on, dump.rdb is not looked at, even if there is no AOF yet (`loadDataFromDisk`). */
function loadFromDisk(server: Server): void {
  const persistence = persistenceOf(server);
  const { aof } = persistence;
  const startMicros = server.host.nowMicros();
  const report = (source: 'aof' | 'rdb', place: string): void => {
    log(server, 'notice', `DB loaded from ${place}: ${secondsSince(server, startMicros)} seconds`);
    announce(server, `${source}-loaded`, {
      keys: server.keyspace.keyCount,
      micros: server.host.nowMicros() - startMicros,
    });
  };

  aof.folder.readManifest();
  if (server.settings.appendonly) {
    if (loadAof(server, aof.folder)) report('aof', 'append only file');
    aof.resume();
  } else {
    const bytes = diskOf(server).read(server.settings.dbfilename);
    if (bytes !== null) {
      persistence.loaded = loadRdb(server, bytes);
      report('rdb', 'disk');
    }
  }
  aof.folder.removeHistory();
}
