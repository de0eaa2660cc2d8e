import type { Bytes } from '../base/bytes';
import { allocationSize, type ByteCounter, POINTER_BYTES } from '../base/memory';
import { COST, costInPass } from '../base/work';
import type { DictEvent, Place, RehashCause } from '../frames/dict';
import { INITIAL_SIZE, isFull, isSparse, isUrgent, sizeFor } from './dict-sizing';
import { type DictEntry, DictTable, ENTRY_BYTES } from './dict-table';
import type { Runtime } from './runtime';

export const DICT_BYTES = 56;
const ALLOCATED_ENTRY_BYTES = allocationSize(ENTRY_BYTES);

/** A step gives up after this many empty buckets, so that it stays short in a sparse table. */
const EMPTY_VISITS_PER_STEP = 10;

export interface DictOptions {
  /** Receives the bytes of the tables and entries. Keys and values are the owner's to count. */
  memory: ByteCounter;
  /** What the probe should take this dict to be part of. Without an owner it reports nothing. */
  owner: object | null;
  /** May put off a growth that needs `bytes` more. */
  mayGrow?: (bytes: number, loadFactor: number) => boolean;
}

/**
 * Redis's hash table, with chained buckets and incremental rehashing.
 *
 * Resizing a large table in one go would stall every client. So a resize only allocates `target`; from then
 * on each operation first moves one bucket of `table` over, until `table` is empty and `target` replaces it.
 */
export class Dict<Value> {
  /** Redis's `ht_table[0]`. */
  table = new DictTable<Value>(0);
  /** Redis's `ht_table[1]`, which exists only while rehashing. */
  target: DictTable<Value> | null = null;
  /** Buckets of `table` below this index have been moved; -1 when not rehashing. */
  rehashidx = -1;
  owner: object | null;

  private pauses = 0;
  private readonly memory: ByteCounter;
  private readonly mayGrow: DictOptions['mayGrow'];

  constructor(
    readonly runtime: Runtime,
    options: DictOptions,
  ) {
    this.memory = options.memory;
    this.owner = options.owner;
    this.mayGrow = options.mayGrow;
  }

  get size(): number {
    return this.target === null ? this.table.used : this.table.used + this.target.used;
  }

  get bucketCount(): number {
    return this.target === null ? this.table.size : this.table.size + this.target.size;
  }

  get tables(): DictTable<Value>[] {
    return this.target === null ? [this.table] : [this.table, this.target];
  }

  get isWatched(): boolean {
    return this.runtime.probe !== null && this.owner !== null;
  }

  find(key: Bytes): DictEntry<Value> | null {
    if (this.size === 0) return null;
    this.beginOperation('find');
    const hash = this.runtime.hash(key);
    if (this.isWatched) this.reportFind(key, hash);
    return this.locate(key, hash);
  }

  /** A lookup whose result nobody needs. Its rehash step, its time and its frame are all that is left of it. */
  findAndIgnore(key: Bytes): void {
    if (this.isWatched) this.find(key);
    else if (this.size > 0) this.beginOperation('find');
  }

  /** Looks without taking a rehash step, for those who must change nothing. */
  peek(key: Bytes): DictEntry<Value> | null {
    return this.size === 0 ? null : this.locate(key, this.runtime.hash(key));
  }

  /** Adds the key and returns null or, if it is there already, leaves it alone and returns its entry. */
  add(key: Bytes, value: Value): DictEntry<Value> | null {
    this.beginOperation('add');
    // This comes before the search, so even an add that finds its key can start a rehash.
    if (this.target === null) this.growIfFull();

    const hash = this.runtime.hash(key);
    const existing = this.locate(key, hash);
    if (existing !== null) {
      if (this.isWatched) this.reportFind(key, hash);
      return existing;
    }
    // New entries go to the new table, so the old one can only get emptier.
    (this.target ?? this.table).link({ key, hash, value, next: null });
    this.memory.bytes += ALLOCATED_ENTRY_BYTES;
    this.runtime.work.nanos += COST.allocateEntry;
    if (this.isWatched) this.reportAdd(key, hash);
    return null;
  }

  /** Returns the entry that was removed, if any. */
  delete(key: Bytes): DictEntry<Value> | null {
    if (this.size === 0) return null;
    this.beginOperation('delete');
    const hash = this.runtime.hash(key);
    const fromTable = this.table.unlink(key, hash);
    const removed = fromTable ?? this.target?.unlink(key, hash) ?? null;
    if (removed === null) return null;

    this.memory.bytes -= ALLOCATED_ENTRY_BYTES;
    if (this.isWatched) {
      const place = this.placeIn(fromTable === null ? 1 : 0, hash);
      this.report({ kind: 'delete', entry: { key, hash }, place });
    }
    return removed;
  }

  clear(): void {
    this.memory.bytes -= this.size * ALLOCATED_ENTRY_BYTES + this.table.bytes + (this.target?.bytes ?? 0);
    this.table = new DictTable(0);
    this.target = null;
    this.rehashidx = -1;
  }

  /**
   * Visits the entries in Redis's order, old table first, until `visit` returns false. Rehashing waits
   * meanwhile, or an entry could move ahead and be seen twice. `visit` may delete the entry that it is given.
   */
  forEach(visit: (entry: DictEntry<Value>) => unknown): void {
    const visitNanos = costInPass(COST.visitEntry, this.size);
    this.pauses++;
    try {
      for (const { buckets } of this.tables) {
        for (let index = 0; index < buckets.length; index++) {
          for (let entry = buckets[index]; entry !== null; entry = entry.next) {
            this.runtime.work.nanos += visitNanos;
            if (visit(entry) === false) return;
          }
        }
      }
    } finally {
      this.pauses--;
    }
  }

  /** Starts a resize to the size that suits this many entries, unless one is under way. */
  resizeFor(entries: number): void {
    const { table } = this;
    const size = sizeFor(entries);
    if (this.target !== null || table.used > entries || size === table.size) return;

    const fresh = new DictTable<Value>(size);
    this.memory.bytes += fresh.bytes;
    if (table.size === 0) {
      this.table = fresh;
      if (this.isWatched) this.report({ kind: 'allocate', size });
    } else {
      this.target = fresh;
      this.rehashidx = 0;
      if (this.isWatched) this.report({ kind: 'resize', from: table.size, to: size, used: table.used });
    }
  }

  get isSparse(): boolean {
    return isSparse(this.size, this.bucketCount);
  }

  shrinkIfSparse(): void {
    if (this.isSparse && !this.runtime.hasChild) this.resizeFor(this.table.used);
  }

  /** Moves up to `steps` non-empty buckets (`dictRehash`). Returns whether any are left. */
  rehash(steps: number, cause: RehashCause): boolean {
    const { table, target } = this;
    if (target === null || this.pauses > 0) return false;
    if (this.runtime.hasChild && !isUrgent(table.size, target.size)) return false;

    let emptyVisitsLeft = steps * EMPTY_VISITS_PER_STEP;
    for (let step = 0; step < steps && table.used > 0; step++) {
      let skipped = 0;
      while (table.buckets[this.rehashidx] === null) {
        this.rehashidx++;
        this.runtime.work.nanos += COST.visitEmptyBucket;
        skipped++;
        if (--emptyVisitsLeft === 0) {
          if (this.isWatched) this.report({ kind: 'skip', cause, skipped });
          return true;
        }
      }
      if (this.isWatched) this.moveBucketAndReport(target, cause, skipped);
      else this.moveBucket(target);
    }
    if (table.used > 0) return true;

    this.memory.bytes -= table.bytes;
    this.table = target;
    this.target = null;
    this.rehashidx = -1;
    if (this.isWatched) this.report({ kind: 'finish', from: table.size, to: target.size });
    return false;
  }

  private beginOperation(cause: RehashCause): void {
    this.runtime.work.nanos += COST.dictOperation;
    if (this.target !== null) this.rehash(1, cause);
  }

  private locate(key: Bytes, hash: number): DictEntry<Value> | null {
    return this.table.find(key, hash) ?? this.target?.find(key, hash) ?? null;
  }

  private growIfFull(): void {
    const { used, size } = this.table;
    if (size === 0) {
      this.resizeFor(INITIAL_SIZE);
    } else if (
      isFull(used, size, this.runtime.hasChild) &&
      this.mayGrow?.(sizeFor(used + 1) * POINTER_BYTES, used / size) !== false
    ) {
      this.resizeFor(used + 1);
    }
  }

  /** Entries are relinked, never copied. */
  private moveBucket(target: DictTable<Value>): void {
    const { table } = this;
    let entry = table.buckets[this.rehashidx];
    table.buckets[this.rehashidx++] = null;
    while (entry !== null) {
      const { next } = entry;
      target.link(entry);
      table.used--;
      this.runtime.work.nanos += COST.moveEntry;
      entry = next;
    }
  }

  private moveBucketAndReport(target: DictTable<Value>, cause: RehashCause, skipped: number): void {
    const bucket = this.rehashidx;
    const moved = this.table.collect(bucket).map(({ key, hash }) => ({ key, hash, to: hash & target.mask }));
    this.moveBucket(target);
    this.report({ kind: 'move', cause, bucket, skipped, moved });
  }

  private reportFind(key: Bytes, hash: number): void {
    let compared = 0;
    let found: Place | null = null;
    for (const index of [0, 1] as const) {
      const table = index === 0 ? this.table : this.target;
      let entry = table?.buckets[hash & table.mask] ?? null;
      for (; entry !== null && found === null; entry = entry.next) {
        compared++;
        if (entry.hash === hash && entry.key === key) found = this.placeIn(index, hash);
      }
    }
    this.report({ kind: 'find', entry: { key, hash }, found, compared });
  }

  private reportAdd(key: Bytes, hash: number): void {
    const place = this.placeIn(this.target === null ? 0 : 1, hash);
    const chainLength = (this.target ?? this.table).collect(place.bucket).length;
    this.report({ kind: 'add', entry: { key, hash }, place, chainLength });
  }

  private placeIn(table: 0 | 1, hash: number): Place {
    return { table, bucket: hash & (table === 0 ? this.table : this.target!).mask };
  }

  private report(event: DictEvent): void {
    this.runtime.probe?.report('dict', this, event);
  }
}
