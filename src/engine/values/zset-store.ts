import type { Bytes } from '../base/bytes';
import type { Boundary } from '../structures/boundary';

/** Returns false to stop. */
export type ElementVisitor = (member: Bytes, score: number) => unknown;

/** The elements between two boundaries. */
export interface ZsetRange {
  readonly min: Boundary;
  readonly max: Boundary;
}

/** For a range of scores or members; ranks play no part. */
export function isInRange({ min, max }: ZsetRange, member: Bytes, score: number): boolean {
  return !min.isAfter(score, member, 0) && max.isAfter(score, member, 0);
}

/** What both encodings of a sorted set can do. Elements are ordered by score, then by member. */
export interface ZsetStore {
  readonly length: number;
  readonly bytes: number;

  score(member: Bytes): number | null;
  /** Counts from 0. */
  rank(member: Bytes): number | null;
  /** The member must be new. */
  insert(member: Bytes, score: number): void;
  /** The member must be there. */
  rescore(member: Bytes, score: number): void;
  delete(member: Bytes): boolean;

  /** Whether the range meets the stretch from the first element to the last. If not, no search is needed. */
  overlaps(range: ZsetRange): boolean;
  /** For a range of scores or members. */
  count(range: ZsetRange): number;
  /** Visits the elements after `start` in order or, in reverse, those before it from the last. */
  walk(start: Boundary, reverse: boolean, visit: ElementVisitor): void;
  /** Visits in order from the element at `index`, or in reverse from the same element. */
  walkFromIndex(index: number, reverse: boolean, visit: ElementVisitor): void;
  /** Returns how many elements it deleted. */
  deleteRange(range: ZsetRange): number;

  copy(): ZsetStore;
}
