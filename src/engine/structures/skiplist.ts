import type { Bytes } from '../base/bytes';
import { allocationSize, type ByteCounter } from '../base/memory';
import { COST } from '../base/work';
import type { SearchPurpose, SearchStep } from '../frames/value';
import { Boundary } from './boundary';
import type { Runtime } from './runtime';
import { HEADER, MAX_LEVELS, NO_NODE, type SkiplistNode, SkiplistNodes } from './skiplist-nodes';

/** The chance that a node reaches one level higher. It averages 1.33 links a node. */
const PROMOTION_CHANCE = 1 / 4;

export const SKIPLIST_BYTES = 32;

/** In C: the member, the score and the backward link, then a link and a span for each level. */
export function nodeBytes(height: number): number {
  return allocationSize(24 + 16 * height);
}

// Where the latest search left each level, and that node's rank. Searches never overlap, so all share these.
const lastOnLevel = new Int32Array(MAX_LEVELS);
const rankOnLevel = new Int32Array(MAX_LEVELS);

/**
 * A sorted linked list with express lanes. Level 0 links every node; each level above links about a quarter
 * of the one below. A link's span is the number of level-0 steps that it covers, so the spans along a
 * search path add up to a rank.
 */
export class Skiplist {
  readonly nodes = new SkiplistNodes();
  /** How many levels are in use. */
  levels = 1;
  length = 0;
  tail: SkiplistNode = NO_NODE;
  /** How many nodes have 1, 2, 3… levels. */
  readonly heightCounts: number[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly memory: ByteCounter,
    /** What the probe should take this list to be part of. Without an owner it reports nothing. */
    public owner: object | null,
  ) {
    memory.bytes += SKIPLIST_BYTES + nodeBytes(MAX_LEVELS);
  }

  get first(): SkiplistNode {
    return this.nodes.forward(HEADER, 0);
  }

  /** The last node before `boundary`, or the header. */
  lastBefore(boundary: Boundary, purpose: SearchPurpose): SkiplistNode {
    this.search(boundary, purpose);
    return lastOnLevel[0];
  }

  /** The number of nodes before `boundary`. */
  countBefore(boundary: Boundary, purpose: SearchPurpose): number {
    return this.search(boundary, purpose);
  }

  /** The 1-based rank of a node (`zslGetRank`). */
  rankOf(node: SkiplistNode): number {
    return this.search(this.boundaryAt(node, true), 'rank', node);
  }

  /** The member must not be in the list already (`zslInsert`). */
  insert(score: number, member: Bytes): SkiplistNode {
    const { nodes } = this;
    const rank = this.search(Boundary.atElement(score, member, false), 'insert') + 1;
    const height = this.drawHeight();
    for (; this.levels < height; this.levels++) {
      lastOnLevel[this.levels] = HEADER;
      rankOnLevel[this.levels] = 0;
      nodes.setLink(HEADER, this.levels, NO_NODE, this.length);
    }

    const node = nodes.create(height, score, member);
    for (let level = 0; level < height; level++) {
      // The new node cuts a link in two, and the two spans share what that link covered.
      const previous = lastOnLevel[level];
      const stepsToNode = rank - rankOnLevel[level];
      nodes.setLink(
        node,
        level,
        nodes.forward(previous, level),
        nodes.span(previous, level) + 1 - stepsToNode,
      );
      nodes.setLink(previous, level, node, stepsToNode);
    }
    for (let level = height; level < this.levels; level++) nodes.addToSpan(lastOnLevel[level], level, 1);

    nodes.setBackward(node, lastOnLevel[0]);
    this.pointBack(nodes.forward(node, 0), node);
    this.account(height, 1);
    if (this.owner !== null) {
      this.runtime.probe?.report('value', this, { kind: 'insert', member, score, rank, levels: height });
    }
    return node;
  }

  delete(node: SkiplistNode): void {
    this.search(this.boundaryAt(node, false), 'delete');
    this.unlinkNext();
  }

  /** Deletes nodes from `start` on, for as long as `shouldDelete` agrees. One search serves them all. */
  deleteFrom(start: Boundary, shouldDelete: (node: SkiplistNode, rank: number) => boolean): void {
    let rank = this.search(start, 'delete-range');
    for (;;) {
      const node = this.nodes.forward(lastOnLevel[0], 0);
      if (node === NO_NODE || !shouldDelete(node, ++rank)) return;
      this.unlinkNext();
    }
  }

  /** Returns the member's node, which is a new one if it had to move (`zslUpdateScore`). */
  updateScore(node: SkiplistNode, score: number): SkiplistNode {
    const { nodes } = this;
    const rank = this.search(this.boundaryAt(node, false), 'update') + 1;
    const member = nodes.member(node);
    const previous = nodes.backward(node);
    const next = nodes.forward(node, 0);
    const keepsItsPlace =
      (previous === NO_NODE || nodes.score(previous) < score) &&
      (next === NO_NODE || nodes.score(next) > score);
    if (!keepsItsPlace) {
      this.unlinkNext();
      return this.insert(score, member);
    }
    nodes.setScore(node, score);
    if (this.owner !== null)
      this.runtime.probe?.report('value', this, { kind: 'rescore', member, score, rank });
    return node;
  }

  /**
   * From the top level down: go right while the next node precedes the boundary, otherwise drop a level.
   * Returns the sum of the spans followed. Reaching `wanted` ends the search early.
   */
  private search(boundary: Boundary, purpose: SearchPurpose, wanted = NO_NODE): number {
    const { nodes } = this;
    const path: SearchStep[] | null = this.runtime.probe !== null && this.owner !== null ? [] : null;
    let node = HEADER;
    let rank = 0;
    let comparisons = 0;

    for (let level = this.levels - 1; level >= 0; level--) {
      for (;;) {
        const next = nodes.forward(node, level);
        const nextRank = rank + nodes.span(node, level);
        const followed = next !== NO_NODE && this.precedes(next, nextRank, boundary);
        path?.push({ level, from: rank, to: next === NO_NODE ? null : nextRank, followed });
        comparisons++;
        if (!followed) break;
        node = next;
        rank = nextRank;
      }
      lastOnLevel[level] = node;
      rankOnLevel[level] = rank;
      const arrived =
        wanted === NO_NODE ? purpose === 'by-rank' && rank === boundary.number : node === wanted;
      if (arrived) {
        lastOnLevel[0] = node;
        break;
      }
    }

    this.runtime.work.nanos += comparisons * COST.skiplistHop;
    if (path !== null) {
      this.runtime.probe?.report('value', this, {
        kind: 'found',
        goal: { purpose, ...boundary },
        path,
        rank,
      });
    }
    return rank;
  }

  private precedes(node: SkiplistNode, rank: number, boundary: Boundary): boolean {
    const score = this.nodes.score(node);
    return boundary.isAfter(score, boundary.needsMember(score) ? this.nodes.member(node) : '', rank);
  }

  private boundaryAt(node: SkiplistNode, afterEqual: boolean): Boundary {
    return Boundary.atElement(this.nodes.score(node), this.nodes.member(node), afterEqual);
  }

  /** Removes the node that follows the place where the latest search ended. */
  private unlinkNext(): void {
    const { nodes } = this;
    const node = nodes.forward(lastOnLevel[0], 0);
    for (let level = 0; level < this.levels; level++) {
      const previous = lastOnLevel[level];
      if (nodes.forward(previous, level) === node) {
        const joinedSpan = nodes.span(previous, level) + nodes.span(node, level) - 1;
        nodes.setLink(previous, level, nodes.forward(node, level), joinedSpan);
      } else {
        nodes.addToSpan(previous, level, -1);
      }
    }
    this.pointBack(nodes.forward(node, 0), nodes.backward(node));
    while (this.levels > 1 && nodes.forward(HEADER, this.levels - 1) === NO_NODE) this.levels--;

    this.account(nodes.height(node), -1);
    if (this.owner !== null) {
      this.runtime.probe?.report('value', this, {
        kind: 'delete',
        member: nodes.member(node),
        score: nodes.score(node),
        rank: rankOnLevel[0] + 1,
        levels: nodes.height(node),
      });
    }
    nodes.release(node);
  }

  private pointBack(from: SkiplistNode, to: SkiplistNode): void {
    if (from === NO_NODE) this.tail = to;
    else this.nodes.setBackward(from, to);
  }

  /** `zslRandomLevel`: chance alone keeps the list balanced, so nothing is ever rotated. */
  private drawHeight(): number {
    let height = 1;
    while (height < MAX_LEVELS && this.runtime.random.fraction() < PROMOTION_CHANCE) height++;
    return height;
  }

  private account(height: number, change: 1 | -1): void {
    this.length += change;
    this.memory.bytes += change * nodeBytes(height);
    while (this.heightCounts.length < height) this.heightCounts.push(0);
    this.heightCounts[height - 1] += change;
  }
}
