import type { Bytes } from '../base/bytes';
import type { Outline } from './encodings';

export interface QuicklistNodePicture {
  /** Stays with the node for life, whereas its `number` is its place from the head, counted from 1. */
  serial: number;
  number: number;
  /** The list index of its first element. */
  start: number;
  length: number;
  byteLength: number;
  /** What LZF has made of `byteLength`, or null if the node is not compressed. */
  compressedBytes: number | null;
  /** Of a long node, those at its ends and near the picture's position; of a compressed one, none. */
  elements: { index: number; text: Bytes }[];
}

export interface QuicklistPicture extends Outline {
  kind: 'quicklist';
  /** The element that the picture is centred on, from 1. */
  position: number;
  nodeCount: number;
  /** The head, the tail and the nodes around `position`, in order. */
  nodes: QuicklistNodePicture[];
  /** `list-max-listpack-size` as it was when the list was created, and the limits that follow from it. */
  fill: number;
  maxNodeBytes: number;
  maxNodeLength: number | null;
  compressDepth: number;
}

export type QuicklistStep =
  | { what: 'push'; end: 'left' | 'right'; element: Bytes; isNewNode: boolean }
  | { what: 'pop'; end: 'left' | 'right'; element: Bytes; freedNodes: number }
  | { what: 'insert'; element: Bytes; into: 'node' | 'neighbour' | 'new-node' | 'half' }
  | { what: 'replace'; element: Bytes }
  | { what: 'delete'; count: number; freedNodes: number }
  /** `serials` are the nodes that result. */
  | { what: 'split'; element: Bytes; serials: number[] }
  | { what: 'merge'; serials: number[] }
  | { what: 'read'; count: number; reverse: boolean; skippedNodes: number; fromHead: boolean }
  /** Closes a long command: `count` of its steps got no frame. */
  | { what: 'more'; count: number };

/** `index` is where in the list it happened. */
export type QuicklistEvent = { kind: 'quicklist'; index: number } & QuicklistStep;
