import type { Program, Scheduler } from '../scheduler';

interface Waiter {
  state: 'waiting' | 'admitted' | 'gaveUp';
  wake: () => void;
}

/** Lets a fixed number in at a time. The rest wait in order of arrival, each until its patience ends. */
export class Gate {
  inside = 0;
  waiting = 0;
  longestQueue = 0;
  private queue: Waiter[] = [];
  private head = 0;

  constructor(
    private readonly scheduler: Scheduler,
    readonly size: number,
  ) {}

  get isFull(): boolean {
    return this.inside === this.size;
  }

  /** Whoever is let in must `leave`. */
  *enter(patienceMs: number): Program<boolean> {
    if (!this.isFull) {
      this.inside++;
      return true;
    }
    const waiter: Waiter = { state: 'waiting', wake: () => undefined };
    this.queue.push(waiter);
    this.longestQueue = Math.max(this.longestQueue, ++this.waiting);
    this.scheduler.after(patienceMs, () => this.settle(waiter, 'gaveUp'));
    yield (wake) => (waiter.wake = wake);
    return waiter.state === 'admitted';
  }

  leave(): void {
    while (this.head < this.queue.length) {
      if (this.settle(this.queue[this.head++], 'admitted')) return;
    }
    this.queue = [];
    this.head = 0;
    this.inside--;
  }

  private settle(waiter: Waiter, state: Waiter['state']): boolean {
    if (waiter.state !== 'waiting') return false;
    waiter.state = state;
    this.waiting--;
    this.scheduler.after(0, waiter.wake);
    return true;
  }
}
