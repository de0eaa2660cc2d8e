import type { Bytes } from '../../base/bytes';
import type { Int64 } from '../../base/integers';
import { StreamValue } from '../../values/stream';
import type { ConsumerGroup } from '../../values/stream-group';
import {
  ID_BYTES,
  idFromKey,
  idToKey,
  signedDifference,
  type StreamId,
  unsignedSum,
} from '../../values/stream-id';
import { addedUpTo } from '../../values/stream-lag';
import { StreamNode } from '../../values/stream-node';
import type { ValueContext } from '../../values/value';
import { readListpack } from './collections';
import type { RdbReader } from './reader';
import type { RdbWriter } from './writer';

export function writeStream(writer: RdbWriter, stream: StreamValue): void {
  writer.length(stream.nodes.size);
  for (const node of stream.nodes.items()) {
    writer.string(idToKey(node.masterId));
    writer.blob(node.listpack.toBytes());
  }
  writer.length(stream.length);
  for (const id of [stream.lastId, stream.firstId, stream.maxDeletedId]) writeId(writer, id);
  writeCounter(writer, stream.entriesAdded);
  const groups = stream.allGroups();
  writer.length(groups.length);
  for (const group of groups) writeGroup(writer, group);
}

/**
 * Before Redis 7.0 a stream had no counters for a group's lag, so for an old one they are estimated. After it, a
 * consumer has a second time, which `readActiveTime` takes.
 */
export function readStream(
  reader: RdbReader,
  context: ValueContext,
  isOld: boolean,
  readActiveTime?: () => void,
): StreamValue {
  const stream = new StreamValue(context);
  for (let left = reader.count(); left > 0; left--) {
    const key = reader.string();
    const node =
      key.length === ID_BYTES ? StreamNode.fromListpack(idFromKey(key), readListpack(reader)) : null;
    if (node === null || !stream.addNode(node)) reader.damaged('A node of a stream is damaged');
  }
  if (reader.unsigned() !== stream.length) reader.damaged("A stream's length does not match its entries");
  stream.lastId = readId(reader);
  if (isOld) {
    stream.refreshFirstId();
    stream.entriesAdded = stream.length;
  } else {
    stream.firstId = readId(reader);
    stream.maxDeletedId = readId(reader);
    stream.entriesAdded = reader.unsigned();
  }

  for (let left = reader.count(); left > 0; left--) {
    const name = reader.string();
    const lastId = readId(reader);
    const estimate = (): Int64 => (stream.length === 0 ? 0 : addedUpTo(stream, lastId));
    const group = stream.addGroup(name, lastId, isOld ? estimate() : signedDifference(reader.unsigned(), 0));
    readPendingEntries(reader, group ?? reader.damaged('A consumer group appears twice'), readActiveTime);
  }
  return stream;
}

function writeId(writer: RdbWriter, { ms, seq }: StreamId): void {
  writer.length(ms);
  writer.length(seq);
}

function readId(reader: RdbReader): StreamId {
  return { ms: reader.unsigned(), seq: reader.unsigned() };
}

/** A length has no sign, so -1 is written as the greatest one. */
function writeCounter(writer: RdbWriter, count: Int64): void {
  writer.length(unsignedSum(count, 0));
}

/** The group lists each pending entry's details, and a consumer only the IDs of its own. */
function writeGroup(writer: RdbWriter, group: ConsumerGroup): void {
  writer.string(group.name);
  writeId(writer, group.lastId);
  writeCounter(writer, group.entriesRead);
  writer.length(group.pending.size);
  for (const { id, deliveryTime, deliveryCount } of group.pending.items()) {
    writer.rawText(idToKey(id));
    writer.integer(deliveryTime, 8);
    writeCounter(writer, deliveryCount);
  }
  writer.length(group.consumers.size);
  for (const { name, seenTime, pending } of group.consumers.items()) {
    writer.string(name);
    writer.integer(seenTime, 8);
    writer.length(pending.size);
    for (const { id } of pending.items()) writer.rawText(idToKey(id));
  }
}

function readPendingEntries(reader: RdbReader, group: ConsumerGroup, readActiveTime?: () => void): void {
  const unassigned = new Map<Bytes, [deliveryTime: number, deliveryCount: Int64]>();
  const count = reader.count();
  for (let left = count; left > 0; left--) {
    unassigned.set(reader.rawText(ID_BYTES), [
      Number(reader.integer(8)),
      signedDifference(reader.unsigned(), 0),
    ]);
  }
  for (let left = reader.count(); left > 0; left--) {
    const consumer =
      group.addConsumer(reader.string(), Number(reader.integer(8))) ??
      reader.damaged('A consumer appears twice');
    readActiveTime?.();
    for (let pending = reader.count(); pending > 0; pending--) {
      const key = reader.rawText(ID_BYTES);
      const details = unassigned.get(key) ?? reader.damaged("A consumer's entry is not pending in its group");
      unassigned.delete(key);
      group.assign(idFromKey(key), consumer, ...details);
    }
  }
  if (group.pending.size !== count) reader.damaged('A pending entry has no consumer');
}
