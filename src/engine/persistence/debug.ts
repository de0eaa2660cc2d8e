import { fail } from '../base/errors';
import { formatFixed } from '../base/floats';
import { keyword } from '../commands/arguments';
import { storedValueOf } from '../commands/debug/structures';
import { debugSwitch, type DebugSubcommands } from '../commands/debug/subcommand';
import { referenceCount } from '../commands/object';
import { cannot } from '../commands/unavailable';
import { OK, type Reply, status } from '../protocol/reply';
import type { Call } from '../server/call';
import { log } from '../server/log';
import { ListValue } from '../values/list';
import { loadAof } from './aof/load';
import { partsOf } from './aof/manifest';
import { digestOfDataset, digestOfKey } from './digest';
import { diskOf } from './files';
import { persistenceOf } from './persistence';
import { emptyDatabases, loadRdb } from './rdb/load';
import { writeValue } from './rdb/write-value';
import { RdbWriter } from './rdb/writer';
import { loadFailureOf } from './start-up';

const RELOAD_OPTIONS = ['merge', 'noflush', 'nosave'];
const LOAD_FAILED = 'ERR Error trying to load the RDB dump';

function reload({ argv, server }: Call): Reply {
  const options = argv.slice(2).map(keyword);
  if (options.some((option) => !RELOAD_OPTIONS.includes(option))) {
    fail('ERR DEBUG RELOAD only supports the MERGE, NOFLUSH and NOSAVE options.');
  }
  if (!options.includes('nosave') && !persistenceOf(server).rdb.save()) fail('ERR');
  const mode = !options.includes('noflush') ? 'replace' : options.includes('merge') ? 'merge' : 'add';
  const failure = loadFailureOf(() =>
    loadRdb(server, diskOf(server).read(server.settings.dbfilename) ?? fail(LOAD_FAILED), mode),
  );
  log(server, 'warning', failure ?? 'DB reloaded by DEBUG RELOAD');
  return failure === null ? OK : fail(LOAD_FAILED);
}

/** As at start-up, a damaged AOF ends the process: what was in memory is gone by then. */
function loadAofAgain({ server }: Call): Reply {
  const { aof } = persistenceOf(server);
  // Redis would drop all data, find nothing to load, and exit.
  if (aof.state === 'starting' || partsOf(aof.folder.manifest).length === 0) {
    fail(cannot('load an append-only file that it has not written yet'));
  }
  aof.writer.flush(true);
  emptyDatabases(server, false);
  server.snapshots.libraries.restore([], 'replace');
  const failure = loadFailureOf(() => {
    aof.folder.readManifest();
    loadAof(server, aof.folder);
    aof.reopen();
  });
  server.dirty = 0;
  log(server, 'warning', failure ?? 'Append Only File loaded by DEBUG LOADAOF');
  if (failure === null) return OK;
  server.host.exit?.(1);
  return fail(`ERR ${failure}`);
}

function describeNodes({ store }: ListValue): string {
  let bytes = 0;
  for (let node = store.head; node !== null; node = node.next) {
    bytes += node.isPlain ? node.read().toArray()[0].length : node.byteLength;
  }
  return (
    ` ql_nodes:${store.nodeCount} ql_avg_node:${formatFixed(store.length / store.nodeCount, 2)}` +
    ` ql_listpack_max:${store.fill} ql_compressed:${Number(store.compressDepth > 0)} ql_uncompressed_size:${bytes}`
  );
}

/** JavaScript shows no addresses, so every value is "at" 0. */
function object(call: Call): Reply {
  const value = storedValueOf(call);
  const writer = new RdbWriter(call.server.settings.rdbcompression);
  writeValue(writer, value);
  return status(
    `Value at:0x0 refcount:${referenceCount(value)} encoding:${value.encoding} serializedlength:${writer.size} ` +
      `lru:${value.lru} lru_seconds_idle:${call.keyspace.usage.idleSeconds(value)}` +
      (value instanceof ListValue ? describeNodes(value) : ''),
  );
}

export const PERSISTENCE_SUBCOMMANDS: DebugSubcommands = {
  reload: {
    takes: [0, Infinity],
    help: ['[NOSAVE] [NOFLUSH] [MERGE]', 'Saves all data as RDB and loads it again.'],
    run: reload,
  },
  loadaof: { takes: [0, 0], help: ['', 'Drops all data and loads the append-only file.'], run: loadAofAgain },
  object: { takes: [1, 1], help: ['<key>', "A value's encoding, saved size and idle time."], run: object },
  digest: {
    takes: [0, 0],
    help: ['', 'A fingerprint of all data.'],
    run: ({ keyspace }) => status(digestOfDataset(keyspace)),
  },
  'digest-value': {
    takes: [0, Infinity],
    help: ['<key> ...', 'A fingerprint of each value.'],
    run: ({ argv, db }) => argv.slice(2).map((key) => status(digestOfKey(db, key))),
  },
  'set-skip-checksum-validation': debugSwitch(
    'With 1, RESTORE and loading ignore checksums.',
    ({ snapshots }, isOn) => (snapshots.checksChecksums = !isOn),
  ),
};
