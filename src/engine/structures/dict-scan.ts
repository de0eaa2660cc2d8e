import { incrementReversed } from '../base/reversed-bits';
import { COST } from '../base/work';
import type { Place } from '../frames/dict';
import type { Dict } from './dict';
import type { DictEntry } from './dict-table';

/**
 * One step of SCAN (`dictScan`): appends the entries under `cursor` and returns the next cursor, or 0.
 *
 * When a table doubles, bucket 01 splits into 001 and 101, which are neighbours in reversed-bit order. So the
 * buckets before a cursor hold the same keys at every table size, and a resize between two calls can never
 * move a key behind the cursor. A shrink can merge a visited bucket with a pending one, which repeats keys.
 */
export function scanStep<Value>(dict: Dict<Value>, cursor: number, entries: DictEntry<Value>[]): number {
  const { table, target } = dict;
  const firstNew = entries.length;
  const places: Place[] | null = dict.isWatched ? [] : null;
  let next = 0;

  if (dict.size > 0) {
    const shrinking = target !== null && target.size < table.size;
    const small = shrinking ? target : table;
    small.collect(cursor & small.mask, entries);
    places?.push({ table: shrinking ? 1 : 0, bucket: cursor & small.mask });

    if (target === null) {
      next = incrementReversed(cursor, table.mask);
    } else {
      // The same keys may be in any bucket of the larger table that ends in the same bits.
      const large = shrinking ? table : target;
      const extraBits = large.mask ^ small.mask;
      next = cursor;
      do {
        large.collect(next & large.mask, entries);
        places?.push({ table: shrinking ? 0 : 1, bucket: next & large.mask });
        next = incrementReversed(next, large.mask);
      } while ((next & extraBits) !== 0);
    }
  }

  dict.runtime.work.nanos += COST.visitEmptyBucket + (entries.length - firstNew) * COST.visitEntry;
  if (places !== null) {
    const keys = entries.slice(firstNew).map((entry) => entry.key);
    dict.runtime.probe?.scanned(dict, { cursor, next, places, keys });
  }
  return next;
}
