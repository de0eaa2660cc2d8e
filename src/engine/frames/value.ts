import type { Bytes } from '../base/bytes';

export interface Member {
  member: Bytes;
  score: number;
}

export interface SkiplistLink {
  /** The rank of the node that it leads to, or null at the end of its level. */
  to: number | null;
  span: number;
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
  header: SkiplistLink[];
  /** Every node of a short list; of a long one, those on the search path and near its end. By rank. */
  nodes: SkiplistNodePicture[];
  /** How many nodes have exactly 1, 2, 3… levels. */
  heights: number[];
}

/** Any other value: what it is, and its first elements. */
export interface SummaryPicture {
  kind: 'summary';
  type: string;
  encoding: string;
  length: number;
  bytes: number;
  elements: { name: Bytes; value?: Bytes }[];
}

export type ValuePicture = SkiplistPicture | SummaryPicture;

/** What a walk through a skiplist is after. */
export type SearchGoal =
  | ({ kind: 'insert' | 'delete' | 'update' | 'rank' } & Member)
  | { kind: 'by-rank'; rank: number }
  /** The first or last node inside a score or lexical range; `bound` is written as in a command. */
  | { kind: 'range-start' | 'range-end'; bound: Bytes };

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
  /** `path` is the search so far; its last step is the one that this frame shows. */
  | { kind: 'search'; goal: SearchGoal; path: SearchStep[] }
  | { kind: 'found'; goal: SearchGoal; path: SearchStep[]; rank: number | null }
  | ({ kind: 'insert'; rank: number; levels: number } & Member)
  | ({ kind: 'delete'; rank: number } & Member)
  | { kind: 'convert'; from: string; to: string; setting: string; limit: number };
