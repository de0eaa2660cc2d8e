import type { Bytes } from '../base/bytes';
import type { DictPicture, Place } from './dict';

export interface ScanPicture {
  dict: DictPicture;
  /** The cursor that the next step starts from. Buckets before it in reversed-bit order are done. */
  cursor: number;
  /** Whether the iteration has yet to start, is under way, or has come back to cursor 0. */
  phase: 'idle' | 'running' | 'finished';
  /** The latest cursors that steps started from, oldest first. */
  trail: number[];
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
      places: Place[];
      keys: { key: Bytes; duplicate: boolean }[];
    }
  /** One call is over. `returned` is what the filters left of `collected`. */
  | { kind: 'reply'; cursor: number; steps: number; count: number; collected: number; returned: number }
  /** The dict began or finished a resize between two calls of one iteration. */
  | { kind: 'resize'; from: number; to: number; finished: boolean };
