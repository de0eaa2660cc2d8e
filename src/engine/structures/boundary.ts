import type { Bytes } from '../base/bytes';

/** Sorts after every byte string, because no byte is this large. */
export const AFTER_ALL_MEMBERS: Bytes = '\u0100';

/**
 * A place between two elements of a sorted set. Every search is for one of these: all elements on one side
 * precede it, and none on the other.
 */
export class Boundary {
  private constructor(
    readonly by: 'element' | 'score' | 'member' | 'rank',
    /** A score, or for a rank the number of elements that precede. */
    readonly number: number,
    readonly member: Bytes,
    /** Whether the boundary lies after the elements that equal it, rather than before them. */
    readonly afterEqual: boolean,
  ) {}

  static atElement(score: number, member: Bytes, afterEqual: boolean): Boundary {
    return new Boundary('element', score, member, afterEqual);
  }

  static atScore(score: number, afterEqual: boolean): Boundary {
    return new Boundary('score', score, '', afterEqual);
  }

  static atMember(member: Bytes, afterEqual: boolean): Boundary {
    return new Boundary('member', 0, member, afterEqual);
  }

  static afterFirst(count: number): Boundary {
    return new Boundary('rank', count, '', true);
  }

  /** Most comparisons are settled by the score alone, which saves fetching the member. */
  needsMember(score: number): boolean {
    return this.by === 'element' ? score === this.number : this.by === 'member';
  }

  /** `rank` counts from 1. */
  isAfter(score: number, member: Bytes, rank: number): boolean {
    if (this.by === 'rank') return rank <= this.number;
    if (this.by !== 'member') {
      if (score !== this.number) return score < this.number;
      if (this.by === 'score') return this.afterEqual;
    }
    return this.afterEqual ? member <= this.member : member < this.member;
  }
}
