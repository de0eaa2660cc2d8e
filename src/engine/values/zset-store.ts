import type { Bytes } from '../base/bytes';
import type { SearchPurpose } from '../frames/value';
import type { Boundary } from '../structures/boundary';

/** Returns false to stop. */
export type ElementVisitor = (member: Bytes, score: number) => unknown;

/** Decides for each element in turn, given its 1-based rank from before any deletion. */
export type ElementTest = (member: Bytes, score: number, rank: number) => boolean;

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

  countBefore(boundary: Boundary, purpose: SearchPurpose): number;
  /** Visits the elements after `start` in order or, in reverse, those before it from the last. */
  walk(start: Boundary, reverse: boolean, visit: ElementVisitor): void;
  /** Visits in order from the element at `index`, or in reverse from the same element. */
  walkFromIndex(index: number, reverse: boolean, visit: ElementVisitor): void;
  /** Deletes the elements after `start` for as long as they pass the test, and returns how many. */
  deleteFrom(start: Boundary, shouldDelete: ElementTest): number;

  estimateBytes(samples: number): number;
  copy(): ZsetStore;
}
