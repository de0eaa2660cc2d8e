import type { Bytes } from '../base/bytes';

/** What a policy goes by. Random policies and `noeviction` go by nothing, and are compared with LRU. */
export type Order = 'LRU' | 'LFU' | 'TTL';

export interface Candidate {
  db: number;
  key: Bytes;
  /** What the policy compares: idle milliseconds (LRU), the counter (LFU) or milliseconds to live (TTL). */
  measure: number;
  /** Which of those it is. The pool outlives a change of policy, so its entries may differ. */
  order: Order;
}

export interface RankedKey extends Candidate {
  /** Its place in the exact order; 0 is the key that the exact algorithm would evict next. */
  rank: number;
  /** What the exact order goes by: true idle milliseconds, true access count or milliseconds to live. */
  exact: number;
}

export interface EvictionPicture {
  policy: string;
  order: Order;
  sampleSize: number;
  usedBytes: number;
  /** The part of `usedBytes` that an empty server needs. */
  baselineBytes: number;
  /** 0 means no limit. */
  maxBytes: number;
  evictedTotal: number;
  /** How many keys all databases hold, and how many of them the policy may choose from. */
  keyCount: number;
  candidateCount: number;
  /** In exact order: every candidate when there are few; otherwise the first few and those in play. */
  keys: RankedKey[];
  /** Worst victim first, best last, each with the measure that it had when sampled. */
  pool: Candidate[];
}

export type EvictionEvent =
  | { kind: 'over-limit'; excessBytes: number }
  /** The picture shows the pool before the sample is offered to it. */
  | { kind: 'sample'; sample: Candidate[] }
  | { kind: 'pool'; sample: Candidate[]; admitted: Candidate[] }
  /** The victim is chosen. In the picture it has left the pool, but is still among the keys. */
  | { kind: 'evict'; victim: Candidate }
  | { kind: 'evicted'; victim: Candidate; freedBytes: number }
  /** Memory is over the limit and nothing can be evicted. */
  | { kind: 'stuck'; reason: 'noeviction' | 'no-candidates' }
  /**
   * Sums up several evictions. `agreed` of them are keys that the exact algorithm would also have taken;
   * `bands` splits all candidates into equal groups, from coldest to hottest. `usedWithinMs` is the time
   * between the oldest and the newest last use among the keys that are left.
   */
  | {
      kind: 'tally';
      evicted: number;
      agreed: number;
      usedWithinMs: number;
      bands: { evicted: number; kept: number }[];
    };
