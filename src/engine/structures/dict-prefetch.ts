import type { Bytes } from '../base/bytes';
import type { Dict } from './dict';
import type { DictEntry } from './dict-table';

/** A search of a dict that is expected soon. */
export class ComingLookup<Value> {
  readonly hash: number;
  /** After `prefetchEntries`, a likely guess at what it will find. */
  entry: DictEntry<Value> | null = null;

  constructor(
    readonly dict: Dict<Value>,
    readonly key: Bytes,
  ) {
    this.hash = dict.runtime.hash(key);
  }
}

/**
 * Brings the entries of several lookups into the processor's cache. One lookup in a large table waits for memory
 * four or five times in a row; done side by side, one link at a time, those waits overlap. Only speed changes.
 *
 * Returns what the reads add up to. Storing that keeps the compiler from leaving them out.
 */
export function prefetchEntries<Value>(lookups: readonly ComingLookup<Value>[]): number {
  let sum = 0;
  for (const lookup of lookups) {
    const { table } = lookup.dict;
    if (table.size > 0) lookup.entry = table.buckets[lookup.hash & table.mask];
  }
  for (let link = 0; link < 2; link++) {
    for (const { entry } of lookups) if (entry !== null) sum ^= entry.hash;
    for (const lookup of lookups) {
      const { entry } = lookup;
      if (entry !== null && entry.hash !== lookup.hash) lookup.entry = entry.next;
    }
  }
  for (const { entry } of lookups) if (entry !== null) sum ^= entry.key.length;
  return sum;
}
