import type { Bytes } from '../base/bytes';
import { formatDouble, parseDoubleLoosely } from '../base/floats';
import { toInt64 } from '../base/integers';
import { allocationSize } from '../base/memory';
import { Boundary } from '../structures/boundary';
import { Listpack, type ListpackValue, NONE } from '../structures/listpack';
import type { ElementVisitor, ZsetRange, ZsetStore } from './zset-store';

const LARGEST_INTEGER_SCORE = 2 ** 62;

/** A small sorted set: member, score, member, score… in order. Every operation is a linear walk. */
export class ListpackZset implements ZsetStore {
  constructor(readonly listpack = new Listpack()) {}

  get length(): number {
    return this.listpack.length / 2;
  }

  get bytes(): number {
    return allocationSize(this.listpack.byteLength);
  }

  score(member: Bytes): number | null {
    const at = this.listpack.find(member, 1);
    return at === NONE ? null : this.scoreOf(at);
  }

  rank(member: Bytes): number | null {
    const memberAt = this.listpack.find(member, 1);
    if (memberAt === NONE) return null;
    let rank = 0;
    for (let at = this.listpack.first(); at !== memberAt; at = this.after(at)) rank++;
    return rank;
  }

  insert(member: Bytes, score: number): void {
    const { at } = this.seek(Boundary.atElement(score, member, false));
    if (at === NONE) {
      this.append(member, score);
    } else {
      this.listpack.insertBefore(at, encodeScore(score));
      this.listpack.insertBefore(at, member);
    }
  }

  /** For an element that is known to sort last. */
  append(member: Bytes, score: number): void {
    this.listpack.append(member);
    this.listpack.append(encodeScore(score));
  }

  rescore(member: Bytes, score: number): void {
    this.delete(member);
    this.insert(member, score);
  }

  delete(member: Bytes): boolean {
    const at = this.listpack.find(member, 1);
    if (at !== NONE) this.listpack.delete(at, 2);
    return at !== NONE;
  }

  overlaps({ min, max }: ZsetRange): boolean {
    const { listpack, length } = this;
    return (
      length > 0 && this.precedes(listpack.first(), 1, max) && !this.precedes(listpack.seek(-2), length, min)
    );
  }

  count(range: ZsetRange): number {
    return this.locate(range).count;
  }

  walk(start: Boundary, reverse: boolean, visit: ElementVisitor): void {
    this.walkFrom(reverse ? this.seekBackwards(start) : this.seek(start).at, reverse, visit);
  }

  walkFromIndex(index: number, reverse: boolean, visit: ElementVisitor): void {
    this.walkFrom(this.listpack.seek(2 * index), reverse, visit);
  }

  deleteRange(range: ZsetRange): number {
    const { at, count } = this.locate(range);
    if (count > 0) this.listpack.delete(at, 2 * count);
    return count;
  }

  copy(): ListpackZset {
    return new ListpackZset(this.listpack.clone());
  }

  /** Where a range starts, and how many elements it holds. */
  private locate(range: ZsetRange): { at: number; count: number } {
    if (!this.overlaps(range)) return { at: NONE, count: 0 };
    const start = this.seek(range.min);
    return { at: start.at, count: this.seek(range.max, start.at, start.index).index - start.index };
  }

  /** The first element after the boundary, looking from `at` on, whose index is `index`. */
  private seek(boundary: Boundary, at = this.listpack.first(), index = 0): { at: number; index: number } {
    for (; at !== NONE && this.precedes(at, index + 1, boundary); index++) at = this.after(at);
    return { at, index };
  }

  /** The last element before the boundary. Where scores differ, members are out of order and the direction shows. */
  private seekBackwards(boundary: Boundary): number {
    let at = this.listpack.seek(-2);
    for (let rank = this.length; at !== NONE && !this.precedes(at, rank, boundary); rank--)
      at = this.before(at);
    return at;
  }

  private precedes(memberAt: number, rank: number, boundary: Boundary): boolean {
    const score = this.scoreOf(memberAt);
    return boundary.isAfter(score, boundary.needsMember(score) ? this.listpack.get(memberAt) : '', rank);
  }

  private walkFrom(start: number, reverse: boolean, visit: ElementVisitor): void {
    for (let at = start; at !== NONE; at = reverse ? this.before(at) : this.after(at)) {
      if (visit(this.listpack.get(at), this.scoreOf(at)) === false) return;
    }
  }

  private after(memberAt: number): number {
    return this.listpack.next(this.listpack.next(memberAt));
  }

  private before(memberAt: number): number {
    const scoreAt = this.listpack.previous(memberAt);
    return scoreAt === NONE ? NONE : this.listpack.previous(scoreAt);
  }

  private scoreOf(memberAt: number): number {
    const stored = this.listpack.getValue(this.listpack.next(memberAt));
    const score = Number(stored);
    // Only text such as `inf` needs C's way of reading.
    return Number.isNaN(score) ? (parseDoubleLoosely(String(stored)) ?? 0) : score;
  }
}

/** A whole score is stored as an integer, which also turns -0 into 0; any other as text. */
function encodeScore(score: number): ListpackValue {
  if (Number.isSafeInteger(score)) return score + 0;
  const isWhole = Number.isInteger(score) && Math.abs(score) <= LARGEST_INTEGER_SCORE;
  return isWhole ? toInt64(BigInt(score)) : formatDouble(score);
}
