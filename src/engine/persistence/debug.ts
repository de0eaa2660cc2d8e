import { fail } from '../base/errors';
import { formatFixed } from '../base/floats';
import { COST } from '../base/work';
import { keyword } from '../commands/arguments';
import { storedValueOf } from '../commands/debug/structures';
import { debugSwitch, type DebugSubcommands } from '../commands/debug/subcommand';
import { referenceCount } from '../commands/object';
import { OK, type Reply, status } from '../protocol/reply';
import type { Call } from '../server/call';
import { ListValue } from '../values/list';
import { digestOfDataset, digestOfKey } from './digest';
import { RdbError } from './rdb/format';
import { loadRdb } from './rdb/load';
import { saveRdb } from './rdb/save';
import { writeValue } from './rdb/write-value';
import { RdbWriter } from './rdb/writer';

const RELOAD_OPTIONS = ['merge', 'noflush', 'nosave'];
const LOAD_FAILED = 'ERR Error trying to load the RDB dump';

function reload({ argv, server }: Call): Reply {
  const { snapshots } = server;
  const options = argv.slice(2).map(keyword);
  if (options.some((option) => !RELOAD_OPTIONS.includes(option))) {
    fail('ERR DEBUG RELOAD only supports the MERGE, NOFLUSH and NOSAVE options.');
  }
  if (!options.includes('nosave')) {
    snapshots.latest = saveRdb(server);
    snapshots.savedAt = server.unixSeconds;
    server.dirty = 0;
    server.runtime.work.nanos += snapshots.latest.length * COST.rdbByte;
  }
  const file = snapshots.latest ?? fail(LOAD_FAILED);
  try {
    loadRdb(
      server,
      file,
      !options.includes('noflush') ? 'replace' : options.includes('merge') ? 'merge' : 'add',
    );
  } catch (error) {
    if (error instanceof RdbError) fail(LOAD_FAILED);
    throw error;
  }
  return OK;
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
