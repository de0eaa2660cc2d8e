import type { Bytes } from '../base/bytes';
import type { Host } from '../base/host';
import { type Int64, parseInt64 } from '../base/integers';
import { COST, costInPass } from '../base/work';
import type { Runtime } from '../structures/runtime';
import { SHARED_INTEGER_COUNT, SharedInteger, StringValue } from '../values/string';
import type { Value, ValueContext } from '../values/value';
import { MemoryLedger } from './memory-ledger';
import { isLfu, isLru, type KeyspaceSettings } from './settings';
import { UsageTracker } from './usage-tracker';

/** A value that takes more effort than this is worth handing to the background thread. */
const LAZY_FREE_THRESHOLD = 64;

/** What the keyspace does of its own accord, for the server to pass on to clients, replicas and the AOF. */
export interface KeyspaceListener {
  keyAdded(db: number, key: Bytes, value: Value): void;
  /** A value left its key, by deletion or overwrite. */
  valueDropped(db: number, key: Bytes, value: Value): void;
  keyMissed(db: number, key: Bytes): void;
  /** A key was deleted because it expired or was evicted. */
  keyReclaimed(db: number, key: Bytes, cause: 'expired' | 'evicted', lazily: boolean): void;
  /** Runs work that the latency monitor knows by this name. */
  timed<Result>(event: string, work: () => Result): Result;
}

export class KeyspaceStats {
  hits = 0;
  misses = 0;
  expiredKeys = 0;
  evictedKeys = 0;
  lazyFreedObjects = 0;
  /** A moving average of the expired share of what active cycles sample, from 0 to 1. */
  expiredStaleShare = 0;
  expireCyclesOutOfTime = 0;
  expireCycleMicros = 0;
}

/** What all databases of a node have in common. */
export class KeyspaceState implements ValueContext {
  /** Unix time in milliseconds. It stands still during a command, so a key cannot expire halfway through. */
  now = 0;
  stats = new KeyspaceStats();
  /** While set, dead keys are hidden but not deleted, and nothing is evicted. */
  isFrozen = false;
  /** A replica hides dead keys, and leaves it to its master to delete or evict any. */
  followsMaster = false;
  /** While commands that have run before are repeated, every key must look as it did then: alive. */
  ignoresDeadlines = false;
  /** A writable replica listens, as it has to expire its own keys itself. */
  onDeadlineSet: ((db: number, key: Bytes) => void) | null = null;
  readonly memory = new MemoryLedger();
  readonly usage: UsageTracker;

  private readonly sharedIntegers = new Array<SharedInteger | undefined>(SHARED_INTEGER_COUNT);
  private readonly startupLruClock: number;

  constructor(
    readonly host: Host,
    readonly runtime: Runtime,
    readonly settings: KeyspaceSettings,
    readonly listener: KeyspaceListener,
  ) {
    this.usage = new UsageTracker(settings, runtime.random, this);
    this.readClock();
    this.usage.updateLruClock();
    this.startupLruClock = this.usage.lruClock;
  }

  /** Sets `now` from the host, and returns the time in microseconds. */
  readClock(): number {
    const micros = this.host.nowMicros();
    this.now = Math.floor(micros / 1000);
    return micros;
  }

  /** Whether a command should delete a key rather than give it this deadline (`checkAlreadyExpired`). */
  hasPassed(deadline: Int64): boolean {
    return deadline <= this.now && !this.followsMaster && !this.ignoresDeadlines;
  }

  /** A string value in the smallest encoding that can hold these bytes (`tryObjectEncoding`). */
  createString(bytes: Bytes): StringValue {
    const integer = parseInt64(bytes);
    return integer === null ? new StringValue(bytes) : this.createInteger(integer);
  }

  createInteger(integer: Int64): StringValue {
    if (
      typeof integer !== 'number' ||
      integer < 0 ||
      integer >= SHARED_INTEGER_COUNT ||
      !this.sharesIntegers
    ) {
      return new StringValue(integer);
    }
    let shared = this.sharedIntegers[integer];
    if (shared === undefined) {
      shared = this.sharedIntegers[integer] = new SharedInteger(integer);
      shared.lru = this.startupLruClock;
    }
    return shared;
  }

  /** Takes a value off the books. Freeing it costs the main thread time, unless it is large and `lazily` is set. */
  free(value: Value, lazily: boolean): void {
    this.memory.release(value);
    const effort = value.freeEffort;
    const nanos = effort > 1 ? (effort - 1) * costInPass(COST.freeElement, effort) : 0;
    if (lazily && effort > LAZY_FREE_THRESHOLD) {
      this.stats.lazyFreedObjects++;
      this.runtime.work.lazyFreeNanos += nanos;
    } else {
      this.runtime.work.nanos += nanos;
    }
  }

  /** Eviction by recency or frequency needs each key to have usage data of its own. */
  private get sharesIntegers(): boolean {
    const policy = this.settings['maxmemory-policy'];
    return this.settings.maxmemory === 0 || !(isLru(policy) || isLfu(policy));
  }
}
