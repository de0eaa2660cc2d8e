import type { Bytes } from '../base/bytes';
import type { Dict } from './dict';
import type { DictEntry } from './dict-table';

/**
 * Brings the entries of several lookups into the processor's cache. One lookup in a large table waits for memory
 * four or five times in a row; done side by side, one link at a time, those waits overlap. Only speed changes.
 */
export class DictPrefetch<Value> {
  readonly keys: Bytes[] = [];
  readonly hashes: number[] = [];
  /** After `run`, a likely guess at each lookup's entry. */
  readonly entries: (DictEntry<Value> | null)[] = [];
  /** What the reads add up to. Storing it keeps the compiler from leaving them out. */
  checksum = 0;
  private readonly dicts: (Dict<Value> | null)[] = [];

  /** Without a dict, that place is left out. */
  plan(place: number, dict: Dict<Value> | null, key: Bytes): void {
    this.dicts[place] = dict;
    this.keys[place] = key;
    this.hashes[place] = dict === null ? 0 : dict.runtime.hash(key);
  }

  isPlanned(place: number): boolean {
    return this.dicts[place] !== null;
  }

  run(count: number): void {
    const { dicts, hashes, entries } = this;
    let sum = 0;
    for (let place = 0; place < count; place++) {
      const table = dicts[place]?.table;
      entries[place] =
        table === undefined || table.size === 0 ? null : table.buckets[hashes[place] & table.mask];
    }
    for (let link = 0; link < 2; link++) {
      for (let place = 0; place < count; place++) sum ^= entries[place]?.hash ?? 0;
      for (let place = 0; place < count; place++) {
        const entry = entries[place];
        if (entry !== null && entry.hash !== hashes[place]) entries[place] = entry.next;
      }
    }
    for (let place = 0; place < count; place++) sum ^= entries[place]?.key.length ?? 0;
    this.checksum = sum;
  }

  /** Lets go of data that may be deleted by now. */
  forget(count: number): void {
    for (let place = 0; place < count; place++) {
      this.dicts[place] = this.entries[place] = null;
      this.keys[place] = '';
    }
  }
}
