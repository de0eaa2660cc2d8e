import type { Bytes } from '../../base/bytes';
import { formatDouble } from '../../base/floats';
import { encodeRequest } from '../../protocol/reply-reader';
import type { Server } from '../../server/server';
import { HashValue } from '../../values/hash';
import { ListValue } from '../../values/list';
import { SetValue } from '../../values/set';
import type { StreamValue } from '../../values/stream';
import type { ConsumerGroup } from '../../values/stream-group';
import { formatId, MAX_ID, MIN_ID } from '../../values/stream-id';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { saveRdb, shifted } from '../rdb/save';
import { RdbWriter } from '../rdb/writer';
import { timestampLine } from './writer';

/** A large collection takes several commands, so that loading it needs no huge one. */
const ELEMENTS_PER_COMMAND = 64;

type Emit = (argv: readonly Bytes[]) => void;

/** A rewrite never reads the old AOF. It describes the data as it is now: as RDB, or as the fewest commands. */
export function makeBase(server: Server): Uint8Array {
  return server.settings['aof-use-rdb-preamble'] ? saveRdb(server, 'aof-base') : saveAsCommands(server);
}

/** Every deadline is written `shiftMs` later. */
export function saveAsCommands(server: Server, shiftMs = 0): Uint8Array {
  const { settings, snapshots, keyspace } = server;
  const output = new RdbWriter(false);
  const emit: Emit = (argv) => output.rawText(encodeRequest(argv));

  if (settings['aof-timestamp-enabled']) output.rawText(timestampLine(server.unixSeconds));
  for (const code of snapshots.libraries.codes()) emit(['FUNCTION', 'LOAD', code]);
  for (const { id, keys, expires } of keyspace.databases) {
    if (keys.size > 0) emit(['SELECT', String(id)]);
    keys.forEach(({ key, value }) => {
      emitValue(emit, key, value);
      const deadline = expires.peek(key)?.value;
      if (deadline !== undefined) emit(['PEXPIREAT', key, String(shifted(deadline, shiftMs))]);
    });
  }
  return output.toBytes();
}

function emitValue(emit: Emit, key: Bytes, value: Value): void {
  const inBatches = (name: Bytes, visit: (add: (...element: Bytes[]) => void) => void): void => {
    let argv = [name, key];
    let count = 0;
    visit((...element) => {
      argv.push(...element);
      if (++count % ELEMENTS_PER_COMMAND !== 0 && count < value.length) return;
      emit(argv);
      argv = [name, key];
    });
  };

  if (value instanceof StringValue) emit(['SET', key, value.text]);
  else if (value instanceof ListValue)
    inBatches('RPUSH', (add) => value.store.slice(0, value.length).forEach((element) => add(element)));
  else if (value instanceof SetValue) inBatches('SADD', (add) => value.forEach((member) => add(member)));
  else if (value instanceof HashValue)
    inBatches('HMSET', (add) => value.forEach((field, text) => add(field, text)));
  else if (value instanceof ZsetValue)
    inBatches('ZADD', (add) => value.forEach((member, score) => add(formatDouble(score), member)));
  else emitStream(emit, key, value as StreamValue);
}

function emitStream(emit: Emit, key: Bytes, stream: StreamValue): void {
  // No command makes an empty stream, but one can add an entry and trim it away.
  if (stream.length === 0) emit(['XADD', key, 'MAXLEN', '0', '0-1', 'x', 'y']);
  stream.scan(MIN_ID, MAX_ID, false, ({ id, node, at }) =>
    emit(['XADD', key, formatId(id), ...node.pairsAt(at)]),
  );
  const counters = [
    'ENTRIESADDED',
    String(stream.entriesAdded),
    'MAXDELETEDID',
    formatId(stream.maxDeletedId),
  ];
  emit(['XSETID', key, formatId(stream.lastId), ...counters]);
  for (const group of stream.allGroups()) emitGroup(emit, key, group);
}

function emitGroup(emit: Emit, key: Bytes, { name, lastId, entriesRead, consumers }: ConsumerGroup): void {
  emit(['XGROUP', 'CREATE', key, name, formatId(lastId), 'ENTRIESREAD', String(entriesRead)]);
  for (const consumer of consumers.items()) {
    if (consumer.pending.size === 0) emit(['XGROUP', 'CREATECONSUMER', key, name, consumer.name]);
    for (const { id, deliveryTime, deliveryCount } of consumer.pending.items()) {
      const delivery = ['TIME', String(deliveryTime), 'RETRYCOUNT', String(deliveryCount)];
      emit(['XCLAIM', key, name, consumer.name, '0', formatId(id), ...delivery, 'JUSTID', 'FORCE']);
    }
  }
}
