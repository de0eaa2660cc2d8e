import type { Bytes } from '../../base/bytes';
import type { Keyspace } from '../../keyspace/keyspace';
import { isLfu, isVolatile } from '../../keyspace/settings';

interface Access {
  /** Counts uses across all keys, so no two keys tie. */
  sequence: number;
  /** Since the node started, which keeps the number small. */
  atMs: number;
  uses: number;
}

const SEQUENCE_RANGE = 2 ** 32;

/** The exact history of every key's use, which Redis does not spend the memory on. */
export class AccessLog {
  private readonly databases: Map<Bytes, Access>[];
  private readonly startedAt: number;
  private sequence = 0;
  /** How many keys there are, in all databases. */
  size = 0;

  constructor(private readonly keyspace: Keyspace) {
    this.databases = keyspace.databases.map(() => new Map());
    this.startedAt = keyspace.now;
  }

  record(db: number, key: Bytes): void {
    const atMs = this.keyspace.now - this.startedAt;
    const access = this.databases[db].get(key);
    if (access === undefined) {
      this.databases[db].set(key, { sequence: ++this.sequence, atMs, uses: 1 });
      this.size++;
    } else {
      access.sequence = ++this.sequence;
      access.atMs = atMs;
      access.uses++;
    }
  }

  remove(db: number, key: Bytes): void {
    if (this.databases[db].delete(key)) this.size--;
  }

  flush(db: number): void {
    this.size -= this.databases[db].size;
    this.databases[db].clear();
  }

  swap(first: number, second: number): void {
    [this.databases[first], this.databases[second]] = [this.databases[second], this.databases[first]];
  }

  /** The exact algorithm evicts in ascending order of this. Null for a key that the policy may not evict. */
  heat(db: number, key: Bytes, access = this.databases[db].get(key)): number | null {
    if (access === undefined) return null;
    const policy = this.keyspace.settings['maxmemory-policy'];
    if (isVolatile(policy)) {
      const deadline = this.keyspace.databases[db].expires.peek(key);
      if (deadline === null) return null;
      if (policy === 'volatile-ttl') return Number(deadline.value);
    }
    return isLfu(policy) ? access.uses * SEQUENCE_RANGE + access.sequence : access.sequence;
  }

  /** The same order in a reader's units: idle milliseconds, uses, or milliseconds to live. */
  exactMeasure(db: number, key: Bytes, now: number): number {
    const policy = this.keyspace.settings['maxmemory-policy'];
    const access = this.databases[db].get(key)!;
    if (policy === 'volatile-ttl') return this.heat(db, key)! - now;
    return isLfu(policy) ? access.uses : now - this.startedAt - access.atMs;
  }

  /** The time from the oldest last use of a key to the newest. */
  usedWithinMs(): number {
    let oldest = Infinity;
    let newest = 0;
    for (const accesses of this.databases) {
      for (const { atMs } of accesses.values()) {
        oldest = Math.min(oldest, atMs);
        newest = Math.max(newest, atMs);
      }
    }
    return Math.max(0, newest - oldest);
  }

  forEachCandidate(visit: (db: number, key: Bytes, heat: number) => void): void {
    this.databases.forEach((accesses, db) => {
      accesses.forEach((access, key) => {
        const heat = this.heat(db, key, access);
        if (heat !== null) visit(db, key, heat);
      });
    });
  }
}
