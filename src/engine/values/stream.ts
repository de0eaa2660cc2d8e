import type { Bytes } from '../base/bytes';
import type { Int64 } from '../base/integers';
import { allocationSize, ByteCounter } from '../base/memory';
import { COST } from '../base/work';
import type { StreamStep } from '../frames/stream';
import { NONE } from '../structures/listpack';
import { RadixTree } from '../structures/radix-tree';
import { CONSUMER_BYTES, ConsumerGroup, GROUP_BYTES, PENDING_ENTRY_BYTES } from './stream-group';
import {
  compareIds,
  formatId,
  ID_BYTES,
  idToKey,
  MAX_ID,
  MIN_ID,
  type StreamId,
  unsignedSum,
} from './stream-id';
import { StreamNode } from './stream-node';
import { OBJECT_BYTES, Value, type ValueContext } from './value';

const STREAM_BYTES = 80;
/** A new node reserves this much, so that filling it does not reallocate at every entry. */
const MOST_RESERVED_BYTES = 4096;
const LARGEST_NODE_BYTES = 2 ** 30;
/** What MEMORY USAGE assumes for a node of a radix tree, whatever its size. */
const ESTIMATED_TREE_NODE_BYTES = 244;

/** An entry as it lies in its node. The position holds until the node changes. */
export interface EntryPlace {
  readonly id: StreamId;
  readonly node: StreamNode;
  readonly at: number;
}

/**
 * An append-only log. Entries are packed into nodes of about a hundred, and a radix tree finds a node by its
 * master ID, so a lookup is a short descent and then a scan of one listpack.
 */
export class StreamValue extends Value {
  static readonly type = 'stream';

  private readonly memory = new ByteCounter();
  /** By master ID. Change it through the methods below. */
  readonly nodes = new RadixTree<StreamNode>(this.memory);
  /** By name. Null until the first group is made. */
  groups: RadixTree<ConsumerGroup> | null = null;
  /** The last ID that was handed out. Deleting its entry does not lower it, so no ID is used twice. */
  lastId = MIN_ID;
  firstId = MIN_ID;
  /** The greatest ID that XDEL has removed. Trimming does not count. */
  maxDeletedId = MIN_ID;
  entriesAdded: Int64 = 0;
  private liveCount = 0;

  constructor(readonly context: ValueContext) {
    super();
  }

  get type(): 'stream' {
    return StreamValue.type;
  }

  get encoding(): 'stream' {
    return 'stream';
  }

  get length(): number {
    return this.liveCount;
  }

  get bytes(): number {
    return OBJECT_BYTES + allocationSize(STREAM_BYTES) + this.memory.bytes;
  }

  /** Redis takes the first group as typical of them all. */
  get freeEffort(): number {
    const { groups } = this;
    return this.nodes.nodeCount + (groups?.size ?? 0) * (1 + (groups?.first()?.pending.size ?? 0));
  }

  /** Tells the probe of a step. Null if there is no probe, so that `report?.(…)` then builds nothing. */
  get report(): ((step: StreamStep) => void) | null {
    const { probe } = this.context.runtime;
    return probe && ((step) => probe.report('value', this, { kind: 'stream', ...step }));
  }

  /** `id` must be above `lastId`. `pairs` alternates fields and values. */
  append(id: StreamId, pairs: readonly Bytes[]): void {
    const node = this.nodeWithRoom(id, pairs);
    this.memory.bytes -= node.allocatedBytes;
    node.append(id, pairs);
    this.memory.bytes += node.allocatedBytes;
    if (++this.liveCount === 1) this.firstId = id;
    this.entriesAdded = unsignedSum(this.entriesAdded, 1);
    this.lastId = id;
    this.report?.({ step: 'append', id: formatId(id) });
  }

  /** Visits the live entries from `start` to `end`, both included, until `visit` returns false. */
  scan(start: StreamId, end: StreamId, reverse: boolean, visit: (entry: EntryPlace) => unknown): void {
    const [from, to, direction] = reverse ? [end, start, -1] : [start, end, 1];
    const { work } = this.context.runtime;
    const scanNode = (node: StreamNode): boolean => {
      let at = reverse ? node.last() : node.first();
      for (; at !== NONE; at = reverse ? node.previous(at) : node.next(at)) {
        work.nanos += COST.streamEntryStep;
        if (node.isDeleted(at)) continue;
        const id = node.idAt(at);
        if (compareIds(id, from) === -direction) continue;
        if (compareIds(id, to) === direction || visit({ id, node, at }) === false) return false;
      }
      return true;
    };
    // An entry is in the last node whose master ID is not above its own.
    const firstNode = this.nodes.floor(idToKey(from));
    if (firstNode === null) this.nodes.walk(null, reverse, scanNode);
    else if (scanNode(firstNode))
      this.nodes.walk(idToKey(firstNode.masterId), reverse, (node) => node === firstNode || scanNode(node));
  }

  find(id: StreamId): EntryPlace | null {
    return this.firstBetween(id, id, false);
  }

  firstEntry(): EntryPlace | null {
    return this.firstBetween(MIN_ID, MAX_ID, false);
  }

  lastEntry(): EntryPlace | null {
    return this.firstBetween(MIN_ID, MAX_ID, true);
  }

  /** Returns whether there was such an entry. */
  delete(id: StreamId): boolean {
    const entry = this.find(id);
    if (entry === null) return false;
    const isLastOfNode = entry.node.liveCount === 1;
    if (isLastOfNode) {
      this.report?.({ step: 'free-node', id: formatId(id), cause: 'delete', count: 1 });
      this.removeNode(entry.node);
    } else {
      this.markDeleted(entry.node, [entry.at]);
    }
    if (compareIds(id, this.maxDeletedId) > 0) this.maxDeletedId = id;
    if (this.liveCount === 0 || compareIds(id, this.firstId) === 0) this.refreshFirstId();
    this.report?.({ step: isLastOfNode ? 'emptied' : 'tombstone', id: formatId(id) });
    return true;
  }

  /** Adds a whole node, and its live entries to the length. Returns false if its master ID is taken. */
  addNode(node: StreamNode): boolean {
    const key = idToKey(node.masterId);
    if (this.nodes.get(key) !== null) return false;
    this.nodes.set(key, node);
    this.memory.bytes += node.allocatedBytes;
    this.liveCount += node.liveCount;
    return true;
  }

  removeNode(node: StreamNode): void {
    this.nodes.delete(idToKey(node.masterId));
    this.memory.bytes -= node.allocatedBytes;
    this.liveCount -= node.liveCount;
    this.context.runtime.work.nanos += COST.freeElement;
  }

  markDeleted(node: StreamNode, positions: readonly number[]): void {
    this.memory.bytes -= node.allocatedBytes;
    node.markDeleted(positions);
    this.memory.bytes += node.allocatedBytes;
    this.liveCount -= positions.length;
  }

  refreshFirstId(): void {
    this.firstId = this.firstEntry()?.id ?? MIN_ID;
  }

  group(name: Bytes): ConsumerGroup | null {
    return this.groups?.get(name) ?? null;
  }

  /** By name. */
  allGroups(): ConsumerGroup[] {
    return this.groups?.items() ?? [];
  }

  /** Null if the name is taken. */
  addGroup(name: Bytes, lastId: StreamId, entriesRead: Int64): ConsumerGroup | null {
    if (this.group(name) !== null) return null;
    const group = new ConsumerGroup(this.memory, name, lastId, entriesRead);
    (this.groups ??= new RadixTree(this.memory)).set(name, group);
    return group;
  }

  deleteGroup(group: ConsumerGroup): void {
    this.groups?.delete(group.name);
    group.release();
  }

  estimateBytes(samples: number): number {
    const { nodes } = this;
    const sampled = nodes.items(samples);
    let listpackBytes = sampled.reduce((sum, node) => sum + node.allocatedBytes, 0);
    if (sampled.length < nodes.size)
      listpackBytes =
        Math.floor(listpackBytes / sampled.length) * (nodes.size - 1) + nodes.last()!.allocatedBytes;

    let bytes = OBJECT_BYTES + STREAM_BYTES + estimateTree(nodes) + listpackBytes;
    for (const { pending, consumers } of this.allGroups()) {
      bytes += GROUP_BYTES + estimateTree(pending) + pending.size * PENDING_ENTRY_BYTES;
      for (const consumer of consumers.items())
        bytes += CONSUMER_BYTES + consumer.name.length + estimateTree(consumer.pending);
    }
    return bytes;
  }

  copy(): StreamValue {
    const copy = new StreamValue(this.context);
    for (const node of this.nodes.items()) copy.addNode(node.clone());
    copy.lastId = this.lastId;
    copy.firstId = this.firstId;
    copy.maxDeletedId = this.maxDeletedId;
    copy.entriesAdded = this.entriesAdded;
    for (const group of this.allGroups()) {
      const groupCopy = copy.addGroup(group.name, group.lastId, group.entriesRead)!;
      for (const { name, seenTime, pending } of group.consumers.items()) {
        const consumer = groupCopy.addConsumer(name, seenTime)!;
        for (const entry of pending.items())
          groupCopy.assign(entry.id, consumer, entry.deliveryTime, entry.deliveryCount);
      }
    }
    return copy;
  }

  private firstBetween(start: StreamId, end: StreamId, reverse: boolean): EntryPlace | null {
    let found: EntryPlace | null = null;
    this.scan(start, end, reverse, (entry) => {
      found = entry;
      return false;
    });
    return found;
  }

  private nodeWithRoom(id: StreamId, pairs: readonly Bytes[]): StreamNode {
    const tail = this.nodes.last();
    const setting = tail && this.limitReached(tail, pairs);
    if (tail !== null) {
      if (setting === null) return tail;
      this.memory.bytes -= tail.allocatedBytes;
      tail.shrinkToFit();
      this.memory.bytes += tail.allocatedBytes;
    }
    // XSETID can wind an emptied stream back to the master ID of a node that holds only tombstones.
    const namesake = this.nodes.get(idToKey(id));
    if (namesake !== null) this.removeNode(namesake);

    const { settings } = this.context;
    const maxBytes = settings['stream-node-max-bytes'];
    const node = StreamNode.patternedOn(id, pairs, Math.min(maxBytes || Infinity, MOST_RESERVED_BYTES));
    this.addNode(node);
    this.report?.({ step: 'open-node', id: formatId(id), setting, limit: setting ? settings[setting] : 0 });
    return node;
  }

  /** Tombstones count towards both limits. A limit of 0 is none. */
  private limitReached(
    node: StreamNode,
    pairs: readonly Bytes[],
  ): 'stream-node-max-bytes' | 'stream-node-max-entries' | null {
    const { settings } = this.context;
    let bytes = node.listpack.byteLength;
    for (const element of pairs) bytes += element.length;
    if (bytes >= Math.min(settings['stream-node-max-bytes'] || Infinity, LARGEST_NODE_BYTES))
      return 'stream-node-max-bytes';
    const isFull = node.liveCount + node.deletedCount >= (settings['stream-node-max-entries'] || Infinity);
    return isFull ? 'stream-node-max-entries' : null;
  }
}

function estimateTree({ size, nodeCount }: RadixTree<object>): number {
  return size * ID_BYTES + nodeCount * ESTIMATED_TREE_NODE_BYTES;
}
