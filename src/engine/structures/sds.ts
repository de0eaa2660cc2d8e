import { type Bytes, bytesFromArray, writeBytes } from '../base/bytes';
import { allocationSize } from '../base/memory';

const MAX_PREALLOCATION = 1024 * 1024;
const TERMINATOR_BYTES = 1;

/** The header holds the length and the capacity, each in the narrowest integer that fits, and a type byte. */
function headerBytes(capacity: number): number {
  if (capacity < 2 ** 8) return 3;
  return capacity < 2 ** 16 ? 5 : 9;
}

/** What Redis allocates for a string of this length that has never grown. */
export function sdsBytes(length: number): number {
  return allocationSize(firstHeaderBytes(length) + length + TERMINATOR_BYTES);
}

/** Under 32 bytes the length fits into the type byte, and no capacity is kept. */
export function firstHeaderBytes(length: number): number {
  return length > 0 && length < 32 ? 1 : headerBytes(length);
}

/** A simple dynamic string: bytes that are edited in place, with spare capacity so that appends are cheap. */
export class Sds {
  /** Its length is the capacity. Everything from `length` on is zero. */
  array: Uint8Array;
  length: number;
  headerBytes: number;
  allocatedBytes: number;

  /** `content` is the first bytes; the rest, up to `length`, is zeros. */
  constructor(content: Bytes, length = content.length) {
    this.headerBytes = firstHeaderBytes(length);
    this.allocatedBytes = sdsBytes(length);
    this.array = new Uint8Array(length > 0 && length < 32 ? length : usableCapacity(length));
    this.length = length;
    writeBytes(this.array, 0, content);
  }

  /** Takes over a raw string that was stored whole. */
  static trimmed(content: Bytes): Sds {
    const sds = new Sds(content);
    sds.array = sds.array.subarray(0, trimmedCapacity(content.length));
    return sds;
  }

  /** Lengthens the string with zeros. */
  growTo(length: number): void {
    if (length <= this.length) return;
    this.reserve(length);
    this.length = length;
  }

  /** Makes room for this length, doubling the capacity up to 1 MiB and adding 1 MiB beyond. */
  reserve(length: number): void {
    if (length > this.array.length) {
      const wanted = length + Math.min(length, MAX_PREALLOCATION);
      const grown = new Uint8Array(usableCapacity(wanted));
      grown.set(this.array);
      this.array = grown;
      this.headerBytes = headerBytes(wanted);
      this.allocatedBytes = allocationSize(headerBytes(wanted) + wanted + TERMINATOR_BYTES);
    }
  }

  write(offset: number, bytes: Bytes): void {
    this.growTo(offset + bytes.length);
    writeBytes(this.array, offset, bytes);
  }

  slice(start = 0, end = this.length): Bytes {
    return bytesFromArray(this.array, start, end);
  }
}

/** A string that was stored whole gives up spare capacity of over a tenth (`trimStringObjectIfNeeded`). */
export function trimmedCapacity(length: number): number {
  const capacity = usableCapacity(length);
  return capacity - length > length / 10 ? length : capacity;
}

/** The allocator rounds up, and the slack counts as capacity as far as the header can express it. */
function usableCapacity(wanted: number): number {
  const header = headerBytes(wanted);
  const usable = allocationSize(header + wanted + TERMINATOR_BYTES) - header - TERMINATOR_BYTES;
  const bitsPerField = ((header - 1) / 2) * 8;
  return Math.min(usable, 2 ** bitsPerField - 1);
}
