import type { Bytes } from '../base/bytes';
import type { Int64 } from '../base/integers';
import { allocationSize } from '../base/memory';
import { Listpack, NONE } from '../structures/listpack';
import { signedDifference, type StreamId, unsignedSum } from './stream-id';

const DELETED = 1;
const SAME_FIELDS = 2;

/** The flags and the two halves of the ID. */
const ENTRY_HEAD_ELEMENTS = 3;
/** The two counts, the number of fields and the closing zero. */
const MASTER_FIXED_ELEMENTS = 4;

/**
 * A run of neighbouring stream entries in one listpack. It opens with a master entry, which is no entry of
 * the stream, but a pattern taken from the first one:
 *
 *     | live count | deleted count | field count | field | field | ... | 0 |
 *
 * Each entry then stores only how it differs. Its ID is a difference from the master ID, and if its fields are
 * the master's, as in most streams, they are left out:
 *
 *     | flags | ms difference | seq difference | value | value | ... | element count |
 *     | flags | ms difference | seq difference | field count | field | value | ... | element count |
 *
 * The element count lets a reader step backwards. Deleting only sets a flag, so that no bytes move; the memory
 * comes back when the node's last entry goes.
 *
 * An entry's position is that of its flags in the listpack.
 */
export class StreamNode {
  /** What Redis has allocated for the listpack, which for the newest node includes room to grow. */
  allocatedBytes: number;

  private constructor(
    readonly masterId: StreamId,
    readonly listpack: Listpack,
    readonly masterFields: readonly Bytes[],
    public liveCount: number,
    public deletedCount: number,
  ) {
    this.allocatedBytes = allocationSize(listpack.byteLength);
  }

  /** A node with only a master entry. `pairs` alternates fields and values. */
  static patternedOn(id: StreamId, pairs: readonly Bytes[], reservedBytes: number): StreamNode {
    const fields = pairs.filter((_, index) => index % 2 === 0);
    const listpack = new Listpack();
    for (const element of [0, 0, fields.length, ...fields, 0]) listpack.append(element);
    const node = new StreamNode(id, listpack, fields, 0, 0);
    node.allocatedBytes = Math.max(node.allocatedBytes, allocationSize(reservedBytes));
    return node;
  }

  /** The node that this listpack spells, or null if its counts and entries do not add up. */
  static fromListpack(masterId: StreamId, listpack: Listpack): StreamNode | null {
    const elements: (Bytes | Int64)[] = [];
    for (let at = listpack.first(); at !== NONE; at = listpack.next(at)) elements.push(listpack.getValue(at));
    const [live, deleted, fieldCount] = elements;
    if (!isCount(live) || !isCount(deleted) || !isCount(fieldCount)) return null;
    let index = fieldCount + MASTER_FIXED_ELEMENTS;
    if (elements[index - 1] !== 0) return null;
    const fields = elements.slice(3, index - 1).map(String);

    let liveFound = 0;
    let deletedFound = 0;
    while (index < elements.length) {
      const [flags, ms, seq, ownFieldCount] = elements.slice(index, index + ENTRY_HEAD_ELEMENTS + 1);
      if (!isCount(flags) || typeof ms === 'string' || typeof seq === 'string') return null;
      let size = ENTRY_HEAD_ELEMENTS + fieldCount;
      if ((flags & SAME_FIELDS) === 0) {
        if (!isCount(ownFieldCount)) return null;
        size = ENTRY_HEAD_ELEMENTS + 1 + 2 * ownFieldCount;
      }
      if (elements[index + size] !== size) return null;
      index += size + 1;
      if (flags & DELETED) deletedFound++;
      else liveFound++;
    }
    if (liveFound !== live || deletedFound !== deleted) return null;
    return new StreamNode(masterId, listpack, fields, live, deleted);
  }

  first(): number {
    return this.listpack.skip(this.listpack.first(), this.masterFields.length + MASTER_FIXED_ELEMENTS);
  }

  last(): number {
    return this.entryEndingAt(this.listpack.last());
  }

  next(at: number): number {
    const { listpack } = this;
    if (this.hasSameFields(at)) return listpack.skip(at, ENTRY_HEAD_ELEMENTS + this.masterFields.length + 1);
    const body = listpack.skip(at, ENTRY_HEAD_ELEMENTS);
    return listpack.skip(body, 2 * this.countAt(body) + 2);
  }

  previous(at: number): number {
    return this.entryEndingAt(this.listpack.previous(at));
  }

  isDeleted(at: number): boolean {
    return (this.countAt(at) & DELETED) !== 0;
  }

  hasSameFields(at: number): boolean {
    return (this.countAt(at) & SAME_FIELDS) !== 0;
  }

  idAt(at: number): StreamId {
    const { listpack, masterId } = this;
    const msAt = listpack.next(at);
    return {
      ms: unsignedSum(masterId.ms, listpack.getValue(msAt) as Int64),
      seq: unsignedSum(masterId.seq, listpack.getValue(listpack.next(msAt)) as Int64),
    };
  }

  /** Fields and values, alternating. */
  pairsAt(at: number): Bytes[] {
    const { listpack } = this;
    const pairs: Bytes[] = [];
    let position = this.listpack.skip(at, ENTRY_HEAD_ELEMENTS);
    if (this.hasSameFields(at)) {
      for (const field of this.masterFields) {
        pairs.push(field, listpack.get(position));
        position = listpack.next(position);
      }
    } else {
      for (let left = 2 * this.countAt(position); left > 0; left--) {
        position = listpack.next(position);
        pairs.push(listpack.get(position));
      }
    }
    return pairs;
  }

  append(id: StreamId, pairs: readonly Bytes[]): void {
    const { listpack, masterId, masterFields } = this;
    const isSame =
      pairs.length === 2 * masterFields.length &&
      masterFields.every((field, index) => field === pairs[2 * index]);
    const lengthBefore = listpack.length;
    listpack.append(isSame ? SAME_FIELDS : 0);
    listpack.append(signedDifference(id.ms, masterId.ms));
    listpack.append(signedDifference(id.seq, masterId.seq));
    if (!isSame) listpack.append(pairs.length / 2);
    const step = isSame ? 2 : 1;
    for (let index = step - 1; index < pairs.length; index += step) listpack.append(pairs[index]);
    listpack.append(listpack.length - lengthBefore);
    this.writeCount(listpack.first(), ++this.liveCount);
  }

  /** Leaves a tombstone in place of each of these live entries. Positions may move afterwards. */
  markDeleted(positions: readonly number[]): void {
    const { listpack } = this;
    // From the back, as only a hand-made listpack spells its flags in more bytes than they are rewritten in.
    for (const at of [...positions].reverse()) listpack.replace(at, this.countAt(at) | DELETED);
    this.liveCount -= positions.length;
    this.deletedCount += positions.length;
    this.writeCount(listpack.first(), this.liveCount);
    this.writeCount(listpack.next(listpack.first()), this.deletedCount);
  }

  shrinkToFit(): void {
    this.allocatedBytes = allocationSize(this.listpack.byteLength);
  }

  clone(): StreamNode {
    const { masterId, masterFields, liveCount, deletedCount } = this;
    return new StreamNode(masterId, this.listpack.clone(), masterFields, liveCount, deletedCount);
  }

  /** Redis reallocates a listpack that outgrows its room, and also one that has become shorter. */
  private writeCount(at: number, count: number): void {
    const { listpack } = this;
    const sizeBefore = listpack.byteLength;
    listpack.replace(at, count);
    if (listpack.byteLength < sizeBefore || listpack.byteLength > this.allocatedBytes) this.shrinkToFit();
  }

  /** The master entry ends in a zero, which no entry's element count is. */
  private entryEndingAt(countPosition: number): number {
    let at = countPosition;
    const count = this.countAt(at);
    for (let left = count; left > 0; left--) at = this.listpack.previous(at);
    return count === 0 ? NONE : at;
  }

  private countAt(at: number): number {
    return this.listpack.getValue(at) as number;
  }
}

function isCount(element: unknown): element is number {
  return typeof element === 'number' && element >= 0;
}
