import type { Bytes } from '../base/bytes';

/** What can be said of any value. */
export interface Outline {
  type: string;
  encoding: string;
  /** Elements in a collection, or bytes in a string. */
  length: number;
  /** All that is allocated for it. */
  bytes: number;
}

export interface SdsPicture {
  headerBytes: number;
  capacity: number;
}

export interface StringPicture extends Outline {
  kind: 'string';
  /** Of a long string, only its two ends. */
  text: Bytes;
  isShared: boolean;
  lru: number;
  /** Null for an integer, which is kept in place of the pointer. */
  sds: SdsPicture | null;
}

/** What the command does to an element. One that is `shifted` only moves, to make room or to close a gap. */
export type Fate = 'added' | 'updated' | 'removed' | 'shifted';

export interface PackedElement {
  /** The field or the member. */
  name: Bytes;
  /** Counts from 1. */
  position: number;
  fate?: Fate;
}

/** A collection in one run of bytes. Of a long one, only the elements around `position`. */
export interface PackedPicture<Element extends PackedElement> extends Outline {
  header: number[];
  byteLength: number;
  position: number;
  elements: Element[];
  /** The setting that says how many elements it may have before it is converted. */
  setting: string;
  limit: number;
}

export interface ListpackEntryPicture {
  text: Bytes;
  isInteger: boolean;
  offset: number;
  tag: number[];
  /** The first few of `dataLength` bytes. */
  data: number[];
  dataLength: number;
  backlen: number[];
}

export interface ListpackPicture extends PackedPicture<PackedElement & { entries: ListpackEntryPicture[] }> {
  kind: 'listpack';
}

export interface IntsetPicture extends PackedPicture<PackedElement & { data: number[] }> {
  kind: 'intset';
  width: number;
}

/** Any other value: its first elements and, if it is a dict, what that costs. */
export interface SummaryPicture extends Outline {
  kind: 'summary';
  elements: { name: Bytes; value?: Bytes }[];
  table: { buckets: number; bucketBytes: number; entryBytes: number } | null;
}

/** The first few of `count` elements. */
export interface Names {
  names: Bytes[];
  count: number;
}

/** What the probe finds by comparing a value before and after a command. */
export type ChangeEvent =
  /** Only the state: the command used the value, and no change shows. */
  | { kind: 'look' }
  /** The key is new, or has been given another value altogether. */
  | { kind: 'create' }
  /** `edited` is a change to the bytes of an SDS, `reused` a new integer in the same object. */
  | { kind: 'rewrite'; how: 'edited' | 'reused' | 'replaced'; before: StringPicture }
  /** These two show the value as it was, with the cause of the `edit` that follows. */
  | { kind: 'remove'; removed: Names }
  | { kind: 'widen'; member: Bytes; to: number }
  | {
      kind: 'edit';
      added: Names;
      updated: Names;
      removed: Names;
      shiftedBytes: number;
      before: { bytes: number; byteLength: number };
    };
