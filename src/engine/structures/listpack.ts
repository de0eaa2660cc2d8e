import type { Bytes } from '../base/bytes';
import { type Int64, parseInt64 } from '../base/integers';
import {
  END,
  entryEquals,
  entrySizeAt,
  entrySizeBefore,
  entrySizeFor,
  isSoundEntry,
  type ListpackValue,
  readEntry,
  writeEntry,
} from './listpack-entry';
import { readUint32, writeInteger } from './little-endian';
import { INITIAL_CAPACITY, withCapacity } from './spare-capacity';

export type { ListpackValue };

/** The position of no entry: past either end, or not found. */
export const NONE = -1;

const COUNT_OFFSET = 4;
const HEADER_SIZE = 6;
const EMPTY_SIZE = HEADER_SIZE + 1;

/** The header's count has 16 bits. This value means "too many to say: walk the entries". */
const COUNT_UNKNOWN = 0xffff;

export interface ListpackObserver {
  /** At this position, `removed` entries have just given way to `added` ones. */
  edited(at: number, removed: number, added: number): void;
}

/**
 * A list of strings and integers in one run of bytes, which is how Redis keeps a small hash or sorted set:
 *
 *     | total bytes (4) | count (2) | entry | entry | ... | 0xff |
 *
 * There are no pointers, so an entry costs as little as two bytes. The price is that a search walks the
 * entries and a change moves all that follow it, which is why Redis gives up the listpack as a value grows.
 *
 * An entry records only its own size. In the ziplist, which it replaced, each entry recorded the size of the
 * one before, so a single insert could make every later entry grow in turn.
 *
 * A position is an entry's byte offset. A change moves the positions after it, and no others.
 */
export class Listpack {
  observer: ListpackObserver | null = null;
  private bytes: Uint8Array = new Uint8Array(INITIAL_CAPACITY);
  private size = EMPTY_SIZE;
  private count = 0;

  constructor() {
    this.bytes[HEADER_SIZE] = END;
    this.writeHeader();
  }

  /** A listpack holding a copy of these bytes, or null if any part of them is damaged. */
  static fromBytes(array: Uint8Array): Listpack | null {
    const end = array.length - 1;
    if (array.length < EMPTY_SIZE || readUint32(array, 0) !== array.length || array[end] !== END) return null;
    let count = 0;
    for (let at = HEADER_SIZE; at < end; at += entrySizeAt(array, at)) {
      if (!isSoundEntry(array, at, end)) return null;
      count++;
    }
    const statedCount = array[COUNT_OFFSET] | (array[COUNT_OFFSET + 1] << 8);
    if (statedCount !== count && statedCount !== COUNT_UNKNOWN) return null;
    return Listpack.holding(new Uint8Array(array), count);
  }

  private static holding(bytes: Uint8Array, count: number): Listpack {
    const listpack = new Listpack();
    listpack.bytes = bytes;
    listpack.size = bytes.length;
    listpack.count = count;
    return listpack;
  }

  get length(): number {
    return this.count;
  }

  get byteLength(): number {
    return this.size;
  }

  first(): number {
    return this.entryOrNone(HEADER_SIZE);
  }

  last(): number {
    return this.previous(this.size - 1);
  }

  next(at: number): number {
    return this.entryOrNone(at + entrySizeAt(this.bytes, at));
  }

  /** The entry `count` places on. It may go as far as the end, but no further. */
  skip(from: number, count: number): number {
    const { bytes } = this;
    let at = from;
    for (let left = count; left > 0; left--) at += entrySizeAt(bytes, at);
    return this.entryOrNone(at);
  }

  previous(at: number): number {
    return at === HEADER_SIZE ? NONE : at - entrySizeBefore(this.bytes, at);
  }

  /** The position of the entry with this index, where -1 is the last. It walks from the nearer end. */
  seek(index: number): number {
    const fromStart = index < 0 ? index + this.count : index;
    if (fromStart < 0 || fromStart >= this.count) return NONE;
    if (fromStart <= this.count / 2) {
      let at = HEADER_SIZE;
      for (let steps = fromStart; steps > 0; steps--) at += entrySizeAt(this.bytes, at);
      return at;
    }
    let at = this.size - 1;
    for (let steps = this.count - fromStart; steps > 0; steps--) at -= entrySizeBefore(this.bytes, at);
    return at;
  }

  get(at: number): Bytes {
    const value = readEntry(this.bytes, at);
    return typeof value === 'string' ? value : String(value);
  }

  /** The entry as it is stored: an integer is not turned back into text. */
  getValue(at: number): ListpackValue {
    return readEntry(this.bytes, at);
  }

  /** `integer` is `value` parsed, which a search does once. */
  equals(at: number, value: Bytes, integer: Int64 | null): boolean {
    return entryEquals(this.bytes, at, value, integer);
  }

  /** The first entry equal to `value`. A hash passes a `skip` of 1 to compare its fields but not its values. */
  find(value: Bytes, skip = 0): number {
    const bytes = this.bytes;
    const integer = parseInt64(value);
    let toSkip = 0;
    for (let at = HEADER_SIZE; bytes[at] !== END; at += entrySizeAt(bytes, at)) {
      if (toSkip > 0) toSkip--;
      else if (entryEquals(bytes, at, value, integer)) return at;
      else toSkip = skip;
    }
    return NONE;
  }

  append(value: ListpackValue): void {
    this.insertBefore(NONE, value);
  }

  prepend(value: ListpackValue): void {
    this.insertBefore(HEADER_SIZE, value);
  }

  /** Returns the new entry's position. Inserting before NONE appends. */
  insertBefore(at: number, value: ListpackValue): number {
    const position = at === NONE ? this.size - 1 : at;
    this.count++;
    this.overwrite(position, 0, value);
    this.observer?.edited(position, 0, 1);
    return position;
  }

  replace(at: number, value: ListpackValue): void {
    this.overwrite(at, entrySizeAt(this.bytes, at), value);
    this.observer?.edited(at, 1, 1);
  }

  /** Deletes up to `count` entries from `at` on. Returns the position of the entry that followed them. */
  delete(at: number, count = 1): number {
    const countBefore = this.count;
    let end = at;
    for (let left = count; left > 0 && this.bytes[end] !== END; left--) {
      end += entrySizeAt(this.bytes, end);
      this.count--;
    }
    this.resizeGap(at, end - at, 0);
    this.observer?.edited(at, countBefore - this.count, 0);
    return this.entryOrNone(at);
  }

  toArray(): Bytes[] {
    const values: Bytes[] = [];
    for (let at = this.first(); at !== NONE; at = this.next(at)) values.push(this.get(at));
    return values;
  }

  clone(): Listpack {
    return Listpack.holding(this.toBytes(), this.count);
  }

  /** A copy of the bytes, as Redis holds them in memory and writes them to an RDB file. */
  toBytes(): Uint8Array {
    return this.bytes.slice(0, this.size);
  }

  private entryOrNone(at: number): number {
    return this.bytes[at] === END ? NONE : at;
  }

  /** Puts an entry in place of `oldSize` bytes. "1000" is stored as a number: two bytes in place of five. */
  private overwrite(at: number, oldSize: number, value: ListpackValue): void {
    const stored = typeof value === 'string' ? (parseInt64(value) ?? value) : value;
    this.resizeGap(at, oldSize, entrySizeFor(stored));
    writeEntry(this.bytes, at, stored);
  }

  /** Moves everything after the `oldSize` bytes at `at`, so that they become `newSize` bytes. */
  private resizeGap(at: number, oldSize: number, newSize: number): void {
    const tail = at + oldSize;
    const grownSize = this.size + newSize - oldSize;
    this.bytes = withCapacity(this.bytes, grownSize);
    if (tail === this.size - 1) this.bytes[grownSize - 1] = END;
    else if (newSize !== oldSize) this.bytes.copyWithin(at + newSize, tail, this.size);
    this.size = grownSize;
    this.writeHeader();
  }

  private writeHeader(): void {
    writeInteger(this.bytes, 0, 4, this.size);
    writeInteger(this.bytes, COUNT_OFFSET, 2, Math.min(this.count, COUNT_UNKNOWN));
  }
}
