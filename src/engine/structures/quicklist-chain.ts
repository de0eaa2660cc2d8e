import { allocationSize } from '../base/memory';
import type { Listpack } from './listpack';
import { NODE_BYTES, type QuicklistNode } from './quicklist-node';

export const QUICKLIST_BYTES = 40;

/**
 * The doubly linked nodes of a quicklist, and their totals. Lists are mostly used at their ends, so with a
 * `compressDepth` all but that many nodes at each end are kept compressed.
 */
export class QuicklistChain {
  head: QuicklistNode | null = null;
  tail: QuicklistNode | null = null;
  nodeCount = 0;
  length = 0;
  bytes = allocationSize(QUICKLIST_BYTES);
  private nodesLinked = 0;

  constructor(readonly compressDepth: number) {}

  /** Links `node` in after `previous`, or at the head if that is null. */
  link(node: QuicklistNode, previous: QuicklistNode | null): void {
    const next = previous === null ? this.head : previous.next;
    this.join(previous, node);
    this.join(node, next);
    this.count(node, 1);
    this.nodeCount++;
    node.serial = ++this.nodesLinked;
    this.settleCompression(node);
  }

  unlink(node: QuicklistNode): void {
    this.join(node.previous, node.next);
    this.count(node, -1);
    this.nodeCount--;
    this.settleCompression(null);
  }

  /** Opens a node's listpack for a change. `endEdit` must follow. */
  beginEdit(node: QuicklistNode): Listpack {
    this.count(node, -1);
    return node.decompress();
  }

  /** A node that is left empty is removed. */
  endEdit(node: QuicklistNode): void {
    node.measure();
    this.count(node, 1);
    if (node.length === 0) this.unlink(node);
    else this.settleCompression(node);
  }

  private join(left: QuicklistNode | null, right: QuicklistNode | null): void {
    if (left === null) this.head = right;
    else left.next = right;
    if (right === null) this.tail = left;
    else right.previous = left;
  }

  private count(node: QuicklistNode, sign: 1 | -1): void {
    this.length += sign * node.length;
    this.bytes += sign * (allocationSize(NODE_BYTES) + node.contentBytes);
  }

  /** Only the nodes at the two borders of the compressed middle, and the one just changed, can be wrong. */
  private settleCompression(changed: QuicklistNode | null): void {
    if (this.compressDepth === 0) return;
    let front = this.head;
    let back = this.tail;
    let isInMiddle = changed !== null;
    for (let depth = 0; depth < this.compressDepth && 2 * depth < this.nodeCount; depth++) {
      this.setCompressed(front!, false);
      this.setCompressed(back!, false);
      if (changed === front || changed === back) isInMiddle = false;
      front = front!.next;
      back = back!.previous;
    }
    if (this.nodeCount <= 2 * this.compressDepth) return;
    this.setCompressed(front!, true);
    this.setCompressed(back!, true);
    if (isInMiddle) this.setCompressed(changed!, true);
  }

  private setCompressed(node: QuicklistNode, compressed: boolean): void {
    if (node.isCompressed === compressed) return;
    this.bytes -= node.contentBytes;
    if (compressed) node.compress();
    else node.decompress();
    this.bytes += node.contentBytes;
  }
}
