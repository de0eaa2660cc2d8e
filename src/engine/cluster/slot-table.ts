import { SLOT_COUNT } from '../base/key-slot';
import type { ClusterNode } from './node';
import { type SlotRange, slotsIn, spellRanges } from './slot-ranges';

export interface OwnedRange {
  readonly range: SlotRange;
  readonly owner: ClusterNode;
}

interface Holding {
  readonly ranges: readonly SlotRange[];
  readonly count: number;
  readonly text: string;
}

const NOTHING: Holding = { ranges: [], count: 0, text: '' };

/** Who serves each slot, as far as one node knows. */
export class SlotTable {
  /** Slots that this node is handing over, and to whom. */
  readonly migrating = new Map<number, ClusterNode>();
  /** Slots that this node is taking over, and from whom. */
  readonly importing = new Map<number, ClusterNode>();
  /** Slots whose owner has stopped naming them. They stay its own until another claims them, with any epoch. */
  readonly disowned = new Set<number>();
  /** Ascending, and as long as they can be. */
  runs: readonly OwnedRange[] = [];

  private readonly owners = new Array<ClusterNode | null>(SLOT_COUNT).fill(null);
  private holdings = new Map<ClusterNode, Holding>();

  ownerOf(slot: number): ClusterNode | null {
    return this.owners[slot];
  }

  /** The owner, if it still claims the slot. */
  claimantOf(slot: number): ClusterNode | null {
    return this.disowned.has(slot) ? null : this.owners[slot];
  }

  /** Every heartbeat carries and compares these, so they are worked out only when an owner changes. */
  heldBy(node: ClusterNode): Holding {
    return this.holdings.get(node) ?? NOTHING;
  }

  slotsOf(node: ClusterNode): number[] {
    return slotsIn(this.heldBy(node).ranges);
  }

  get holders(): ClusterNode[] {
    return [...this.holdings.keys()];
  }

  countOwnedBy(isCounted: (owner: ClusterNode) => boolean): number {
    return this.holders.filter(isCounted).reduce((sum, owner) => sum + this.heldBy(owner).count, 0);
  }

  assign(slots: readonly number[], owner: ClusterNode | null): void {
    if (slots.length === 0) return;
    for (const slot of slots) this.owners[slot] = owner;
    this.runs = this.findRuns();
    this.holdings = new Map();
    for (const holder of new Set(this.runs.map((run) => run.owner))) {
      const ranges = this.runs.filter((run) => run.owner === holder).map((run) => run.range);
      const count = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
      this.holdings.set(holder, { ranges, count, text: spellRanges(ranges) });
    }
  }

  cancelMoves(): void {
    this.migrating.clear();
    this.importing.clear();
  }

  private findRuns(): OwnedRange[] {
    const { owners } = this;
    const runs: OwnedRange[] = [];
    for (let first = 0, last = 0; last < SLOT_COUNT; last++) {
      const owner = owners[last];
      if (last + 1 < SLOT_COUNT && owners[last + 1] === owner) continue;
      if (owner !== null) runs.push({ range: [first, last], owner });
      first = last + 1;
    }
    return runs;
  }
}
