import type { BucketPicture, DictEvent, DictPicture, TablePicture } from '../../frames/dict';
import type { Dict } from '../../structures/dict';
import type { DictTable } from '../../structures/dict-table';

const WHOLE_TABLE_LIMIT = 64;
const BUCKETS_AROUND_FOCUS = 16;
const ENTRIES_PER_BUCKET = 12;
const DENSITY_STRETCHES = 128;
const BUCKETS_SAMPLED_PER_STRETCH = 16;

/** `focus` holds hashes or bucket indexes: each table shows the buckets around where they fall in it. */
export function pictureDict(dict: Dict<unknown>, focus: readonly number[]): DictPicture {
  return {
    tables: dict.tables.filter((table) => table.size > 0).map((table) => pictureTable(table, focus)),
    rehashIndex: dict.rehashidx,
  };
}

export function focusOf(dict: Dict<unknown>, event: DictEvent | null): number[] {
  if (event !== null && 'entry' in event) return [event.entry.hash];
  if (event?.kind === 'move') return [event.bucket, ...event.moved.map((entry) => entry.hash)];
  return [Math.max(dict.rehashidx, 0)];
}

function pictureTable(table: DictTable<unknown>, focus: readonly number[]): TablePicture {
  const { size, used } = table;
  const isSmall = size <= WHOLE_TABLE_LIMIT;
  const indexes = isSmall ? range(0, size) : focus.flatMap((place) => windowAround(place & table.mask, size));
  const buckets = [...new Set(indexes)].sort((a, b) => a - b).map((index) => pictureBucket(table, index));
  return { size, used, buckets, density: isSmall ? [] : sampleDensity(table) };
}

function windowAround(index: number, size: number): number[] {
  const width = 2 * BUCKETS_AROUND_FOCUS;
  return range(Math.min(Math.max(index - BUCKETS_AROUND_FOCUS, 0), size - width), width);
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
