import type { Bytes } from '../base/bytes';

export interface Deadline {
  key: Bytes;
  /** Unix time in milliseconds. The key is dead once the time is strictly later. */
  at: number;
}

export interface ExpiryPicture {
  now: number;
  /** Keys in the database, and how many of them have a deadline. */
  keyCount: number;
  deadlineCount: number;
  /** Every deadline when there are few; otherwise an even sample of the expires dict. */
  deadlines: Deadline[];
  /** The size of the expires dict, and the bucket at which the next active round starts. */
  bucketCount: number;
  cursor: number;
  expiredTotal: number;
  /** False after DEBUG SET-ACTIVE-EXPIRE 0, and while DEBUG PAUSE-CRON holds cron. */
  expiresActively: boolean;
}

export type CycleKind = 'slow' | 'fast';

export type ExpiryEvent =
  | ({ kind: 'set' } & Deadline)
  | { kind: 'persist'; key: Bytes }
  /** A lookup met a dead key. The picture is from just before its deletion. */
  | ({ kind: 'lazy' } & Deadline)
  /** One round of an active cycle. The picture is from just after its deletions. */
  | {
      kind: 'round';
      cycle: CycleKind;
      round: number;
      firstBucket: number;
      bucketsWalked: number;
      sample: (Deadline & { expired: boolean })[];
      /** Another round follows while the expired share of the sample is above this percentage. */
      stalePercentLimit: number;
      next: 'repeat' | 'done' | 'out-of-time';
      usedMicros: number;
      budgetMicros: number;
    }
  /** The end of a cycle that deleted something. */
  | {
      kind: 'cycle';
      cycle: CycleKind;
      rounds: number;
      sampled: number;
      expired: number;
      outOfTime: boolean;
      usedMicros: number;
      budgetMicros: number;
    };
