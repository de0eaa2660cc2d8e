import type { Bytes } from '../base/bytes';
import type { DictPicture, Place } from './dict';

/** The options of a call. */
export interface ScanOptions {
  count: number;
  pattern: Bytes | null;
  type: string | null;
}

/** One call. `returned` is what the filters left of `collected`. */
export interface ScanCall extends ScanOptions {
  cursor: number;
  steps: number;
  collected: number;
  returned: number;
}

export interface ScanPicture {
  /** A large table shows the buckets that are next to the focus in visiting order. */
  dict: DictPicture;
  /** The cursor that the next step starts from. Buckets before it in reversed-bit order are done. */
  cursor: number;
  /** Whether the iteration has yet to start, is under way, or has come back to cursor 0. */
  phase: 'idle' | 'running' | 'finished';
  /** The type of the value that the dict belongs to, or null for the keyspace. */
  valueType: string | null;
  /** The latest call to have replied. */
  call: ScanCall | null;
  /** Those of the pictured keys that the iteration has collected, and how often. */
  seen: { key: Bytes; times: number }[];
  /** The latest keys collected since cursor 0, oldest first. */
  collected: { key: Bytes; duplicate: boolean }[];
  collectedCount: number;
  duplicateCount: number;
}

export type ScanEvent =
  | {
      kind: 'visit';
      cursor: number;
      next: number;
      /** The first of the buckets and keys: a step in the middle of a steep shrink can cover thousands. */
      places: Place[];
      keys: { key: Bytes; duplicate: boolean }[];
      placeCount: number;
      keyCount: number;
    }
  | ({ kind: 'reply' } & ScanCall)
  /** The dict began or finished a resize between two calls of one iteration. */
  | { kind: 'resize'; from: number; to: number; finished: boolean };
