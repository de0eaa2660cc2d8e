import { WorkCounter } from '../base/work';

/** Every world begins at the same instant, 2024-01-01 00:00 UTC, so that a replay sees the same timestamps. */
export const EPOCH_MICROS = Date.UTC(2024, 0, 1) * 1000;

/** Virtual time. It moves when it is told to, and by the work that a node counts. */
export class VirtualClock {
  readonly work = new WorkCounter();
  private baseMicros = EPOCH_MICROS;

  /** Unix time. */
  get nowMicros(): number {
    return this.baseMicros + Math.floor(this.work.nanos / 1000);
  }

  get elapsedMicros(): number {
    return this.nowMicros - EPOCH_MICROS;
  }

  /** Time never goes back: a moment that has passed is left alone. */
  moveTo(micros: number): void {
    if (micros > this.nowMicros) this.resetTo(micros);
  }

  /** For a new process, which does not inherit the work that the old one was in the middle of. */
  resetTo(micros: number): void {
    this.baseMicros = micros;
    this.work.nanos = 0;
  }
}
