import type { Bytes } from '../base/bytes';
import { Boundary } from '../structures/boundary';
import type { Runtime } from '../structures/runtime';
import { sdsBytes } from '../structures/sds';
import { nodeBytes, Skiplist, SKIPLIST_BYTES } from '../structures/skiplist';
import { MAX_LEVELS, NO_NODE, type SkiplistNode } from '../structures/skiplist-nodes';
import { ElementTable } from './element-table';
import type { ElementVisitor, ZsetRange, ZsetStore } from './zset-store';

/** In C: a pointer to each of the two structures. */
const ZSET_BYTES = 16;

/** A large sorted set. The skiplist keeps the order; the dict finds a member's node in constant time. */
export class SkiplistZset implements ZsetStore {
  readonly table: ElementTable<SkiplistNode>;
  readonly list: Skiplist;

  constructor(runtime: Runtime, expectedSize = 0) {
    this.table = new ElementTable(runtime, expectedSize);
    this.list = new Skiplist(runtime, this.table.memory, null);
  }

  get length(): number {
    return this.list.length;
  }

  get bytes(): number {
    return ZSET_BYTES + this.table.memory.bytes;
  }

  score(member: Bytes): number | null {
    const entry = this.table.dict.find(member);
    return entry === null ? null : this.list.nodes.score(entry.value);
  }

  rank(member: Bytes): number | null {
    const entry = this.table.dict.find(member);
    return entry === null ? null : this.list.rankOf(entry.value) - 1;
  }

  insert(member: Bytes, score: number): void {
    this.table.add(member, this.list.insert(score, member));
  }

  rescore(member: Bytes, score: number): void {
    // The caller has looked the member up already, and that was this update's one rehash step.
    const entry = this.table.dict.peek(member)!;
    entry.value = this.list.updateScore(entry.value, score);
  }

  delete(member: Bytes): boolean {
    const deleted = this.deleteWithoutShrinking(member);
    if (deleted) this.table.dict.shrinkIfSparse();
    return deleted;
  }

  deleteWithoutShrinking(member: Bytes): boolean {
    const entry = this.table.delete(member);
    if (entry !== null) this.list.delete(entry.value);
    return entry !== null;
  }

  overlaps({ min, max }: ZsetRange): boolean {
    const { list, length } = this;
    return length > 0 && this.precedes(list.first, 1, max) && !this.precedes(list.tail, length, min);
  }

  /** The difference of two ranks, however many elements lie between them. */
  count(range: ZsetRange): number {
    if (!this.overlaps(range)) return 0;
    const before = this.list.countBefore(range.min, 'range-start');
    return Math.max(this.list.countBefore(range.max, 'range-end') - before, 0);
  }

  walk(start: Boundary, reverse: boolean, visit: ElementVisitor): void {
    const node = this.list.lastBefore(start, reverse ? 'range-end' : 'range-start');
    this.walkFrom(reverse ? node : this.list.nodes.forward(node, 0), reverse, visit);
  }

  walkFromIndex(index: number, reverse: boolean, visit: ElementVisitor): void {
    const { list } = this;
    // Starting from either end needs no search.
    if (!reverse && index === 0) this.walkFrom(list.first, false, visit);
    else if (reverse && index === list.length - 1) this.walkFrom(list.tail, true, visit);
    else this.walkFrom(list.lastBefore(Boundary.afterFirst(index + 1), 'by-rank'), reverse, visit);
  }

  deleteRange({ min, max }: ZsetRange): number {
    const { nodes, length } = this.list;
    this.list.deleteFrom(min, (node, rank) => {
      if (!this.precedes(node, rank, max)) return false;
      this.table.delete(nodes.member(node));
      return true;
    });
    this.table.dict.shrinkIfSparse();
    return length - this.length;
  }

  estimateBytes(samples: number): number {
    const { nodes } = this.list;
    let sampledBytes = 0;
    let sampled = 0;
    for (let node = this.list.first; node !== NO_NODE && sampled < samples; node = nodes.forward(node, 0)) {
      sampledBytes += sdsBytes(nodes.member(node).length) + nodeBytes(nodes.height(node));
      sampled++;
    }
    return this.table.estimateBytes(
      sampledBytes,
      sampled,
      ZSET_BYTES + SKIPLIST_BYTES + nodeBytes(MAX_LEVELS),
    );
  }

  copy(): SkiplistZset {
    const copy = new SkiplistZset(this.table.dict.runtime, this.length);
    // Going backwards, each element belongs at the very front, where a search ends at once.
    this.walkFrom(this.list.tail, true, (member, score) => copy.insert(member, score));
    return copy;
  }

  private precedes(node: SkiplistNode, rank: number, boundary: Boundary): boolean {
    return boundary.isAfter(this.list.nodes.score(node), this.list.nodes.member(node), rank);
  }

  private walkFrom(start: SkiplistNode, reverse: boolean, visit: ElementVisitor): void {
    const { nodes } = this.list;
    for (let node = start; node !== NO_NODE; node = reverse ? nodes.backward(node) : nodes.forward(node, 0)) {
      if (visit(nodes.member(node), nodes.score(node)) === false) return;
    }
  }
}
