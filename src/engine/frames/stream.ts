import type { Bytes } from '../base/bytes';
import type { Outline } from './encodings';

/** A node of the radix tree, on the way to one key. */
export interface RadixStep {
  /** The bytes of the key that it spells: a whole run, or the one byte that chooses a fork's child. */
  bytes: number[];
  children: number;
}

export interface StreamNodePicture {
  masterId: string;
  /** Counts from 0, in the order of IDs. */
  index: number;
  path: RadixStep[];
  live: number;
  deleted: number;
  byteLength: number;
}

export interface StreamEntryPicture {
  id: string;
  /** As stored: the differences of its two halves from the master ID. */
  differences: string[];
  /** The first few of the strings that it stores: its values, with their fields unless it has the master's. */
  stored: Bytes[];
  hasSameFields: boolean;
  isDeleted: boolean;
  byteLength: number;
  /** Whether the event is about it. */
  isMarked: boolean;
}

/** The node whose listpack is shown. Of a full one, only some entries, with `skipped` before them. */
export interface OpenNodePicture extends StreamNodePicture {
  fields: Bytes[];
  skipped: number;
  entries: StreamEntryPicture[];
  /** The index in `entries` on which to centre. */
  focus: number;
}

export interface ConsumerPicture {
  name: Bytes;
  pendingCount: number;
  pending: { id: string; deliveries: string; isMarked: boolean }[];
}

export interface GroupPicture {
  name: Bytes;
  lastId: string;
  lag: number | null;
  pendingCount: number;
  consumerCount: number;
  consumers: ConsumerPicture[];
}

export interface StreamPicture extends Outline {
  kind: 'stream';
  /** The entry, from 1, that the picture is centred on. */
  position: number;
  nodeCount: number;
  treeNodeCount: number;
  /** The first, the last, and those near the open one. */
  nodes: StreamNodePicture[];
  open: OpenNodePicture | null;
  groupCount: number;
  /** The event's group comes first. */
  groups: GroupPicture[];
}

type EntryStep =
  /** `setting` is the limit that the node before had reached, or null if there was none. */
  | { step: 'open-node'; setting: string | null; limit: number }
  | { step: 'append' | 'tombstone' | 'emptied' }
  | { step: 'read'; count: number }
  /** The node is still there. */
  | { step: 'free-node'; cause: 'trim' | 'delete'; count: number }
  /** Its `id` is the first that is left. */
  | { step: 'trimmed'; count: number; tombstones: number; stoppedShort: boolean };

export type GroupStep =
  | { step: 'position' | 'claimed' }
  | { step: 'deliver'; count: number; skipsPending: boolean }
  | { step: 'redeliver' | 'acknowledged'; count: number }
  /** These three show the pending entry before anything is done to it. */
  | { step: 'acknowledge' | 'vanished' }
  | { step: 'examine'; idle: number; minIdle: number };

/** It is about the entries from `id` to `toId`, or about `id` alone. */
export type StreamStep = { id: string; toId?: string } & (
  EntryStep | (GroupStep & { group: Bytes; consumer: Bytes | null })
);

export type StreamEvent = { kind: 'stream' } & StreamStep;
