import type { Bytes } from '../base/bytes';
import { allocationSize, POINTER_BYTES } from '../base/memory';

/** In C: three pointers, to the key, the value and the next entry. */
export const ENTRY_BYTES = 3 * POINTER_BYTES;

export interface DictEntry<Value> {
  readonly key: Bytes;
  /** Redis hashes a key again whenever it moves; keeping the hash changes nothing but speed. */
  readonly hash: number;
  value: Value;
  next: DictEntry<Value> | null;
}

/** One array of buckets, each the head of a chain. Its size is 0 or a power of two. */
export class DictTable<Value> {
  readonly buckets: (DictEntry<Value> | null)[];
  readonly mask: number;
  used = 0;

  constructor(readonly size: number) {
    this.buckets = new Array<DictEntry<Value> | null>(size).fill(null);
    this.mask = size - 1;
  }

  get bytes(): number {
    return this.size === 0 ? 0 : allocationSize(this.size * POINTER_BYTES);
  }

  find(key: Bytes, hash: number): DictEntry<Value> | null {
    let entry = this.buckets[hash & this.mask];
    while (entry !== null && (entry.hash !== hash || entry.key !== key)) entry = entry.next;
    return entry;
  }

  /** An entry goes to the head of its chain: no walk is needed, and new keys are often read soon. */
  link(entry: DictEntry<Value>): void {
    const index = entry.hash & this.mask;
    entry.next = this.buckets[index];
    this.buckets[index] = entry;
    this.used++;
  }

  unlink(key: Bytes, hash: number): DictEntry<Value> | null {
    const index = hash & this.mask;
    let previous: DictEntry<Value> | null = null;
    for (let entry = this.buckets[index]; entry !== null; entry = entry.next) {
      if (entry.hash === hash && entry.key === key) {
        if (previous === null) this.buckets[index] = entry.next;
        else previous.next = entry.next;
        this.used--;
        return entry;
      }
      previous = entry;
    }
    return null;
  }

  /** Appends the entries of one bucket to `entries`, head first. */
  collect(index: number, entries: DictEntry<Value>[] = []): DictEntry<Value>[] {
    for (let entry = this.buckets[index]; entry !== null; entry = entry.next) entries.push(entry);
    return entries;
  }
}
