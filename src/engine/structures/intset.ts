import type { Int64 } from '../base/integers';
import { readInteger, readUint32, writeInteger } from './little-endian';
import { INITIAL_CAPACITY, withCapacity } from './spare-capacity';

export type IntsetWidth = 2 | 4 | 8;

const COUNT_OFFSET = 4;
const HEADER_SIZE = 8;

/**
 * A sorted array of integers, which is how Redis keeps a small set whose members are all integers:
 *
 *     | width (4) | count (4) | member | member | ... |
 *
 * Every member takes the same width, so the nth is found by multiplying, and a lookup is a binary search.
 * One member too large for that width widens them all, and deleting it does not narrow them again.
 */
export class Intset {
  private bytes: Uint8Array = new Uint8Array(INITIAL_CAPACITY);
  private memberWidth: IntsetWidth = 2;
  private count = 0;

  /** An intset holding a copy of these bytes, or null if they are damaged, out of order or hold no member. */
  static fromBytes(array: Uint8Array): Intset | null {
    if (array.length <= HEADER_SIZE) return null;
    const width = readUint32(array, 0);
    const count = readUint32(array, COUNT_OFFSET);
    if (width !== 2 && width !== 4 && width !== 8) return null;
    if (HEADER_SIZE + count * width !== array.length) return null;

    const intset = Intset.holding(new Uint8Array(array), width, count);
    for (let index = 1; index < count; index++) {
      if (intset.at(index - 1) >= intset.at(index)) return null;
    }
    return intset;
  }

  private static holding(bytes: Uint8Array, width: IntsetWidth, count: number): Intset {
    const intset = new Intset();
    intset.bytes = bytes;
    intset.memberWidth = width;
    intset.count = count;
    return intset;
  }

  get length(): number {
    return this.count;
  }

  /** The bytes that each member takes. Redis calls this the intset's encoding. */
  get width(): IntsetWidth {
    return this.memberWidth;
  }

  get byteLength(): number {
    return this.offsetOf(this.count);
  }

  /** The member with this index, counting from the smallest. */
  at(index: number): Int64 {
    return readInteger(this.bytes, this.offsetOf(index), this.memberWidth);
  }

  has(value: Int64): boolean {
    return this.search(value) >= 0;
  }

  /** Returns whether the value was new. */
  add(value: Int64): boolean {
    const found = this.search(value);
    if (found >= 0) return false;
    const width = widthFor(value);
    if (width > this.memberWidth) this.upgrade(width);

    const offset = this.offsetOf(~found);
    this.bytes = withCapacity(this.bytes, this.byteLength + this.memberWidth);
    this.bytes.copyWithin(offset + this.memberWidth, offset, this.byteLength);
    writeInteger(this.bytes, offset, this.memberWidth, value);
    this.count++;
    return true;
  }

  /** Returns whether the value was there. */
  delete(value: Int64): boolean {
    const index = this.search(value);
    if (index < 0) return false;
    this.bytes.copyWithin(this.offsetOf(index), this.offsetOf(index + 1), this.byteLength);
    this.count--;
    return true;
  }

  clone(): Intset {
    return Intset.holding(this.toBytes(), this.memberWidth, this.count);
  }

  /** A copy of the bytes, as Redis holds them in memory and writes them to an RDB file. */
  toBytes(): Uint8Array {
    const copy = this.bytes.slice(0, this.byteLength);
    writeInteger(copy, 0, 4, this.memberWidth);
    writeInteger(copy, COUNT_OFFSET, 4, this.count);
    return copy;
  }

  private offsetOf(index: number): number {
    return HEADER_SIZE + index * this.memberWidth;
  }

  /** The value's index. If it is absent, `~index` of the place where it belongs, which is negative. */
  private search(value: Int64): number {
    let low = 0;
    let high = this.count - 1;
    while (low <= high) {
      const middle = (low + high) >>> 1;
      const member = this.at(middle);
      if (member === value) return middle;
      if (member < value) low = middle + 1;
      else high = middle - 1;
    }
    return ~low;
  }

  /** Widens every member in place. Going from the last to the first, none is overwritten before it is read. */
  private upgrade(width: IntsetWidth): void {
    this.bytes = withCapacity(this.bytes, HEADER_SIZE + this.count * width);
    for (let index = this.count - 1; index >= 0; index--) {
      writeInteger(this.bytes, HEADER_SIZE + index * width, width, this.at(index));
    }
    this.memberWidth = width;
  }
}

function widthFor(value: Int64): IntsetWidth {
  if (value >= -(2 ** 15) && value < 2 ** 15) return 2;
  return value >= -(2 ** 31) && value < 2 ** 31 ? 4 : 8;
}
