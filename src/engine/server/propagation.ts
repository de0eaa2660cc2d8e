import type { Bytes } from '../base/bytes';
import type { Hooks } from './hooks';

/** Where a write goes, as bits. */
export const TARGETS = { none: 0, aof: 1, replicas: 2, all: 3 };

/**
 * Collects the writes of one unit of work for the AOF and the replicas. Several writes from one command, such as
 * the deletion of a dead key and the SET that found it, go out inside MULTI and EXEC, so that they stay atomic.
 */
export class Propagation {
  /** A script can narrow this for its own writes, with `redis.set_repl`. */
  targets = TARGETS.all;
  private readonly pending: { db: number; argv: readonly Bytes[]; targets: number }[] = [];

  constructor(private readonly hooks: Hooks) {}

  add(db: number, argv: readonly Bytes[], targets = this.targets): void {
    if (this.hooks.propagate.length > 0 && targets !== TARGETS.none) this.pending.push({ db, argv, targets });
  }

  /** Expiry and eviction delete unrelated keys, which need no transaction. */
  flush(atomically = false): void {
    if (this.pending.length === 0) return;
    const writes = this.pending.splice(0);
    if (atomically && writes.length > 1) {
      writes.unshift({ db: writes[0].db, argv: ['MULTI'], targets: TARGETS.all });
      writes.push({ db: writes[writes.length - 1].db, argv: ['EXEC'], targets: TARGETS.all });
    }
    for (const { db, argv, targets } of writes) {
      for (const hook of this.hooks.propagate) hook(db, argv, targets);
    }
  }
}
