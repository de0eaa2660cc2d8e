import type { Bytes } from '../base/bytes';
import type { ZiplistStep } from '../frames/ziplist';
import { writeInteger } from './little-endian';
import {
  decodeEntry,
  encodeBody,
  encodePrevlen,
  prevlenBytesFor,
  WIDE_PREVLEN_BYTES,
  type ZiplistEntry,
} from './ziplist-entry';

export const ZIPLIST_HEADER_BYTES = 10;
const TAIL_OFFSET = 4;
const COUNT_OFFSET = 8;
const COUNT_UNKNOWN = 0xffff;
const END = 0xff;

/**
 * What Redis used up to 6.2 wherever it now has a listpack. No value of ours is stored in one.
 *
 *     | zlbytes (4) | zltail (4) | zllen (2) | entry | entry | ... | 0xff |
 *
 * To be walked backwards, each entry begins with the size of the one before it, in one byte or in five. So a
 * change to one entry can lengthen the next, and that can lengthen the next: the cascading update.
 *
 * It mends one entry at a time, so that every step can be watched. Redis 6.2 counts them first and moves them
 * in one pass, which ends in the same bytes.
 */
export class Ziplist {
  /** Hears of each step, as soon as the bytes show it. */
  onStep: ((step: ZiplistStep) => void) | null = null;
  /** Read these two, but change them only through the methods. */
  bytes = new Uint8Array(ZIPLIST_HEADER_BYTES + 1).fill(END);
  entries: ZiplistEntry[] = [];

  constructor(texts: Bytes[] = []) {
    this.splice(ZIPLIST_HEADER_BYTES, 0);
    for (const text of texts) this.insert(this.entries.length, text);
  }

  insert(index: number, text: Bytes): void {
    const prevlen = encodePrevlen(this.sizeBefore(index));
    this.splice(this.offsetOf(index), 0, prevlen, encodeBody(text));
    const { size } = this.entries[index];
    this.onStep?.({ what: 'insert', index, text, size });
    // An insert must not make the ziplist shorter, so a tiny entry leaves a wide prevlen after it as it is.
    this.mendFrom(index + 1, size >= WIDE_PREVLEN_BYTES - 1);
  }

  delete(index: number, count: number): void {
    const start = this.offsetOf(index);
    this.splice(start, this.offsetOf(index + count) - start);
    this.onStep?.({ what: 'delete', index, count });
    this.mendFrom(index, true);
  }

  /** A new value of the same size is written in place. */
  replace(index: number, text: Bytes): void {
    const { offset, size, prevlenBytes } = this.entries[index];
    const body = encodeBody(text);
    if (prevlenBytes + body.length === size) {
      this.splice(offset + prevlenBytes, body.length, body);
      this.onStep?.({ what: 'overwrite', index, text });
    } else {
      this.delete(index, 1);
      this.insert(index, text);
    }
  }

  /** Corrects each prevlen from `first` on, until one is right. Only the first may become narrower. */
  private mendFrom(first: number, mayNarrow: boolean): void {
    for (let index = first; index < this.entries.length; index++) {
      const { offset, prevlen: was, prevlenBytes: oldWidth } = this.entries[index];
      const prevlen = this.sizeBefore(index);
      const narrowest = mayNarrow && index === first ? 1 : oldWidth;
      const width = Math.max(prevlenBytesFor(prevlen), narrowest);
      if (prevlen === was && width === oldWidth) return;
      this.splice(offset, oldWidth, encodePrevlen(prevlen, width));
      const { size } = this.entries[index];
      this.onStep?.({ what: 'mend', index, was, prevlen, width, growth: width - oldWidth, size });
    }
  }

  private sizeBefore(index: number): number {
    return index === 0 ? 0 : this.entries[index - 1].size;
  }

  private offsetOf(index: number): number {
    return index < this.entries.length ? this.entries[index].offset : this.bytes.length - 1;
  }

  /** Puts `parts` in place of `removed` bytes, and reads the entries afresh. */
  private splice(at: number, removed: number, ...parts: Uint8Array[]): void {
    const pieces = [this.bytes.subarray(0, at), ...parts, this.bytes.subarray(at + removed)];
    const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let filled = 0;
    for (const piece of pieces) {
      bytes.set(piece, filled);
      filled += piece.length;
    }
    const entries = this.entries.filter(({ offset, size }) => offset + size <= at);
    const last = entries.at(-1);
    for (let offset = last ? last.offset + last.size : ZIPLIST_HEADER_BYTES; bytes[offset] !== END;) {
      entries.push(decodeEntry(bytes, offset));
      offset += entries.at(-1)!.size;
    }
    writeInteger(bytes, 0, 4, bytes.length);
    writeInteger(bytes, TAIL_OFFSET, 4, entries.at(-1)?.offset ?? ZIPLIST_HEADER_BYTES);
    writeInteger(bytes, COUNT_OFFSET, 2, Math.min(entries.length, COUNT_UNKNOWN));
    this.bytes = bytes;
    this.entries = entries;
  }
}
