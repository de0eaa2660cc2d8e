import type { Int64 } from '../../base/integers';
import type { Database } from '../../keyspace/database';
import { isLru } from '../../keyspace/settings';
import { REDIS_VERSION, type Server } from '../../server/server';
import { CHECKSUM_BYTES, MAGIC, OPCODE, RDB_VERSION } from './format';
import { typeOf, writeValue } from './write-value';
import { RdbWriter } from './writer';

/**
 * The whole dataset as an RDB file (`rdbSaveRio`). It only looks: it takes no rehash step, expires no key and
 * counts no work, so the page can store a world without changing it. Every deadline is written `shiftMs` later.
 */
export function saveRdb(server: Server, purpose: 'dump' | 'aof-base' = 'dump', shiftMs = 0): Uint8Array {
  const { settings, keyspace, runtime } = server;
  const nanosBefore = runtime.work.nanos;
  const writer = new RdbWriter(settings.rdbcompression);
  writer.rawText(MAGIC + String(RDB_VERSION).padStart(4, '0'));
  writeAuxiliaryFields(writer, server, purpose === 'aof-base', shiftMs);
  writeLibraries(writer, server);
  for (const db of keyspace.databases) {
    if (db.keys.size > 0) writeDatabase(writer, server, db, shiftMs);
  }
  writer.byte(OPCODE.end);
  if (settings.rdbchecksum) writer.checksum();
  else writer.raw(new Uint8Array(CHECKSUM_BYTES));
  runtime.work.nanos = nanosBefore;
  return writer.toBytes();
}

/** A deadline beyond 2^53 ms is never reached on any clock, and might overflow. */
export function shifted(deadline: Int64, shiftMs: number): Int64 {
  return typeof deadline === 'number' && Number.isSafeInteger(deadline + shiftMs)
    ? deadline + shiftMs
    : deadline;
}

export function writeLibraries(writer: RdbWriter, { snapshots }: Server): void {
  for (const code of snapshots.libraries.codes()) {
    writer.byte(OPCODE.functionLibrary);
    writer.string(code);
  }
}

function writeAuxiliaryFields(writer: RdbWriter, server: Server, isAofBase: boolean, shiftMs: number): void {
  const { keyspace, snapshots, unixSeconds } = server;
  const fields = {
    'redis-ver': REDIS_VERSION,
    'redis-bits': 64,
    ctime: unixSeconds + Math.round(shiftMs / 1000),
    'used-mem': keyspace.memory.bytes,
    ...(isAofBase ? {} : snapshots.replicationFields()),
    'aof-base': Number(isAofBase),
  };
  for (const [name, value] of Object.entries(fields)) {
    writer.byte(OPCODE.auxiliaryField);
    writer.string(name);
    writer.string(String(value));
  }
}

function writeDatabase(
  writer: RdbWriter,
  { settings, keyspace: { usage } }: Server,
  db: Database,
  shiftMs: number,
): void {
  writer.byte(OPCODE.selectDatabase);
  writer.length(db.id);
  writer.byte(OPCODE.tableSizes);
  writer.length(db.keys.size);
  writer.length(db.expires.size);

  // Usage data is saved only when the eviction policy has a use for it.
  const savesIdleTime = isLru(settings['maxmemory-policy']);
  const savesFrequency = usage.tracksFrequency;
  db.keys.forEach(({ key, value }) => {
    const deadline = db.expires.peek(key)?.value;
    if (deadline !== undefined) {
      writer.byte(OPCODE.deadlineInMs);
      writer.integer(shifted(deadline, shiftMs), 8);
    }
    if (savesIdleTime) {
      writer.byte(OPCODE.idleSeconds);
      writer.length(usage.idleSeconds(value));
    } else if (savesFrequency) {
      writer.byte(OPCODE.frequency);
      writer.byte(usage.frequency(value));
    }
    writer.byte(typeOf(value));
    writer.string(key);
    writeValue(writer, value);
  });
}
