import { reverseBits } from '../../../engine/base/reversed-bits';
import type { DictPicture } from '../../../engine/frames/dict';
import type { ScanPicture } from '../../../engine/frames/scan';

/** More buckets than any table here can have. */
const FINEST_TABLE = 2 ** 30;

/** How far through the visiting order a cursor or bucket lies, from 0 to 1. It is the same at every table size. */
export function shareBefore(cursor: number): number {
  return reverseBits(cursor, FINEST_TABLE) / FINEST_TABLE;
}

export function progressOf({ phase, cursor }: ScanPicture): number {
  return phase === 'finished' ? 1 : shareBefore(cursor);
}

export function sizesOf({ tables }: DictPicture): { smallest: number; largest: number } {
  const sizes = tables.map((table) => table.size);
  return { smallest: Math.min(...sizes), largest: Math.max(...sizes) };
}

/** Whether the cursor points into the middle of a bucket, as it can only after a shrink. */
export function splitsBucket(cursor: number, size: number): boolean {
  return cursor >= size;
}
