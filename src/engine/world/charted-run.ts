import type { Workload } from './action';
import type { Outcome } from './outcome';
import type { WorkloadResult, WorkloadRun } from './workload';
import type { World } from './world';

const SAMPLES_PER_RUN = 100;

/** Where a run stands after `done` keys or reads. Counts and time are since it began. */
export interface Sample extends WorkloadResult {
  done: number;
  elapsedMs: number;
  usedBytes: number;
  /** 0 without a limit. */
  maxBytes: number;
  expired: number;
  evicted: number;
}

/** A workload that is run a little at a time, and measured as it goes. */
export class ChartedRun {
  readonly samples: Sample[] = [];
  private readonly turns: Generator<WorkloadRun, Outcome, boolean>;
  private readonly run: WorkloadRun;
  private readonly atStart: Pick<Sample, 'elapsedMs' | 'expired' | 'evicted'>;

  constructor(
    private readonly world: World,
    workload: Workload,
  ) {
    this.turns = world.performGradually(workload);
    this.run = this.turns.next(true).value as WorkloadRun;
    this.atStart = this.counters();
    this.sample();
  }

  get done(): number {
    return this.run.done;
  }

  get total(): number {
    return this.run.total;
  }

  get isComplete(): boolean {
    return this.done >= this.total;
  }

  /** Takes at least one turn, if any is left. */
  advance(goesOn: () => boolean): void {
    const interval = Math.ceil(this.total / SAMPLES_PER_RUN);
    while (!this.isComplete) {
      this.turns.next(true);
      if (this.done % interval === 0) this.sample();
      if (!goesOn()) return;
    }
  }

  /** Logs the run as far as it has come. */
  finish(): Outcome {
    if (this.samples.at(-1)!.done !== this.done) this.sample();
    return this.turns.next(false).value as Outcome;
  }

  private counters(): ChartedRun['atStart'] {
    const { host, keyspace } = this.world.server;
    const { expiredKeys, evictedKeys } = keyspace.stats;
    return { elapsedMs: host.nowMicros() / 1000, expired: expiredKeys, evicted: evictedKeys };
  }

  private sample(): void {
    const { keyspace, settings } = this.world.server;
    const { elapsedMs, expired, evicted } = this.counters();
    this.samples.push({
      ...this.run.result,
      done: this.done,
      elapsedMs: elapsedMs - this.atStart.elapsedMs,
      usedBytes: keyspace.memory.bytes,
      maxBytes: Number(settings.maxmemory),
      expired: expired - this.atStart.expired,
      evicted: evicted - this.atStart.evicted,
    });
  }
}
