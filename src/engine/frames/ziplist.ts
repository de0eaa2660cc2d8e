import type { Bytes } from '../base/bytes';

export type ZiplistStep = { index: number } & (
  | { what: 'insert'; text: Bytes; size: number }
  | { what: 'overwrite'; text: Bytes }
  | { what: 'delete'; count: number }
  /** An entry's prevlen is corrected, and now takes `width` bytes. The entry has grown by `growth` to `size`. */
  | { what: 'mend'; was: number; prevlen: number; width: number; growth: number; size: number }
);

export type ZiplistEvent = { kind: 'ziplist' } & (
  | ZiplistStep
  /** The command is over: how many entries had their prevlen corrected, and how many of those grew. */
  | { what: 'total'; mended: number; grown: number }
);

export interface ComparedEntry {
  /** The same for an entry and its counterpart, for as long as they exist. */
  serial: number;
  index: number;
  text: Bytes;
  offset: number;
  size: number;
  tag: number[];
  /** A ziplist's prevlen or a listpack's backlen, as bytes and as the number that they hold. */
  link: number[];
  linkValue: number;
  /** What the command has done to it so far. A `stale` prevlen is yet to be corrected. */
  fate?: 'added' | 'resized' | 'mended' | 'stale';
}

export interface ComparedBlock {
  header: number[];
  byteLength: number;
  length: number;
  /** Those around the picture's position. */
  entries: ComparedEntry[];
}

/** A value's listpack, beside the ziplist that the same edits make in Redis 6.2. */
export interface ZiplistPicture {
  kind: 'ziplist';
  /** The entry that the picture is centred on, from 1. */
  position: number;
  ziplist: ComparedBlock;
  listpack: ComparedBlock;
}
