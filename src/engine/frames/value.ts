import type { Bytes } from '../base/bytes';
import type { ChangeEvent, IntsetPicture, ListpackPicture, StringPicture, SummaryPicture } from './encodings';
import type { QuicklistEvent, QuicklistPicture } from './quicklist';
import type { StreamEvent, StreamPicture } from './stream';
import type { ReadingEvent, ReadingPicture } from './readings';
import type { ZiplistEvent, ZiplistPicture } from './ziplist';

export interface Member {
  member: Bytes;
  score: number;
}

export interface SkiplistLink {
  /** The rank of the node that it leads to, or null at the end of its level. */
  to: number | null;
  span: number;
  /** The span before the insert or deletion that this picture shows, where that changed it. */
  formerSpan?: number;
}

export interface SkiplistNodePicture extends Member {
  /** 1-based, as spans add up. */
  rank: number;
  /** Lowest level first. */
  links: SkiplistLink[];
}

export interface SkiplistPicture {
  kind: 'skiplist';
  length: number;
  bytes: number;
  /** The rank that the picture is centred on. */
  position: number;
  header: SkiplistLink[];
  /** Every node of a short list; of a long one, those on the search path and near its end. By rank. */
  nodes: SkiplistNodePicture[];
  /** How many nodes have exactly 1, 2, 3… levels. */
  heights: number[];
}

/** A value just before and just after it changed its encoding. */
export interface ConversionPicture {
  kind: 'conversion';
  before: EncodingPicture;
  after: EncodingPicture;
}

export type EncodingPicture =
  | SkiplistPicture
  | StringPicture
  | ListpackPicture
  | IntsetPicture
  | QuicklistPicture
  | StreamPicture
  | SummaryPicture;
export type ValuePicture = EncodingPicture | ConversionPicture | ReadingPicture | ZiplistPicture;

export type SearchPurpose =
  'insert' | 'delete' | 'update' | 'rank' | 'by-rank' | 'range-start' | 'range-end' | 'delete-range';

/** Why a skiplist is searched, and for which place between two nodes. */
export interface SearchGoal {
  purpose: SearchPurpose;
  /** What is compared: score and then member, only one of them, or the rank. */
  by: 'element' | 'score' | 'member' | 'rank';
  /** The score or the rank. */
  number: number;
  member: Bytes;
  /** Whether the search also moves on to nodes that equal the goal. */
  afterEqual: boolean;
}

/** One comparison of a search: it either follows the link from `from` to `to`, or drops a level. */
export interface SearchStep {
  /** 0 is the lowest. */
  level: number;
  /** Ranks; 0 is the header, and null the end of the level. */
  from: number;
  to: number | null;
  followed: boolean;
}

export type ValueEvent =
  | ChangeEvent
  | QuicklistEvent
  | StreamEvent
  | ReadingEvent
  | ZiplistEvent
  /** `path` is the search so far; its last step is the one that this frame shows. */
  | { kind: 'search'; goal: SearchGoal; path: SearchStep[] }
  /** The search is over, at the node of this rank. */
  | { kind: 'found'; goal: SearchGoal; path: SearchStep[]; rank: number }
  /** The height that chance gave a node which is about to be linked in at this rank. */
  | ({ kind: 'draw'; rank: number; levels: number } & Member)
  | ({ kind: 'insert'; rank: number; levels: number } & Member)
  | ({ kind: 'delete'; rank: number; levels: number } & Member)
  /** A new score that left the node in its place. */
  | ({ kind: 'rescore'; rank: number } & Member)
  /** `setting` is null when no limit is the cause: an intset met a member that is not an integer, or SORT ran. */
  | { kind: 'convert'; from: string; to: string; setting: string | null; limit: number };
