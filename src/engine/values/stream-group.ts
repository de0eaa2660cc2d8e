import type { Bytes } from '../base/bytes';
import type { Int64 } from '../base/integers';
import { allocationSize, type ByteCounter } from '../base/memory';
import { RadixTree } from '../structures/radix-tree';
import { sdsBytes } from '../structures/sds';
import { idToKey, type StreamId } from './stream-id';

export const GROUP_BYTES = 40;
export const CONSUMER_BYTES = 24;
export const PENDING_ENTRY_BYTES = 24;

/** An entry that was delivered and has not been acknowledged: Redis's `streamNACK`. It holds no data. */
export interface PendingEntry {
  readonly id: StreamId;
  consumer: Consumer;
  /** Unix milliseconds. */
  deliveryTime: number;
  deliveryCount: Int64;
}

export interface Consumer {
  readonly name: Bytes;
  /** Unix milliseconds. */
  seenTime: number;
  /** This consumer's share of the group's pending entries: the same objects, in a second tree. */
  readonly pending: RadixTree<PendingEntry>;
}

/** A cursor into a stream that several consumers share, and a record of what each has yet to acknowledge. */
export class ConsumerGroup {
  /** The pending entries list, or PEL, by ID. Change it through the methods below. */
  readonly pending: RadixTree<PendingEntry>;
  readonly consumers: RadixTree<Consumer>;

  constructor(
    private readonly memory: ByteCounter,
    readonly name: Bytes,
    /** The last ID that was delivered to any of the consumers. */
    public lastId: StreamId,
    public entriesRead: Int64,
  ) {
    this.pending = new RadixTree(memory);
    this.consumers = new RadixTree(memory);
    memory.bytes += allocationSize(GROUP_BYTES);
  }

  /** Null if the name is taken. */
  addConsumer(name: Bytes, seenTime: number): Consumer | null {
    if (this.consumers.get(name) !== null) return null;
    const consumer: Consumer = { name, seenTime, pending: new RadixTree(this.memory) };
    this.consumers.set(name, consumer);
    this.memory.bytes += consumerBytes(consumer);
    return consumer;
  }

  /** Its pending entries are forgotten: nobody else will be handed them. */
  deleteConsumer(consumer: Consumer): void {
    for (const entry of consumer.pending.items()) this.forget(entry.id);
    this.consumers.delete(consumer.name);
    consumer.pending.release();
    this.memory.bytes -= consumerBytes(consumer);
  }

  findPending(id: StreamId): PendingEntry | null {
    return this.pending.get(idToKey(id));
  }

  /** Makes an entry pending for this consumer, taking it from the one that had it, if any. */
  assign(id: StreamId, consumer: Consumer, deliveryTime: number, deliveryCount: Int64): PendingEntry {
    const key = idToKey(id);
    let entry = this.pending.get(key);
    if (entry === null) {
      entry = { id, consumer, deliveryTime, deliveryCount };
      this.pending.set(key, entry);
      this.memory.bytes += allocationSize(PENDING_ENTRY_BYTES);
    } else {
      entry.consumer.pending.delete(key);
      entry.consumer = consumer;
      entry.deliveryTime = deliveryTime;
      entry.deliveryCount = deliveryCount;
    }
    consumer.pending.set(key, entry);
    return entry;
  }

  /** Returns the entry that was pending under this ID, if any. */
  forget(id: StreamId): PendingEntry | null {
    const key = idToKey(id);
    const entry = this.pending.delete(key);
    if (entry === null) return null;
    entry.consumer.pending.delete(key);
    this.memory.bytes -= allocationSize(PENDING_ENTRY_BYTES);
    return entry;
  }

  /** Takes the group off the memory count. It must not be used again. */
  release(): void {
    for (const consumer of this.consumers.items()) this.deleteConsumer(consumer);
    this.pending.release();
    this.consumers.release();
    this.memory.bytes -= allocationSize(GROUP_BYTES);
  }
}

function consumerBytes({ name }: Consumer): number {
  return allocationSize(CONSUMER_BYTES) + sdsBytes(name.length);
}
