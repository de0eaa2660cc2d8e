import type { Host } from '../base/host';
import type { Dict } from '../structures/dict';
import { DATABASES_PER_TICK } from './active-expiry';
import type { Database } from './database';
import type { KeyspaceSettings } from './settings';

const STEPS_PER_BATCH = 100;
const REHASH_BUDGET_MS = 1;

/** Cron's care of the keyspace dicts: without it an idle server would never shrink one or finish a rehash. */
export class TableUpkeep {
  private nextToShrink = 0;
  private nextToRehash = 0;

  constructor(
    private readonly host: Host,
    private readonly settings: KeyspaceSettings,
    private readonly databases: readonly Database[],
  ) {}

  private get databasesPerTick(): number {
    return Math.min(this.databases.length, DATABASES_PER_TICK);
  }

  get isDone(): boolean {
    const isSettled = (dict: Dict<unknown>): boolean =>
      dict.target === null ? !dict.isSparse : !this.settings.activerehashing;
    return this.databases.every(({ keys, expires }) => isSettled(keys) && isSettled(expires));
  }

  /** Redis's `tryResizeHashTables`. */
  shrinkSparseTables(): void {
    for (let visit = 0; visit < this.databasesPerTick; visit++) {
      const db = this.databases[this.nextToShrink];
      this.nextToShrink = (this.nextToShrink + 1) % this.databases.length;
      db.keys.shrinkIfSparse();
      db.expires.shrinkIfSparse();
    }
  }

  /** Gives one rehashing dict about a millisecond (`incrementallyRehash`). */
  rehashOneTable(): void {
    if (!this.settings.activerehashing) return;
    for (let visit = 0; visit < this.databasesPerTick; visit++) {
      const { keys, expires } = this.databases[this.nextToRehash];
      const dict = keys.target !== null ? keys : expires;
      if (dict.target !== null) {
        this.rehashForAWhile(dict);
        return;
      }
      this.nextToRehash = (this.nextToRehash + 1) % this.databases.length;
    }
  }

  /** Redis compares whole milliseconds here, so the slice really lasts between one and two. */
  private rehashForAWhile(dict: Dict<unknown>): void {
    const wholeMs = (): number => Math.floor(this.host.nowMicros() / 1000);
    const stopAfter = wholeMs() + REHASH_BUDGET_MS;
    let hasMore = true;
    while (hasMore && wholeMs() <= stopAfter) hasMore = dict.rehash(STEPS_PER_BATCH, 'cron');
  }
}
