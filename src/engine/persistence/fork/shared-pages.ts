import type { Bytes } from '../../base/bytes';
import { POINTER_BYTES } from '../../base/memory';
import { COST } from '../../base/work';
import { BASELINE_BYTES } from '../../keyspace/memory-ledger';
import { addHook } from '../../server/hooks';
import type { Server } from '../../server/server';
import { HASH_MASK } from '../../structures/runtime';

export const PAGE_BYTES = 4096;

/** A run of pages. */
export interface Area {
  readonly first: number;
  readonly count: number;
}

function pagesFor(bytes: number): number {
  return Math.ceil(bytes / PAGE_BYTES);
}

/**
 * A model of copy-on-write. At the fork, parent and child share every page. When the parent first writes to a
 * page, the kernel copies it, and the child keeps the old one.
 *
 * JavaScript has no addresses, so the places are modelled: the bucket arrays lie together, and a key's value lies
 * among the data where its hash points. The writes are the real ones.
 */
export class SharedPages {
  readonly baseline: Area = { first: 0, count: pagesFor(BASELINE_BYTES) };
  readonly buckets: Area;
  readonly data: Area;
  /** 1 for each page that has been copied. */
  readonly isCopied: Uint8Array;
  copiedCount = 0;
  /** The page that the latest write fell on, with its key. */
  latest: { page: number; key: Bytes; wasShared: boolean } | null = null;

  /** Keys made since the fork. They lie in new memory, which the child never had. */
  private readonly newKeys = new Set<Bytes>();
  private writes = 0;

  constructor(private readonly server: Server) {
    const { databases, memory } = server.keyspace;
    const bucketCount = databases.reduce((sum, db) => sum + db.keys.bucketCount + db.expires.bucketCount, 0);
    const bucketBytes = bucketCount * POINTER_BYTES;
    this.buckets = { first: this.baseline.count, count: Math.max(1, pagesFor(bucketBytes)) };
    this.data = {
      first: this.buckets.first + this.buckets.count,
      count: Math.max(1, pagesFor(memory.dataBytes - bucketBytes)),
    };
    this.isCopied = new Uint8Array(this.data.first + this.data.count);
  }

  get copiedBytes(): number {
    return this.copiedCount * PAGE_BYTES;
  }

  /** Follows the parent's writes until the returned function is called. */
  watch(): () => void {
    const { hooks } = this.server;
    const undos = [
      addHook(hooks.keyAdded, (db, key) => this.newKeys.add(`${db} ${key}`)),
      addHook(hooks.keyModified, (db, key) => this.keyModified(db, key)),
      addHook(hooks.flushing, (dbs) => this.flushing(dbs)),
    ];
    return () => undos.forEach((undo) => undo());
  }

  private keyModified(db: number, key: Bytes): void {
    const { runtime, keyspace } = this.server;
    const place = runtime.hash(key) / (HASH_MASK + 1);
    const value = keyspace.databases[db].keys.peek(key)?.value;
    const isNew = this.newKeys.has(`${db} ${key}`);
    // Linking or unlinking an entry changes its bucket.
    if (isNew || value === undefined) this.copy(this.buckets, place, 0, key);
    if (isNew) return;
    // A command changes one spot of a large value, and the next command another.
    const offset = this.writes++ % Math.max(1, pagesFor(value?.bytes ?? 0));
    this.copy(this.data, place, offset, key);
  }

  /** Freeing a key writes to it. */
  private flushing(dbs: readonly number[]): void {
    for (const db of dbs) {
      this.server.keyspace.databases[db].keys.forEach(({ key }) => this.keyModified(db, key));
    }
  }

  private copy({ first, count }: Area, place: number, offset: number, key: Bytes): void {
    const page = first + ((Math.floor(place * count) + offset) % count);
    const wasShared = this.isCopied[page] === 0;
    this.latest = { page, key, wasShared };
    if (!wasShared) return;
    this.isCopied[page] = 1;
    this.copiedCount++;
    this.server.runtime.work.nanos += COST.copyPage;
  }
}
