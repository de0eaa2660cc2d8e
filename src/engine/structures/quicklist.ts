import type { Bytes } from '../base/bytes';
import { parseInt64 } from '../base/integers';
import { COST } from '../base/work';
import type { QuicklistStep } from '../frames/quicklist';
import { Listpack, NONE } from './listpack';
import { QuicklistChain } from './quicklist-chain';
import { QuicklistNode } from './quicklist-node';
import type { Runtime } from './runtime';

export type ListEnd = 'left' | 'right';

interface Place {
  node: QuicklistNode;
  offset: number;
  skippedNodes: number;
  fromHead: boolean;
}

/** A limit on elements never lets a node grow past this. */
const SAFE_NODE_BYTES = 8192;
/** What Redis reckons an entry to need besides its text, and what it reckons a merge to save. */
const ENTRY_OVERHEAD = 8;
const MERGE_SAVING = 11;
const MAX_FILL = 2 ** 15 - 1;

/**
 * A linked list of listpacks. A node for every element would spend more on pointers than on data, and one
 * listpack for all would move the whole list on every change; nodes of a few kilobytes avoid both.
 */
export class Quicklist extends QuicklistChain {
  /** `list-max-listpack-size`: elements in a node or, from -1 to -5, a size from 4 to 64 KB. */
  readonly fill: number;

  constructor(
    private readonly runtime: Runtime,
    fill: number,
    compressDepth: number,
  ) {
    super(compressDepth);
    this.fill = Math.min(Math.max(fill, -5), MAX_FILL);
  }

  get maxNodeBytes(): number {
    return this.fill < 0 ? 2048 << -this.fill : SAFE_NODE_BYTES;
  }

  push(end: ListEnd, element: Bytes): void {
    const node = end === 'left' ? this.head : this.tail;
    const hasRoom = this.hasRoom(node, element);
    if (hasRoom) this.addAtEnd(node, end, element);
    else this.link(this.nodeFor(element), end === 'left' ? null : node);
    if (this.runtime.probe) this.tell(this.indexOf(end), { what: 'push', end, element, isNewNode: !hasRoom });
  }

  /** The list must not be empty. */
  pop(end: ListEnd): Bytes {
    const node = (end === 'left' ? this.head : this.tail)!;
    const listpack = this.beginEdit(node);
    const at = end === 'left' ? listpack.first() : listpack.last();
    const element = listpack.get(at);
    listpack.delete(at);
    this.endEdit(node);
    if (this.runtime.probe) {
      this.tell(this.indexOf(end), { what: 'pop', end, element, freedNodes: node.length === 0 ? 1 : 0 });
    }
    return element;
  }

  /** `count` elements from `index` on, towards the tail or, in reverse, the head. They must exist. */
  slice(index: number, count: number, reverse = false): Bytes[] {
    const elements: Bytes[] = [];
    if (count === 0) return elements;
    const start = this.locate(index);
    this.walk(start, reverse, (listpack, at) => elements.push(listpack.get(at)) < count);
    const { skippedNodes, fromHead } = start;
    this.tell(index, { what: 'read', count, reverse, skippedNodes, fromHead });
    return elements;
  }

  /** Gives the index of each element equal to `wanted`, among the first `limit` seen, until `found` says false. */
  search(wanted: Bytes, reverse: boolean, limit: number, found: (index: number) => boolean): void {
    const integer = parseInt64(wanted);
    let seen = 0;
    this.walk(this.locate(reverse ? this.length - 1 : 0), reverse, (listpack, at) => {
      const index = reverse ? this.length - 1 - seen : seen;
      return (!listpack.equals(at, wanted, integer) || found(index)) && ++seen < limit;
    });
    this.runtime.work.nanos += seen * COST.compareElement;
  }

  /** A node may outgrow its limit this way, as in Redis. */
  replace(index: number, element: Bytes): void {
    const { node, offset } = this.locate(index);
    if (node.isPlain || this.isLarge(element)) {
      this.insert(index, 'right', element);
      this.deleteRange(index, 1);
      return;
    }
    const listpack = this.beginEdit(node);
    listpack.replace(listpack.seek(offset), element);
    this.endEdit(node);
    this.tell(index, { what: 'replace', element });
  }

  /** Inserts on one side of the element at `index` (`_quicklistInsert`). */
  insert(index: number, side: ListEnd, element: Bytes): void {
    const { node, offset } = this.locate(index);
    const gap = side === 'left' ? offset : offset + 1;
    const neighbour = side === 'left' ? node.previous : node.next;
    const isAtEdge = gap === 0 || gap === node.length;
    const newIndex = index - offset + gap;

    if (this.hasRoom(node, element)) {
      const listpack = this.beginEdit(node);
      listpack.insertBefore(listpack.seek(gap), element);
      this.endEdit(node);
      this.tell(newIndex, { what: 'insert', element, into: 'node' });
    } else if (isAtEdge && this.hasRoom(neighbour, element)) {
      this.addAtEnd(neighbour, side === 'left' ? 'right' : 'left', element);
      this.tell(newIndex, { what: 'insert', element, into: 'neighbour' });
    } else if (isAtEdge) {
      this.link(this.nodeFor(element), side === 'left' ? neighbour : node);
      this.tell(newIndex, { what: 'insert', element, into: 'new-node' });
    } else {
      this.splitAndInsert(node, gap, side, element, newIndex);
    }
  }

  /** Deletions never merge nodes; a node goes only when it is empty. */
  deleteRange(index: number, count: number): void {
    if (count === 0) return;
    const { nodeCount } = this;
    let { node, offset } = this.locate(index);
    for (let left = count; left > 0; offset = 0) {
      const { next } = node;
      const doomed = Math.min(left, node.length - offset);
      if (doomed === node.length) {
        this.unlink(node);
      } else {
        const listpack = this.beginEdit(node);
        listpack.delete(listpack.seek(offset), doomed);
        this.endEdit(node);
      }
      left -= doomed;
      node = next!;
    }
    this.tell(index, { what: 'delete', count, freedNodes: nodeCount - this.nodeCount });
  }

  /** Deletes up to `limit` elements equal to `unwanted`, and returns how many. */
  deleteEqual(unwanted: Bytes, reverse: boolean, limit: number): number {
    const integer = parseInt64(unwanted);
    const { nodeCount } = this;
    let deleted = 0;
    for (let node = reverse ? this.tail : this.head; node !== null && deleted < limit;) {
      const following = reverse ? node.previous : node.next;
      this.runtime.work.nanos += node.length * COST.compareElement;
      if (node.read().find(unwanted) !== NONE) {
        const listpack = this.beginEdit(node);
        for (let at = reverse ? listpack.last() : listpack.first(); at !== NONE && deleted < limit;) {
          const ahead = reverse ? listpack.previous(at) : listpack.next(at);
          const isMatch = listpack.equals(at, unwanted, integer);
          const afterGap = isMatch ? listpack.delete(at) : ahead;
          at = reverse ? ahead : afterGap;
          if (isMatch) deleted++;
        }
        this.endEdit(node);
      }
      node = following;
    }
    if (deleted > 0) {
      const freedNodes = nodeCount - this.nodeCount;
      this.tell(this.indexOf(reverse ? 'right' : 'left'), { what: 'delete', count: deleted, freedNodes });
    }
    return deleted;
  }

  copy(): Quicklist {
    const copy = new Quicklist(this.runtime, this.fill, this.compressDepth);
    for (let node = this.head; node !== null; node = node.next) {
      copy.link(new QuicklistNode(node.read().clone(), node.isPlain), copy.tail);
    }
    return copy;
  }

  /** Each node knows its length, so the search skips whole nodes, from the nearer end. */
  locate(index: number): Place {
    const fromHead = index < this.length / 2;
    let node = (fromHead ? this.head : this.tail)!;
    let steps = fromHead ? index : this.length - 1 - index;
    let skippedNodes = 0;
    for (; steps >= node.length; skippedNodes++) {
      steps -= node.length;
      node = (fromHead ? node.next : node.previous)!;
      this.runtime.work.nanos += COST.compareElement;
    }
    return { node, offset: fromHead ? steps : node.length - 1 - steps, skippedNodes, fromHead };
  }

  private indexOf(end: ListEnd): number {
    return end === 'left' ? 0 : this.length - 1;
  }

  private tell(index: number, step: QuicklistStep): void {
    this.runtime.probe?.report('value', this, { kind: 'quicklist', index, ...step });
  }

  private walk(start: Place, reverse: boolean, visit: (listpack: Listpack, at: number) => boolean): void {
    let { offset } = start;
    for (
      let node: QuicklistNode | null = start.node;
      node !== null;
      node = reverse ? node.previous : node.next
    ) {
      const listpack = node.read();
      for (
        let at = listpack.seek(offset);
        at !== NONE;
        at = reverse ? listpack.previous(at) : listpack.next(at)
      ) {
        if (!visit(listpack, at)) return;
      }
      offset = reverse ? -1 : 0;
    }
  }

  /** The element goes with the half that is split off. Then neighbours that now fit together are merged. */
  private splitAndInsert(
    node: QuicklistNode,
    gap: number,
    side: ListEnd,
    element: Bytes,
    index: number,
  ): void {
    const kept = this.beginEdit(node);
    const splitOff = kept.clone();
    const [front, back] = side === 'left' ? [splitOff, kept] : [kept, splitOff];
    front.delete(front.seek(gap), Infinity);
    back.delete(back.first(), gap);
    this.endEdit(node);

    const added = new QuicklistNode(splitOff);
    this.link(added, side === 'left' ? node.previous : node);
    this.tell(index, { what: 'split', element, serials: [node.serial, added.serial] });
    if (this.isLarge(element)) {
      this.link(this.nodeFor(element), side === 'left' ? added : node);
      this.tell(index, { what: 'insert', element, into: 'new-node' });
      return;
    }
    this.addAtEnd(added, side === 'left' ? 'right' : 'left', element);
    this.tell(index, { what: 'insert', element, into: 'half' });

    this.mergeWithNext(node.previous?.previous ?? null, index);
    this.mergeWithNext(node.next, index);
    const { previous } = node;
    this.mergeWithNext(this.mergeWithNext(previous, index) ? previous : node, index);
  }

  private mergeWithNext(node: QuicklistNode | null, index: number): boolean {
    const next = node?.next ?? null;
    if (node === null || next === null || node.isPlain || next.isPlain) return false;
    if (!this.fits(node.byteLength + next.byteLength - MERGE_SAVING, node.length + next.length)) return false;
    const listpack = this.beginEdit(node);
    for (const element of next.read().toArray()) listpack.append(element);
    this.endEdit(node);
    this.unlink(next);
    this.tell(index, { what: 'merge', serials: [node.serial] });
    return true;
  }

  private addAtEnd(node: QuicklistNode, end: ListEnd, element: Bytes): void {
    const listpack = this.beginEdit(node);
    if (end === 'left') listpack.prepend(element);
    else listpack.append(element);
    this.endEdit(node);
  }

  private nodeFor(element: Bytes): QuicklistNode {
    const listpack = new Listpack();
    listpack.append(element);
    return new QuicklistNode(listpack, this.isLarge(element));
  }

  private hasRoom(node: QuicklistNode | null, element: Bytes): node is QuicklistNode {
    if (node === null || node.isPlain || this.isLarge(element)) return false;
    return this.fits(node.byteLength + element.length + ENTRY_OVERHEAD, node.length + 1);
  }

  private fits(byteLength: number, length: number): boolean {
    return byteLength <= this.maxNodeBytes && (this.fill < 0 || length <= this.fill);
  }

  private isLarge(element: Bytes): boolean {
    return element.length >= this.runtime.plainNodeThreshold;
  }
}
