import type { Bytes } from '../base/bytes';
import { formatDouble, parseDoubleLoosely } from '../base/floats';
import { toInt64 } from '../base/integers';
import { allocationSize } from '../base/memory';
import { Boundary } from '../structures/boundary';
import { Listpack, type ListpackValue, NONE } from '../structures/listpack';
import type { ElementTest, ElementVisitor, ZsetStore } from './zset-store';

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

  countBefore(boundary: Boundary): number {
    return this.seek(boundary).count;
  }

  walk(start: Boundary, reverse: boolean, visit: ElementVisitor): void {
    const { at } = this.seek(start);
    if (!reverse) this.walkFrom(at, false, visit);
    else this.walkFrom(at === NONE ? this.listpack.seek(-2) : this.before(at), true, visit);
  }

  walkFromIndex(index: number, reverse: boolean, visit: ElementVisitor): void {
    this.walkFrom(this.listpack.seek(2 * index), reverse, visit);
  }

  deleteFrom(start: Boundary, shouldDelete: ElementTest): number {
    const { at, count } = this.seek(start);
    let doomed = 0;
    this.walkFrom(at, false, (member, score) => {
      if (!shouldDelete(member, score, count + doomed + 1)) return false;
      doomed++;
      return true;
    });
    if (doomed > 0) this.listpack.delete(at, 2 * doomed);
    return doomed;
  }

  estimateBytes(): number {
    return this.bytes;
  }

  copy(): ListpackZset {
    return new ListpackZset(this.listpack.clone());
  }

  /** The first element after the boundary, and how many come before it. */
  private seek(boundary: Boundary): { at: number; count: number } {
    let at = this.listpack.first();
    let count = 0;
    for (; at !== NONE; at = this.after(at), count++) {
      const score = this.scoreOf(at);
      const member = boundary.needsMember(score) ? this.listpack.get(at) : '';
      if (!boundary.isAfter(score, member, count + 1)) break;
    }
    return { at, count };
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
    return typeof stored === 'string' ? (parseDoubleLoosely(stored) ?? 0) : Number(stored);
  }
}

/** A whole score is stored as an integer, which also turns -0 into 0; any other as text. */
function encodeScore(score: number): ListpackValue {
  if (Number.isSafeInteger(score)) return score + 0;
  const isWhole = Number.isInteger(score) && Math.abs(score) <= LARGEST_INTEGER_SCORE;
  return isWhole ? toInt64(BigInt(score)) : formatDouble(score);
}
