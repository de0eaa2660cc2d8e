import { DiskError } from '../../base/disk';
import { COST } from '../../base/work';
import type { Server } from '../../server/server';
import type { Timer } from '../../server/timers';
import { SharedPages } from './shared-pages';

/** The output comes in this many pieces, unless that would make them shorter than the next figure. */
const MOST_SLICES = 64;
const SHORTEST_SLICE_MICROS = 1000;

export type ChildOutcome = 'ok' | 'failed' | 'killed';

/** What a child is forked to do. Any step but the last may throw `DiskError`, and then the child fails. */
export interface ChildJob {
  readonly type: 'rdb' | 'aof';
  /** Where the output goes, or null if that is the sockets of replicas. */
  readonly path: string | null;
  /** All of the output, from the data as it is at the fork. */
  serialise(): Uint8Array;
  write(chunk: Uint8Array): void;
  /** After the last chunk. `then` runs its argument as the child's last act, and may be called later. */
  finish(then: (lastAct: () => void) => void): void;
  failed(error: DiskError): void;
  /** In the parent, once it has noticed the end. */
  reaped(child: Child): void;
}

/**
 * A forked process. A real one reads its frozen view of memory bit by bit. This one serialises everything at the
 * instant of the fork, which gives the same bytes, and releases them over the time that the real one would take.
 */
export class Child {
  outcome: ChildOutcome | null = null;
  readonly startedAtMicros: number;
  readonly pages: SharedPages;
  readonly totalKeys: number;
  readonly totalBytes: number;
  releasedBytes = 0;
  readonly durationMicros: number;

  private output: Uint8Array | null;
  private timer: Timer | null = null;
  private readonly stopWatching: () => void;

  constructor(
    private readonly server: Server,
    readonly pid: number,
    readonly job: ChildJob,
    /** How long the fork stopped the parent. */
    readonly forkMicros: number,
  ) {
    this.pages = new SharedPages(server);
    this.stopWatching = this.pages.watch();
    this.output = this.apartFromParent(() => job.serialise());
    for (const hook of server.hooks.snapshotTaken) hook(this.output);
    this.startedAtMicros = server.host.nowMicros();
    this.totalBytes = this.output.length;
    this.totalKeys = server.keyspace.keyCount;
    this.durationMicros = Math.ceil(savingNanos(server, this.totalBytes) / 1000);
    this.act(() => job.write(new Uint8Array(0)));
    this.scheduleSlice();
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.totalBytes === 0 ? 1 : this.releasedBytes / this.totalBytes;
  }

  /** Since the fork. */
  get seconds(): number {
    return this.server.unixSeconds - Math.floor(this.startedAtMicros / 1e6);
  }

  /** As with a signal, the parent finds out later. */
  kill(): void {
    this.end('killed');
  }

  private scheduleSlice(): void {
    if (this.outcome !== null) return;
    const { host, timers } = this.server;
    const sliceMicros = Math.max(SHORTEST_SLICE_MICROS, Math.ceil(this.durationMicros / MOST_SLICES));
    const dueMicros = Math.min(host.nowMicros() + sliceMicros, this.startedAtMicros + this.durationMicros);
    this.timer = timers.at(dueMicros, () => this.act(() => this.releaseSlice()));
  }

  private releaseSlice(): void {
    const elapsedMicros = this.server.host.nowMicros() - this.startedAtMicros;
    const isLast = elapsedMicros >= this.durationMicros;
    const end = isLast
      ? this.totalBytes
      : Math.floor((this.totalBytes * elapsedMicros) / this.durationMicros);
    const chunk = this.output!.subarray(this.releasedBytes, end);
    this.releasedBytes = end;
    this.job.write(chunk);
    if (!isLast) return this.scheduleSlice();
    this.job.finish((lastAct) =>
      this.act(() => {
        lastAct();
        this.end('ok');
      }),
    );
  }

  private act(step: () => void): void {
    if (this.outcome !== null) return;
    try {
      this.apartFromParent(step);
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
      this.job.failed(error);
      this.end('failed');
    }
  }

  private end(outcome: ChildOutcome): void {
    if (this.outcome !== null) return;
    this.outcome = outcome;
    this.output = null;
    this.stopWatching();
    if (this.timer !== null) this.server.timers.cancel(this.timer);
  }

  /** The child has a core of its own, so its work costs the parent no time. */
  private apartFromParent<Result>(step: () => Result): Result {
    const { work } = this.server.runtime;
    const { nanos } = work;
    try {
      return step();
    } finally {
      work.nanos = nanos;
    }
  }
}

/** How long Redis takes to turn the dataset into this many bytes. */
export function savingNanos({ keyspace, settings }: Server, bytes: number): number {
  const delay = settings['rdb-key-save-delay'];
  // A negative delay is a fraction of a microsecond.
  return bytes * COST.rdbByte + Math.round(keyspace.keyCount * 1000 * (delay < 0 ? -1 / delay : delay));
}
