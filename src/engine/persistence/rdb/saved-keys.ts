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

/** One database of a file, in the file's order. Plain columns load a million keys twice as fast as a `Map`. */
export class SavedKeys {
  readonly names: Bytes[] = [];
  readonly hashes: number[] = [];
  readonly values: Value[] = [];
  /** Null for a key that has none. */
  readonly traits: (KeyTraits | null)[] = [];
  deadlineCount = 0;

  get size(): number {
    return this.names.length;
  }

  add(name: Bytes, hash: number, value: Value, traits: KeyTraits | null): void {
    this.names.push(name);
    this.hashes.push(hash);
    this.values.push(value);
    this.traits.push(traits);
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
