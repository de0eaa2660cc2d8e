import type { WorkCounter } from '../../base/work';
import type { Phase, PhaseKind, Thread, Trace, Turn } from './picture';

export type Details = Pick<Phase, 'client' | 'bytes' | 'count' | 'argv' | 'note'>;

/** The main thread's clock, which is the node's counted work, and the record of what every thread did. */
export class Tracer {
  readonly phases: Phase[] = [];
  readonly turns: Turn[] = [];
  readonly threadsActive: Trace['threadsActive'] = [];
  private readonly originNanos: number;

  constructor(private readonly work: WorkCounter) {
    this.originNanos = work.nanos;
  }

  get now(): number {
    return (this.work.nanos - this.originNanos) / 1000;
  }

  /** The main thread spends these nanoseconds, and whatever the node counts during `act`. */
  spend(kind: PhaseKind, nanos: number, details: Details = {}, act?: () => void): Phase {
    const start = this.now;
    this.work.nanos += Math.round(nanos);
    const phase = this.record(kind, 0, start, start, details);
    try {
      act?.();
    } finally {
      phase.end = this.now;
    }
    return phase;
  }

  /** For what usually takes no time, and is then not worth a phase. */
  account(kind: PhaseKind, act: () => void): void {
    const start = this.now;
    act();
    if (this.now > start) this.record(kind, 0, start, this.now, { count: 0 });
  }

  /** For the main thread's latest phase, once it is known what it has found to do. */
  prolong(phase: Phase, nanos: number): void {
    this.work.nanos += nanos;
    phase.end = this.now;
  }

  /** The main thread gets nothing done until then. */
  waitUntil(kind: PhaseKind, micros: number, details?: Details): void {
    if (micros > this.now) this.spend(kind, Math.ceil((micros - this.now) * 1000) + 1, details);
  }

  record(kind: PhaseKind, thread: Thread, start: number, end: number, details: Details = {}): Phase {
    const phase = { kind, thread, start, end, turn: this.turns.length - 1, ...details };
    this.phases.push(phase);
    return phase;
  }
}
