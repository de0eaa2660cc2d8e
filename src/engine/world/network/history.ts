import { countBelow } from '../../base/sorted';
import type { NodeNumber } from './move';
import type { AcknowledgedWrite } from './picture';

/** Older writes of a branch are still counted, but no longer spelled out. */
const WRITES_KEPT = 200;

/**
 * The data of every node is the result of some sequence of writes. All those sequences form a tree: a new branch
 * begins whenever a process starts to write on top of what it has loaded or replicated.
 */
export class Branch {
  /** How many writes lead from the root to its tip. */
  tip: number;
  /** The depths of the writes whose client was told of success, in order, and the latest of those writes. */
  private readonly depths: number[] = [];
  private readonly writes: AcknowledgedWrite[] = [];

  constructor(
    readonly fork: Position,
    /** The data that it belongs to: the number of the node that was its first master. */
    readonly line: NodeNumber,
  ) {
    this.tip = fork.depth;
  }

  get acknowledged(): number {
    return this.depths.length;
  }

  acknowledge(depth: number, write: AcknowledgedWrite): void {
    const { depths, writes } = this;
    // A reply that crossed the network may come after that of a later write.
    const later = depths.length - countBelow(depths, depth + 1);
    depths.splice(depths.length - later, 0, depth);
    writes.splice(Math.max(0, writes.length - later), 0, write);
    if (writes.length > 2 * WRITES_KEPT) writes.splice(0, WRITES_KEPT);
  }

  /** The acknowledged writes that are deeper than `from` and no deeper than `to`. */
  between(from: number, to: number): { count: number; writes: AcknowledgedWrite[] } {
    const { depths, writes } = this;
    const [start, end] = [countBelow(depths, from + 1), countBelow(depths, to + 1)];
    const forgotten = depths.length - writes.length;
    return {
      count: end - start,
      writes: writes.slice(Math.max(0, start - forgotten), Math.max(0, end - forgotten)),
    };
  }
}

/** The first `depth` writes on the way from the root to the tip of `towards`. */
export interface Position {
  readonly towards: Branch | null;
  readonly depth: number;
}

export const ROOT: Position = { towards: null, depth: 0 };

/** The depth to which a position includes the writes of a branch, or 0 if it includes none. */
export function reachInto(branch: Branch, position: Position): number {
  let { towards, depth } = position;
  for (; towards !== null; towards = towards.fork.towards) {
    if (towards === branch) return depth > branch.fork.depth ? depth : 0;
    depth = Math.min(depth, towards.fork.depth);
  }
  return 0;
}

export function isAheadOf(position: Position, earlier: Position): boolean {
  let last = earlier.towards;
  while (last !== null && last.fork.depth >= earlier.depth) last = last.fork.towards;
  return position.depth > earlier.depth && (last === null || reachInto(last, position) >= earlier.depth);
}
