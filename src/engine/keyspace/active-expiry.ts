import { COST } from '../base/work';
import type { Int64 } from '../base/integers';
import type { CycleKind, Deadline } from '../frames/expiry';
import { INITIAL_SIZE } from '../structures/dict-sizing';
import type { DictEntry } from '../structures/dict-table';
import type { Database } from './database';
import type { KeyspaceState } from './keyspace-state';

export const DATABASES_PER_TICK = 16;
const BUCKETS_PER_WANTED_KEY = 20;
const ROUNDS_PER_CLOCK_CHECK = 16;
const STALE_SHARE_SMOOTHING = 0.05;
const AVERAGE_TTL_WEIGHT = 50;
const CURSOR_RANGE = 2 ** 30;

interface Tuning {
  keysPerRound: number;
  fastBudgetMicros: number;
  slowBudgetPercent: number;
  stalePercentLimit: number;
}

function tuningFor(effort: number): Tuning {
  const extra = effort - 1;
  return {
    keysPerRound: 20 + 5 * extra,
    fastBudgetMicros: 1000 + 250 * extra,
    slowBudgetPercent: 25 + 2 * extra,
    stalePercentLimit: 10 - extra,
  };
}

interface Cycle {
  readonly kind: CycleKind;
  readonly tuning: Tuning;
  readonly startMicros: number;
  readonly budgetMicros: number;
  /** Rounds, and visits to databases that needed none. The clock is read every so many of these. */
  iterations: number;
}

interface Tally {
  rounds: number;
  sampled: number;
  expired: number;
}

/**
 * Finds the dead keys that nobody looks up (`activeExpireCycle`). It works in rounds of about 20 keys, and
 * goes on while a round finds enough dead ones to suggest that there are more, until its time is spent.
 */
export class ActiveExpiry {
  private nextDatabase = 0;
  private ranOutOfTime = false;
  private lastFastStartMicros = 0;

  constructor(
    private readonly state: KeyspaceState,
    private readonly databases: readonly Database[],
  ) {}

  get isDone(): boolean {
    return !this.ranOutOfTime && this.databases.every((db) => db.expires.size === 0 && db.averageTtl === 0);
  }

  /** Runs in every cron tick, for up to a quarter of it. */
  runSlowCycle(hz: number): void {
    const tuning = tuningFor(this.state.settings['active-expire-effort']);
    this.run('slow', tuning, Math.floor((tuning.slowBudgetPercent * 10_000) / hz));
  }

  /** Runs before the event loop sleeps, but only while the previous cycle left work undone. */
  runFastCycle(): void {
    if (!this.ranOutOfTime) return;
    const tuning = tuningFor(this.state.settings['active-expire-effort']);
    const now = this.state.host.nowMicros();
    if (now < this.lastFastStartMicros + 2 * tuning.fastBudgetMicros) return;
    this.lastFastStartMicros = now;
    this.run('fast', tuning, tuning.fastBudgetMicros);
  }

  /** Accounts for slow cycles that would have found no dead key. */
  skipEmptyCycles(count: number): void {
    this.state.stats.expiredStaleShare *= (1 - STALE_SHARE_SMOOTHING) ** count;
  }

  private run(kind: CycleKind, tuning: Tuning, budgetMicros: number): void {
    const { state, databases } = this;
    if (state.isFrozen || state.followsMaster) return;
    const cycle: Cycle = { kind, tuning, budgetMicros, startMicros: state.readClock(), iterations: 0 };
    const visits = this.ranOutOfTime ? databases.length : Math.min(databases.length, DATABASES_PER_TICK);
    this.ranOutOfTime = false;

    let sampled = 0;
    let expired = 0;
    for (let visit = 0; visit < visits && !this.ranOutOfTime; visit++) {
      const db = databases[this.nextDatabase];
      // Moving on first means that one database full of dead keys cannot starve the others.
      this.nextDatabase = (this.nextDatabase + 1) % databases.length;
      const tally = this.sweep(db, cycle);
      sampled += tally.sampled;
      expired += tally.expired;
      if (tally.expired > 0) this.reportCycle(db, cycle, tally);
    }

    const { stats } = state;
    const staleShare = sampled === 0 ? 0 : expired / sampled;
    stats.expiredStaleShare += (staleShare - stats.expiredStaleShare) * STALE_SHARE_SMOOTHING;
    stats.expireCycleMicros += this.usedMicros(cycle);
    if (this.ranOutOfTime) stats.expireCyclesOutOfTime++;
  }

  private sweep(db: Database, cycle: Cycle): Tally {
    const tally: Tally = { rounds: 0, sampled: 0, expired: 0 };
    const { stalePercentLimit, keysPerRound } = cycle.tuning;
    for (let repeat = true; repeat;) {
      cycle.iterations++;
      const { size, bucketCount } = db.expires;
      if (size === 0) db.averageTtl = 0;
      // Walking a nearly empty table is not worth it; cron will shrink it soon.
      if (size === 0 || (bucketCount > INITIAL_SIZE && size * 100 < bucketCount)) break;

      const firstCursor = db.expiresCursor;
      const firstBucket = firstCursor & db.expires.table.mask;
      const sample = this.runRound(db, Math.min(size, keysPerRound));
      const expired = sample.filter((key) => key.expired).length;
      tally.rounds++;
      tally.sampled += sample.length;
      tally.expired += expired;

      this.ranOutOfTime =
        cycle.iterations % ROUNDS_PER_CLOCK_CHECK === 0 && this.usedMicros(cycle) > cycle.budgetMicros;
      const isStale = sample.length === 0 || Math.floor((expired * 100) / sample.length) > stalePercentLimit;
      repeat = isStale && !this.ranOutOfTime;

      this.state.runtime.probe?.report('expiry', db, {
        kind: 'round',
        cycle: cycle.kind,
        round: tally.rounds,
        firstBucket,
        bucketsWalked: (db.expiresCursor - firstCursor + CURSOR_RANGE) % CURSOR_RANGE,
        sample,
        stalePercentLimit,
        next: this.ranOutOfTime ? 'out-of-time' : repeat ? 'repeat' : 'done',
        usedMicros: this.usedMicros(cycle),
        budgetMicros: cycle.budgetMicros,
      });
    }
    return tally;
  }

  /** Takes whole buckets in order from the cursor. Nothing about it is random. */
  private runRound(db: Database, wanted: number): (Deadline & { expired: boolean })[] {
    const { state } = this;
    state.readClock();
    const sample: (Deadline & { expired: boolean })[] = [];
    const chain: DictEntry<Int64>[] = [];
    let buckets = 0;

    while (sample.length < wanted && buckets < wanted * BUCKETS_PER_WANTED_KEY) {
      for (const tableIndex of [0, 1]) {
        // Read afresh each time: a deletion is a rehash step, and may have ended the rehash.
        const table = tableIndex === 0 ? db.expires.table : db.expires.target;
        if (table === null) break;
        buckets++;
        chain.length = 0;
        for (const { key, value } of table.collect(db.expiresCursor & table.mask, chain)) {
          const expired = state.now > value;
          sample.push({ key, at: Number(value), expired });
          if (expired) db.expire(key);
        }
      }
      db.expiresCursor = (db.expiresCursor + 1) % CURSOR_RANGE;
    }
    state.runtime.work.nanos += buckets * COST.visitEmptyBucket + sample.length * COST.visitEntry;
    this.updateAverageTtl(db, sample);
    return sample;
  }

  private updateAverageTtl(db: Database, sample: readonly Deadline[]): void {
    let total = 0;
    let living = 0;
    for (const { at } of sample) {
      if (at <= this.state.now) continue;
      total += at - this.state.now;
      living++;
    }
    if (living === 0) return;
    const mean = Math.floor(total / living);
    const previous = db.averageTtl === 0 ? mean : db.averageTtl;
    db.averageTtl =
      Math.floor(previous / AVERAGE_TTL_WEIGHT) * (AVERAGE_TTL_WEIGHT - 1) +
      Math.floor(mean / AVERAGE_TTL_WEIGHT);
  }

  private usedMicros(cycle: Cycle): number {
    return this.state.host.nowMicros() - cycle.startMicros;
  }

  private reportCycle(db: Database, cycle: Cycle, tally: Tally): void {
    this.state.runtime.probe?.report('expiry', db, {
      kind: 'cycle',
      cycle: cycle.kind,
      ...tally,
      outOfTime: this.ranOutOfTime,
      usedMicros: this.usedMicros(cycle),
      budgetMicros: cycle.budgetMicros,
    });
  }
}
