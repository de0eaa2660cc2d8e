import type { Bytes } from '../base/bytes';
import { COST } from '../base/work';
import type { Dict } from '../structures/dict';
import { type EncodingLimits, OBJECT_BYTES, reportConversion, Value, type ValueContext } from './value';
import { ListpackZset } from './zset-listpack';
import { SkiplistZset } from './zset-skiplist';
import { type ElementVisitor, isInRange, type ZsetRange, type ZsetStore } from './zset-store';

/**
 * A sorted set: a listpack while its members are few and short, then a skiplist with a dict. Only `insert`
 * can change the encoding; everything else goes straight to `store`.
 */
export class ZsetValue extends Value {
  static readonly type = 'zset';

  constructor(
    private readonly context: ValueContext,
    public store: ZsetStore = new ListpackZset(),
  ) {
    super();
    this.adoptStore();
  }

  /** An empty sorted set in the encoding that suits its first member. */
  static startingWith(context: ValueContext, member: Bytes): ZsetValue {
    const fits = limitPassed(context.settings, 1, member.length) === null;
    return new ZsetValue(context, fits ? new ListpackZset() : new SkiplistZset(context.runtime));
  }

  get type(): 'zset' {
    return ZsetValue.type;
  }

  get encoding(): 'listpack' | 'skiplist' {
    return this.store instanceof ListpackZset ? 'listpack' : 'skiplist';
  }

  get length(): number {
    return this.store.length;
  }

  get bytes(): number {
    return OBJECT_BYTES + this.store.bytes;
  }

  get freeEffort(): number {
    return this.store instanceof ListpackZset ? 1 : this.length;
  }

  override get elementDict(): Dict<unknown> | null {
    return this.store instanceof SkiplistZset ? this.store.table.dict : null;
  }

  /** The member must be new: the caller has asked `store.score` for it. */
  insert(member: Bytes, score: number): void {
    if (this.store instanceof ListpackZset) {
      const cause = limitPassed(this.context.settings, this.length + 1, member.length);
      if (cause !== null) {
        this.convertToSkiplist(cause);
        // Redis looks again in the new dict, and that lookup is a rehash step.
        this.store.score(member);
      }
    }
    this.store.insert(member, score);
  }

  delete(member: Bytes): boolean {
    return this.store.delete(member);
  }

  /** In order, until `visit` returns false. */
  forEach(visit: ElementVisitor): void {
    if (this.length > 0) this.store.walkFromIndex(0, false, visit);
  }

  /**
   * Visits a range of scores or members, from its far end if `reverse`, until `visit` returns false. The first
   * `offset` elements are passed over, and a `limit` that is not negative ends the walk.
   */
  forEachInRange(range: ZsetRange, reverse: boolean, visit: ElementVisitor, offset = 0, limit = -1): void {
    if (limit === 0 || !this.store.overlaps(range)) return;
    let seen = 0;
    this.store.walk(reverse ? range.max : range.min, reverse, (member, score) => {
      if (seen++ === 0 && !isInRange(range, member, score)) return false;
      if (seen <= offset) return true;
      const isPastEnd = reverse ? range.min.isAfter(score, member, 0) : !range.max.isAfter(score, member, 0);
      return !isPastEnd && visit(member, score) !== false && seen - offset !== limit;
    });
    // The offset is walked element by element too, which is why deep paging is slow.
    this.context.runtime.work.nanos += seen * COST.skiplistHop;
  }

  /** A stored result is built as a skiplist, and packed afterwards if it turns out small. */
  compactIfSmall(): void {
    const { settings } = this.context;
    if (this.store instanceof ListpackZset || limitPassed(settings, this.length, 0) !== null) return;
    let longestMember = 0;
    this.forEach((member) => (longestMember = Math.max(longestMember, member.length)));
    if (limitPassed(settings, this.length, longestMember) !== null) return;
    const packed = new ListpackZset();
    this.forEach((member, score) => packed.append(member, score));
    this.store = packed;
  }

  convertToSkiplist(cause: keyof EncodingLimits | null): void {
    const skiplist = new SkiplistZset(this.context.runtime);
    this.forEach((member, score) => skiplist.insert(member, score));
    this.store = skiplist;
    this.adoptStore();
    reportConversion(this.context, this, 'listpack', cause);
  }

  estimateBytes(samples: number): number {
    return this.store instanceof SkiplistZset ? this.store.estimateBytes(samples) : this.bytes;
  }

  copy(): ZsetValue {
    return new ZsetValue(this.context, this.store.copy());
  }

  private adoptStore(): void {
    if (this.store instanceof SkiplistZset) {
      this.store.list.owner = this;
      this.store.table.dict.owner = this;
    }
  }
}

function limitPassed(
  limits: EncodingLimits,
  length: number,
  memberLength: number,
): keyof EncodingLimits | null {
  if (length > limits['zset-max-listpack-entries']) return 'zset-max-listpack-entries';
  return memberLength > limits['zset-max-listpack-value'] ? 'zset-max-listpack-value' : null;
}
