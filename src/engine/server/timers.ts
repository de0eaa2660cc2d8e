import type { Host } from '../base/host';

export interface Timer {
  /** Unix time in microseconds. */
  readonly dueMicros: number;
  readonly run: () => void;
}

/** The event loop's time events. The host calls `runDue` when `nextDueMicros` has come. */
export class Timers {
  /** Latest first, so that the next one is popped off the end. */
  private readonly queue: Timer[] = [];

  constructor(private readonly host: Pick<Host, 'nowMicros'>) {}

  get nextDueMicros(): number {
    return this.queue.at(-1)?.dueMicros ?? Infinity;
  }

  nextDueApartFrom(timer: Timer): number {
    return this.queue.findLast((other) => other !== timer)?.dueMicros ?? Infinity;
  }

  after(ms: number, run: () => void): Timer {
    return this.at(this.host.nowMicros() + ms * 1000, run);
  }

  at(dueMicros: number, run: () => void): Timer {
    const timer = { dueMicros, run };
    const place = this.queue.findLastIndex((other) => other.dueMicros > dueMicros) + 1;
    this.queue.splice(place, 0, timer);
    return timer;
  }

  cancel(timer: Timer): void {
    const place = this.queue.lastIndexOf(timer);
    if (place >= 0) this.queue.splice(place, 1);
  }

  /** A timer that is set meanwhile waits for the next call, so that clients are served in between. */
  runDue(): void {
    const now = this.host.nowMicros();
    const firstDue = this.queue.findLastIndex((timer) => timer.dueMicros > now) + 1;
    for (const timer of this.queue.slice(firstDue).reverse()) {
      if (!this.queue.includes(timer)) continue;
      this.cancel(timer);
      timer.run();
    }
  }
}
