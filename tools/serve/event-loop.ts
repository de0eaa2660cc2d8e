import type { Server } from '../../src/engine/server/server';

/** Node takes a longer one for 1 ms. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export interface Flushable {
  flush(): void;
}

/** Gives a node, which has no loop of its own, its turns in Node's: its timers, and `beforeSleep`. */
export class EventLoop {
  private timeout: NodeJS.Timeout | undefined;
  private wakesAtMicros = Infinity;
  private isTurnEnding = false;
  private readonly unflushed: Flushable[] = [];
  /** During a blocking read: the one source that is heard. The work of all others is held back, in order. */
  private awaited: object | null = null;
  private readonly held: (() => void)[] = [];

  constructor(
    private readonly redis: Server,
    private readonly reportBug: (error: unknown) => void,
  ) {
    this.setAlarm();
  }

  /** With the AOF on, no reply may leave before `beforeSleep` has written what it acknowledges. */
  get holdsReplies(): boolean {
    return this.redis.settings.appendonly;
  }

  /** Runs some of the engine's work, and returns false if it threw. */
  run(work: () => void, source?: object): boolean {
    const mustWait = this.awaited === null ? this.held.length > 0 : source !== this.awaited;
    if (!mustWait) return this.runNow(work);
    this.held.push(work);
    return true;
  }

  /** `Network.waitOn` */
  waitOn(source: object, timeoutMs: number, timedOut: () => void): () => void {
    const release = (): void => {
      clearTimeout(timeout);
      this.awaited = null;
    };
    const timeout = setTimeout(
      () => {
        release();
        this.runNow(timedOut);
      },
      Math.min(timeoutMs, LONGEST_TIMEOUT_MS),
    );
    this.awaited = source;
    return release;
  }

  private runNow(work: () => void): boolean {
    if (!this.isTurnEnding) setImmediate(() => this.endTurn());
    this.isTurnEnding = true;
    try {
      work();
      return true;
    } catch (error) {
      this.reportBug(error);
      return false;
    }
  }

  /**
   * Like Redis, it reads from every client that is ready before it writes to any. Writes that come together
   * wake the other process less often, which saves a quarter of the time of an unpipelined command.
   */
  flushAtEndOfTurn(output: Flushable): void {
    this.unflushed.push(output);
  }

  stop(): void {
    clearTimeout(this.timeout);
    this.wakesAtMicros = -Infinity;
  }

  private endTurn(): void {
    while (this.awaited === null && this.held.length > 0) this.runNow(this.held.shift()!);
    this.runNow(() => this.redis.beforeSleep());
    this.isTurnEnding = false;
    for (const output of this.unflushed.splice(0)) output.flush();
    this.setAlarm();
  }

  private setAlarm(): void {
    const dueMicros = this.redis.timers.nextDueMicros;
    if (dueMicros >= this.wakesAtMicros || this.awaited !== null) return;
    clearTimeout(this.timeout);
    this.wakesAtMicros = dueMicros;
    const delayMs = Math.ceil((dueMicros - this.redis.host.nowMicros()) / 1000);
    this.timeout = setTimeout(() => this.wake(), Math.max(delayMs, 1));
  }

  private wake(): void {
    this.wakesAtMicros = Infinity;
    this.run(() => this.redis.timers.runDue());
  }
}
