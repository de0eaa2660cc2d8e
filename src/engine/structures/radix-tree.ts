import type { Bytes } from '../base/bytes';
import { allocationSize, ByteCounter, POINTER_BYTES } from '../base/memory';

const TREE_BYTES = allocationSize(24);
const NODE_HEADER_BYTES = 4;

/**
 * A node has one of three shapes:
 *
 * - a **run**: several bytes (or one) that all keys below share, leading to a single child;
 * - a **fork**: one byte for each child, in ascending order;
 * - a **leaf**: no bytes and no children.
 *
 * A node's key is the path that leads *to* it. Its own bytes belong to the keys further down.
 */
export class RadixNode<Item> {
  item: Item | null = null;

  constructor(
    public bytes: Bytes = '',
    public children: RadixNode<Item>[] = [],
  ) {}

  get isRun(): boolean {
    return this.children.length === 1;
  }

  /** In C: a header, the bytes, padding, a pointer for each child, and one more if it holds an item. */
  get allocatedBytes(): number {
    const padded = Math.ceil((NODE_HEADER_BYTES + this.bytes.length) / POINTER_BYTES) * POINTER_BYTES;
    return allocationSize(padded + (this.children.length + (this.item === null ? 0 : 1)) * POINTER_BYTES);
  }
}

/**
 * A sorted map that spells each key out along a path, as Redis's `rax` does. Keys that begin alike share the
 * beginning of their path, and a stretch without a choice is compressed into one node:
 *
 *     "ca" ─ [r t] ─┬─ r ─ "go" ─ ●     cargo
 *                   └─ t ─ ●            cat
 *
 * A lookup costs the length of the key, however many keys there are, and nothing is ever rebalanced. That suits
 * stream IDs: they are timestamps, so neighbours share most of their bytes.
 */
export class RadixTree<Item extends object> {
  readonly root = new RadixNode<Item>();
  size = 0;
  nodeCount = 0;
  private bytes = 0;

  constructor(private readonly memory = new ByteCounter()) {
    this.charge(TREE_BYTES);
    this.count(this.root, 1);
  }

  get(key: Bytes): Item | null {
    let node: RadixNode<Item> | undefined = this.root;
    for (let depth = 0; depth < key.length;) {
      const step = node.isRun ? node.bytes.length : 1;
      node = childToward(node, key, depth);
      if (node === undefined) return null;
      depth += step;
    }
    return node.item;
  }

  set(key: Bytes, item: Item): void {
    let node = this.root;
    let depth = 0;
    while (depth < key.length) {
      if (node.isRun) {
        const shared = sharedLength(node.bytes, key, depth);
        // The key leaves the run, or ends, part of the way along: the run is cut there.
        if (shared < node.bytes.length) this.cutRun(node, Math.max(shared, 1));
        if (shared > 0) {
          depth += shared;
          node = node.children[0];
          continue;
        }
      }
      const isLeaf = node.children.length === 0;
      const bytes = isLeaf ? key.slice(depth) : key[depth];
      node = childToward(node, key, depth) ?? this.addChild(node, bytes);
      depth += bytes.length;
    }
    if (node.item === null) this.size++;
    this.setItem(node, item);
  }

  /** Returns the item that the key had. */
  delete(key: Bytes): Item | null {
    const path: RadixNode<Item>[] = [];
    let node: RadixNode<Item> | undefined = this.root;
    for (let depth = 0; depth < key.length;) {
      path.push(node);
      const step = node.isRun ? node.bytes.length : 1;
      node = childToward(node, key, depth);
      if (node === undefined) return null;
      depth += step;
    }
    const { item } = node;
    if (item === null) return null;
    this.setItem(node, null);
    this.size--;

    // Nodes that led only to this key go with it.
    while (node.item === null && node.children.length === 0 && path.length > 0) {
      const parent = path.pop()!;
      this.removeChild(parent, node);
      node = parent;
    }
    // A fork that is down to one child is no longer a choice, so it joins the runs below and above it.
    this.absorbChild(node);
    if (path.length > 0) this.absorbChild(path[path.length - 1]);
    return item;
  }

  first(): Item | null {
    let node = this.root;
    while (node.item === null && node.children.length > 0) node = node.children[0];
    return node.item;
  }

  last(): Item | null {
    let node = this.root;
    while (node.children.length > 0) node = node.children[node.children.length - 1];
    return node.item;
  }

  /** The item of the greatest key that is not above `key`. */
  floor(key: Bytes): Item | null {
    return this.nearest(key, true);
  }

  /** The item of the least key that is not below `key`. */
  ceiling(key: Bytes): Item | null {
    return this.nearest(key, false);
  }

  /**
   * Visits items in key order until `visit` returns false: those from `from` upwards or, in `reverse`, from
   * `from` downwards. Null starts at the end of the tree. The tree must not change meanwhile.
   */
  walk(from: Bytes | null, reverse: boolean, visit: (item: Item) => unknown): void {
    const direction = reverse ? -1 : 1;
    const path = [this.root];
    /** For each node of the path, the child that comes next. */
    const turns = [reverse ? this.root.children.length - 1 : 0];
    const includesLast = from === null || seek(path, turns, from, reverse);
    if (!reverse && includesLast) {
      const { item } = path[path.length - 1];
      if (item !== null && visit(item) === false) return;
    }

    // A key sorts before the longer keys that begin with it, so its item comes before its children's.
    while (path.length > 0) {
      const top = path.length - 1;
      const { children } = path[top];
      const turn = turns[top];
      let item: Item | null;
      if (turn >= 0 && turn < children.length) {
        const child = children[turn];
        turns[top] += direction;
        path.push(child);
        turns.push(reverse ? child.children.length - 1 : 0);
        item = reverse ? null : child.item;
      } else {
        turns.pop();
        const finished = path.pop()!;
        item = reverse ? finished.item : null;
      }
      if (item !== null && visit(item) === false) return;
    }
  }

  /** In key order. */
  items(limit = Infinity): Item[] {
    const items: Item[] = [];
    this.walk(null, false, (item) => items.push(item) < limit);
    return items;
  }

  /** Takes the whole tree off the memory count. It must not be used again. */
  release(): void {
    this.charge(-this.bytes);
  }

  private nearest(key: Bytes, reverse: boolean): Item | null {
    let found: Item | null = null;
    this.walk(key, reverse, (item) => {
      found = item;
      return false;
    });
    return found;
  }

  /** Leaves the first `length` bytes in this node and moves the rest into a new one below it. */
  private cutRun(node: RadixNode<Item>, length: number): void {
    if (length === node.bytes.length) return;
    const rest = new RadixNode(node.bytes.slice(length), node.children);
    this.count(rest, 1);
    this.reshape(node, node.bytes.slice(0, length), [rest]);
  }

  private addChild(node: RadixNode<Item>, bytes: Bytes): RadixNode<Item> {
    const child = new RadixNode<Item>();
    const index = countBytesBelow(node.bytes, bytes.charCodeAt(0));
    this.count(child, 1);
    this.count(node, -1);
    node.bytes = node.bytes.slice(0, index) + bytes + node.bytes.slice(index);
    if (index === 0) node.children = [child, ...node.children];
    else if (index === node.children.length) node.children.push(child);
    else node.children.splice(index, 0, child);
    this.count(node, 1);
    return child;
  }

  private removeChild(node: RadixNode<Item>, child: RadixNode<Item>): void {
    const index = node.children.indexOf(child);
    this.count(child, -1);
    this.count(node, -1);
    node.bytes = node.isRun ? '' : node.bytes.slice(0, index) + node.bytes.slice(index + 1);
    node.children.splice(index, 1);
    this.count(node, 1);
  }

  private absorbChild(node: RadixNode<Item>): void {
    if (!node.isRun) return;
    const [child] = node.children;
    if (!child.isRun || child.item !== null) return;
    this.count(child, -1);
    this.reshape(node, node.bytes + child.bytes, child.children);
  }

  private reshape(node: RadixNode<Item>, bytes: Bytes, children: RadixNode<Item>[]): void {
    this.count(node, -1);
    node.bytes = bytes;
    node.children = children;
    this.count(node, 1);
  }

  private setItem(node: RadixNode<Item>, item: Item | null): void {
    this.count(node, -1);
    node.item = item;
    this.count(node, 1);
  }

  /** Puts a node on the books, or takes it off. */
  private count(node: RadixNode<Item>, sign: 1 | -1): void {
    this.nodeCount += sign;
    this.charge(sign * node.allocatedBytes);
  }

  private charge(bytes: number): void {
    this.bytes += bytes;
    this.memory.bytes += bytes;
  }
}

/** The child that `key` leads to from a node at this depth. */
function childToward<Item>(node: RadixNode<Item>, key: Bytes, depth: number): RadixNode<Item> | undefined {
  const { bytes, children } = node;
  if (node.isRun) return sharedLength(bytes, key, depth) === bytes.length ? children[0] : undefined;
  const byte = key.charCodeAt(depth);
  const index = countBytesBelow(bytes, byte);
  return index < bytes.length && bytes.charCodeAt(index) === byte ? children[index] : undefined;
}

/**
 * Follows `key` as far as the tree has it, extending `path` and setting each node's turn to the first child
 * that lies wholly beyond the key. Returns whether the path spells the whole key.
 */
function seek<Item>(path: RadixNode<Item>[], turns: number[], key: Bytes, reverse: boolean): boolean {
  for (let depth = 0; ;) {
    const top = path.length - 1;
    const node = path[top];
    if (depth === key.length) {
      turns[top] = reverse ? -1 : 0;
      return true;
    }
    const child = childToward(node, key, depth);
    const childrenBelow = node.isRun
      ? Number(child === undefined && node.bytes < key.slice(depth))
      : countBytesBelow(node.bytes, key.charCodeAt(depth));
    turns[top] = reverse ? childrenBelow - 1 : childrenBelow + Number(child !== undefined);
    if (child === undefined) return false;
    depth += node.isRun ? node.bytes.length : 1;
    path.push(child);
    turns.push(0);
  }
}

function sharedLength(run: Bytes, key: Bytes, depth: number): number {
  const most = Math.min(run.length, key.length - depth);
  let length = 0;
  while (length < most && run.charCodeAt(length) === key.charCodeAt(depth + length)) length++;
  return length;
}

function countBytesBelow(ascending: Bytes, byte: number): number {
  let count = 0;
  // A binary search that settles the answer one bit at a time, from the highest.
  for (let step = 1 << (31 - Math.clz32(ascending.length | 1)); step > 0; step >>= 1) {
    if (count + step <= ascending.length && ascending.charCodeAt(count + step - 1) < byte) count += step;
  }
  return count;
}
