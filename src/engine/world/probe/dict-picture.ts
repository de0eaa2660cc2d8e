import type { BucketPicture, DictEvent, DictPicture, TablePicture } from '../../frames/dict';
import type { Dict } from '../../structures/dict';
import type { DictTable } from '../../structures/dict-table';

const WHOLE_TABLE_LIMIT = 64;
const WINDOW_LENGTH = 32;
const ENTRIES_PER_BUCKET = 12;
const DENSITY_STRETCHES = 128;
const BUCKETS_SAMPLED_PER_STRETCH = 16;

/** Picks the buckets worth showing from a table too large to show whole. */
type Window = (place: number, size: number) => number[];

/** `focus` holds hashes or bucket indexes: each table shows the buckets around where they fall in it. */
export function pictureDict(
  dict: Dict<unknown>,
  focus: number[],
  window: Window = windowAround,
): DictPicture {
  return {
    tables: dict.tables.filter((table) => table.size > 0).map((table) => pictureTable(table, focus, window)),
    rehashIndex: dict.rehashidx,
    focus,
  };
}

export function focusOf(dict: Dict<unknown>, event: DictEvent | null): number[] {
  if (event !== null && 'entry' in event) return [event.entry.hash];
  const { table, target } = dict;
  const bucket = event?.kind === 'move' ? event.bucket : Math.max(dict.rehashidx, 0);
  // When a table doubles, each bucket splits between its own index and the one a whole old table further on.
  if (target?.size === 2 * table.size) return [bucket, bucket + table.size];
  return event?.kind === 'move' ? event.moved.map((entry) => entry.hash) : [bucket];
}

/** The aligned run of buckets that holds `index`. It stays the same while the focus moves within it. */
export function windowAround(index: number): number[] {
  return range(index - (index % WINDOW_LENGTH), WINDOW_LENGTH);
}

function pictureTable(table: DictTable<unknown>, focus: number[], window: Window): TablePicture {
  const { size, used } = table;
  const isSmall = size <= WHOLE_TABLE_LIMIT;
  const indexes = isSmall ? range(0, size) : focus.flatMap((place) => window(place & table.mask, size));
  const buckets = [...new Set(indexes)].sort((a, b) => a - b).map((index) => pictureBucket(table, index));
  return { size, used, buckets, density: isSmall ? [] : sampleDensity(table) };
}

function range(start: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => start + offset);
}

function pictureBucket(table: DictTable<unknown>, index: number): BucketPicture {
  const chain = table.collect(index);
  const entries = chain.slice(0, ENTRIES_PER_BUCKET).map(({ key, hash }) => ({ key, hash }));
  return { index, entries, length: chain.length };
}

function sampleDensity(table: DictTable<unknown>): number[] {
  const stretch = table.size / DENSITY_STRETCHES;
  const sampled = Math.min(stretch, BUCKETS_SAMPLED_PER_STRETCH);
  return range(0, DENSITY_STRETCHES).map((number) => {
    let entries = 0;
    for (let offset = 0; offset < stretch; offset += stretch / sampled) {
      for (let entry = table.buckets[number * stretch + offset]; entry !== null; entry = entry.next)
        entries++;
    }
    return entries / sampled;
  });
}
