import type { Bytes } from '../base/bytes';

export interface EntryPicture {
  key: Bytes;
  /** The low 30 bits of the key's SipHash. */
  hash: number;
}

export interface BucketPicture {
  index: number;
  /** The head of the chain, in order. */
  entries: EntryPicture[];
  /** The length of the whole chain. */
  length: number;
}

export interface TablePicture {
  size: number;
  used: number;
  /** Every bucket of a small table; of a large one, the runs around the focus. Ascending. */
  buckets: BucketPicture[];
  /** For a large table: mean entries a bucket in each of a few equal stretches, from a sample. */
  density: number[];
}

export interface DictPicture {
  /** None before the first insert, two while rehashing. */
  tables: TablePicture[];
  /** The next bucket of table 0 to move, or -1. */
  rehashIndex: number;
  /** The hashes or bucket indexes that the picture was taken around, the most important first. */
  focus: number[];
}

export interface Place {
  table: 0 | 1;
  bucket: number;
}

/** What made a rehash step happen: an operation on the dict, or cron's time slice. */
export type RehashCause = 'find' | 'add' | 'delete' | 'sample' | 'cron';

export type DictEvent =
  | { kind: 'allocate'; size: number }
  | { kind: 'resize'; from: number; to: number; used: number }
  | {
      kind: 'move';
      cause: RehashCause;
      bucket: number;
      skipped: number;
      moved: (EntryPicture & { to: number })[];
    }
  /** A step gave up after this many empty buckets. */
  | { kind: 'skip'; cause: RehashCause; skipped: number }
  | { kind: 'finish'; from: number; to: number }
  | { kind: 'find'; entry: EntryPicture; found: Place | null; compared: number }
  | { kind: 'add'; entry: EntryPicture; place: Place; chainLength: number }
  | { kind: 'delete'; entry: EntryPicture; place: Place };
