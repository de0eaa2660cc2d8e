import type { Bytes } from '../base/bytes';
import type { Hooks } from './hooks';

/**
 * Collects the writes of one unit of work for the AOF and the replicas. Several writes from one command, such as
 * the deletion of a dead key and the SET that found it, go out inside MULTI and EXEC, so that they stay atomic.
 */
export class Propagation {
  private readonly pending: { db: number; argv: readonly Bytes[] }[] = [];

  constructor(private readonly hooks: Hooks) {}

  add(db: number, argv: readonly Bytes[]): void {
    if (this.hooks.propagate.length > 0) this.pending.push({ db, argv });
  }

  /** Expiry and eviction delete unrelated keys, which need no transaction. */
  flush(atomically = false): void {
    if (this.pending.length === 0) return;
    const writes = this.pending.splice(0);
    if (atomically && writes.length > 1) {
      writes.unshift({ db: writes[0].db, argv: ['MULTI'] });
      writes.push({ db: writes[writes.length - 1].db, argv: ['EXEC'] });
    }
    for (const { db, argv } of writes) {
      for (const hook of this.hooks.propagate) hook(db, argv);
    }
  }
}
