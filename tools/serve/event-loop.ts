import type { Server } from '../../src/engine/server/server';

/** Gives a node, which has no loop of its own, its turns in Node's: its timers, and `beforeSleep`. */
export class EventLoop {
  private timeout: NodeJS.Timeout | undefined;
  private wakesAtMicros = Infinity;

  constructor(
    private readonly redis: Server,
    private readonly reportBug: (error: unknown) => void,
  ) {
    this.sleep();
  }

  /** Call this when the node has been given all the input there is. */
  sleep(): void {
    const { redis } = this;
    try {
      redis.beforeSleep();
    } catch (error) {
      this.reportBug(error);
    }

    const dueMicros = redis.timers.nextDueMicros;
    if (dueMicros >= this.wakesAtMicros) return;
    clearTimeout(this.timeout);
    this.wakesAtMicros = dueMicros;
    const delayMs = Math.ceil((dueMicros - redis.host.nowMicros()) / 1000);
    // It is the listening socket that keeps the process alive.
    this.timeout = setTimeout(() => this.wake(), Math.max(delayMs, 1)).unref();
  }

  stop(): void {
    clearTimeout(this.timeout);
    this.wakesAtMicros = -Infinity;
  }

  private wake(): void {
    this.wakesAtMicros = Infinity;
    try {
      this.redis.timers.runDue();
    } catch (error) {
      this.reportBug(error);
    }
    this.sleep();
  }
}
