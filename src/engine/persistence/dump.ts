import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { toInt64 } from '../base/integers';
import { int64Argument, integerArgument, OptionReader } from '../commands/arguments';
import { LFU_COUNTER_MAX } from '../keyspace/usage-tracker';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import type { Server } from '../server/server';
import type { Value } from '../values/value';
import { RdbError, RdbTooLarge } from './rdb/format';
import { restoreUsage } from './rdb/load';
import { type KeyTraits, noTraits } from './rdb/saved-keys';
import { createPayload, openPayload } from './rdb/payload';
import { readValue } from './rdb/read-value';
import { typeOf, writeValue } from './rdb/write-value';

const BAD_FORMAT = 'ERR Bad data format';

interface RestoreOptions extends KeyTraits {
  replaces: boolean;
  isTtlAbsolute: boolean;
}

export function dumpValue(server: Server, value: Value): Bytes {
  return createPayload(server, (writer) => {
    writer.byte(typeOf(value));
    writeValue(writer, value);
  });
}

function dump({ argv, db, server }: Call): Reply {
  const value = db.lookup(argv[1], 'read');
  return value === null ? null : dumpValue(server, value);
}

function readOptions(argv: readonly Bytes[]): RestoreOptions {
  const options = { ...noTraits(), replaces: false, isTtlAbsolute: false };
  const reader = new OptionReader(argv, 4);
  while (reader.remaining > 0) {
    const name = reader.keyword();
    if (name === 'replace') {
      options.replaces = true;
    } else if (name === 'absttl') {
      options.isTtlAbsolute = true;
    } else if (name === 'idletime' && options.frequency === null) {
      options.idleSeconds = integerArgument(reader.value());
      if (options.idleSeconds < 0) fail('ERR Invalid IDLETIME value, must be >= 0');
    } else if (name === 'freq' && options.idleSeconds === null) {
      options.frequency = integerArgument(reader.value());
      if (options.frequency < 0 || options.frequency > LFU_COUNTER_MAX) {
        fail('ERR Invalid FREQ value, must be >= 0 and <= 255');
      }
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

function valueOfPayload({ server, keyspace }: Call, payload: Bytes): Value {
  const reader = openPayload(server, payload) ?? fail('ERR DUMP payload version or checksum are wrong');
  try {
    return readValue(reader, reader.byte(), keyspace) ?? fail(BAD_FORMAT);
  } catch (error) {
    if (!(error instanceof RdbError)) throw error;
    return fail(error instanceof RdbTooLarge ? server.checkCapacity(Infinity)! : BAD_FORMAT);
  }
}

function restore(call: Call): Reply {
  const { argv, db, keyspace } = call;
  const [command, key, ttlText, payload] = argv;
  const options = readOptions(argv);
  if (!options.replaces && db.lookup(key, 'write') !== null) fail('BUSYKEY Target key name already exists.');
  const ttl = int64Argument(ttlText);
  if (ttl < 0) fail('ERR Invalid TTL value, must be >= 0');
  const value = valueOfPayload(call, payload);

  const wasDeleted = options.replaces && db.delete(key);
  // Redis lets this sum overflow, so a huge TTL lies in the past.
  const deadline = options.isTtlAbsolute
    ? ttl
    : toInt64(BigInt.asIntN(64, BigInt(ttl) + BigInt(keyspace.now)));
  if (ttl !== 0 && keyspace.hasPassed(deadline)) {
    if (wasDeleted) {
      call.modified(key, 'generic', 'del');
      call.propagateAs(['DEL', key]);
    }
    return OK;
  }

  db.add(key, value);
  if (ttl !== 0) {
    db.setDeadline(key, deadline);
    if (!options.isTtlAbsolute)
      call.propagateAs([command, key, String(deadline), ...argv.slice(3), 'ABSTTL']);
  }
  restoreUsage(keyspace, value, options);
  call.modified(key, 'generic', 'restore');
  return OK;
}

export const DUMP_HANDLERS: Handlers = { dump, restore, 'restore-asking': restore };
