import type { Bytes } from '../../base/bytes';
import type { Int64 } from '../../base/integers';
import { sizeFor } from '../../structures/dict-sizing';
import type { Value } from '../../values/value';

/** What may come with a value, in a file or as RESTORE's options. */
export interface KeyTraits {
  deadline: Int64 | null;
  idleSeconds: number | null;
  frequency: number | null;
}

export function noTraits(): KeyTraits {
  return { deadline: null, idleSeconds: null, frequency: null };
}

/** A false count for a database wastes no more room than this. */
const MOST_RESERVED = 2 ** 20;

/**
 * One database of a file, in the file's order. Plain columns load a million keys twice as fast as a `Map`.
 * Past `size` they have holes, which `forEach` skips.
 */
export class SavedKeys {
  names: Bytes[] = [];
  hashes: number[] = [];
  values: Value[] = [];
  /** Null for a key that has none. */
  traits: (KeyTraits | null)[] = [];
  size = 0;
  deadlineCount = 0;

  /** Columns that grow key by key are copied over and over. Only the first call, before any key, counts. */
  reserve(count: number): void {
    if (this.names.length > 0) return;
    const length = Math.min(count, MOST_RESERVED);
    this.names = new Array<Bytes>(length);
    this.hashes = new Array<number>(length);
    this.values = new Array<Value>(length);
    this.traits = new Array<KeyTraits | null>(length);
  }

  add(name: Bytes, hash: number, value: Value, traits: KeyTraits | null): void {
    const index = this.size++;
    this.names[index] = name;
    this.hashes[index] = hash;
    this.values[index] = value;
    this.traits[index] = traits;
    if (traits !== null && traits.deadline !== null) this.deadlineCount++;
  }

  /** A chained hash table of positions, which start at 1 so that 0 ends a chain. */
  hasDuplicate(): boolean {
    const { names, hashes, size } = this;
    const heads = new Int32Array(sizeFor(size));
    const next = new Int32Array(size);
    for (let index = 0; index < size; index++) {
      const bucket = hashes[index] & (heads.length - 1);
      for (let other = heads[bucket] - 1; other >= 0; other = next[other] - 1) {
        if (hashes[other] === hashes[index] && names[other] === names[index]) return true;
      }
      next[index] = heads[bucket];
      heads[bucket] = index + 1;
    }
    return false;
  }
}
