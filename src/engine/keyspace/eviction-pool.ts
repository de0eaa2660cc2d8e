import type { Candidate } from '../frames/eviction';

const POOL_SIZE = 16;

export interface PoolEntry extends Candidate {
  /** The higher, the better a victim. It is not updated if the key is used after it was sampled. */
  score: number;
}

/**
 * The best victims seen in any sample so far, best last. It outlives each eviction, so a good candidate is
 * not forgotten just because an even better one was in the same sample. A key can be in it twice.
 */
export class EvictionPool {
  readonly entries: PoolEntry[] = [];

  /** Returns whether the candidate was let in. In a full pool it pushes out the worst. */
  offer(candidate: PoolEntry): boolean {
    const { entries } = this;
    let place = 0;
    while (place < entries.length && entries[place].score < candidate.score) place++;
    if (place === 0 && entries.length === POOL_SIZE) return false;
    entries.splice(place, 0, candidate);
    if (entries.length > POOL_SIZE) entries.shift();
    return true;
  }
}
