import type { Bytes } from '../../base/bytes';
import type { Keyspace } from '../../keyspace/keyspace';
import type { Server } from '../../server/server';
import { ENTRY_BYTES } from '../../structures/dict-table';
import { sdsBytes } from '../../structures/sds';
import type { Value } from '../../values/value';
import { endsInItsChecksum } from './crc64';
import { CHECKSUM_BYTES, FIRST_VERSION_WITH_CHECKSUM, MAGIC, OPCODE, RDB_VERSION } from './format';
import { readValue } from './read-value';
import { RdbReader } from './reader';
import { type KeyTraits, noTraits, SavedKeys } from './saved-keys';

export const WRONG_CHECKSUM = 'The checksum is wrong';

/** What a reader understands. A node knows only what Redis 7.0 does, and the import of a user's file knows more. */
export interface Dialect {
  readonly newestVersion: number;
  /** Reads the rest of a record that is no key, and says whether it knew the opcode. */
  readOpcode(reader: RdbReader, opcode: number): boolean;
  /** Null leaves the key out. */
  readValue(reader: RdbReader, type: number, keyspace: Keyspace, key: Bytes): Value | null;
}

const REDIS_7_0: Dialect = {
  newestVersion: RDB_VERSION,
  readOpcode: (reader, opcode) =>
    opcode === OPCODE.moduleData &&
    reader.damaged('The file holds data of a module, and Rehash has no modules'),
  readValue,
};

/** Room is reserved for no more keys than the file could hold at this size. */
const SMALL_RECORD_BYTES = 16;

/** What a file holds, with its values built but not yet part of any database. */
export interface Snapshot {
  /** By number. */
  readonly databases: Map<number, SavedKeys>;
  /** The code of each function library. */
  readonly libraries: Bytes[];
  /** Facts about the server that wrote it, such as `redis-ver`. */
  readonly fields: Map<Bytes, Bytes>;
  /** How many bytes it took. An AOF's commands may follow. */
  readonly length: number;
}

/** Throws `RdbError`. `roomBytes` is how much data, in Redis's bytes, the file may hold. */
export function parseRdb(
  server: Server,
  bytes: Uint8Array,
  roomBytes: number,
  dialect = REDIS_7_0,
): Snapshot {
  const reader = new RdbReader(bytes, roomBytes);
  const version = readVersion(reader, dialect);
  const contents = readContents(reader, server, dialect);
  if (version >= FIRST_VERSION_WITH_CHECKSUM) {
    // All zeros means that the writer had checksums turned off.
    const isStated = reader.raw(CHECKSUM_BYTES).some((byte) => byte !== 0);
    const isChecked = isStated && server.settings.rdbchecksum && server.snapshots.checksChecksums;
    if (isChecked && !endsInItsChecksum(bytes.subarray(0, reader.offset))) reader.damaged(WRONG_CHECKSUM);
  }
  return { ...contents, length: reader.offset };
}

function readVersion(reader: RdbReader, { newestVersion }: Dialect): number {
  const header = reader.rawText(Math.min(MAGIC.length + 4, reader.remaining));
  if (!/^REDIS\d{4}$/.test(header)) reader.damaged('This is not an RDB file');
  const version = Number(header.slice(MAGIC.length));
  if (version < 1 || version > newestVersion) reader.damaged(`RDB version ${version} cannot be read`);
  return version;
}

function readContents(reader: RdbReader, { keyspace }: Server, dialect: Dialect): Omit<Snapshot, 'length'> {
  let keys = new SavedKeys();
  const databases = new Map([[0, keys]]);
  const libraries: Bytes[] = [];
  const fields = new Map<Bytes, Bytes>();
  let traits: KeyTraits | null = null;
  let reservableKeys = Math.floor(reader.remaining / SMALL_RECORD_BYTES);

  for (let type = reader.byte(); type !== OPCODE.end; type = reader.byte()) {
    switch (type) {
      case OPCODE.deadlineInSeconds:
        (traits ??= noTraits()).deadline = Number(reader.integer(4)) * 1000;
        break;
      case OPCODE.deadlineInMs:
        (traits ??= noTraits()).deadline = reader.integer(8);
        break;
      case OPCODE.idleSeconds:
        (traits ??= noTraits()).idleSeconds = Number(reader.unsigned());
        break;
      case OPCODE.frequency:
        (traits ??= noTraits()).frequency = reader.byte();
        break;
      case OPCODE.selectDatabase: {
        const id = Number(reader.unsigned());
        if (id >= keyspace.databases.length) reader.damaged(`There is no database ${id} here`);
        keys = databases.get(id) ?? new SavedKeys();
        databases.set(id, keys);
        break;
      }
      case OPCODE.tableSizes: {
        // Only hints. The keys themselves are counted, so a false one cannot make a huge table.
        const keyCount = Math.min(Number(reader.unsigned()), reservableKeys);
        keys.reserve(keyCount);
        reservableKeys -= keyCount;
        reader.unsigned();
        break;
      }
      case OPCODE.auxiliaryField:
        fields.set(reader.string(), reader.string());
        break;
      case OPCODE.functionLibrary:
        libraries.push(reader.string());
        break;
      default: {
        if (dialect.readOpcode(reader, type)) break;
        const key = reader.string();
        const value = dialect.readValue(reader, type, keyspace, key);
        reader.settle(ENTRY_BYTES + sdsBytes(key.length));
        if (value !== null) keys.add(key, keyspace.runtime.hash(key), value, traits);
        traits = null;
      }
    }
  }
  if ([...databases.values()].some((saved) => saved.hasDuplicate())) reader.damaged('A key appears twice');
  return { databases, libraries, fields };
}
