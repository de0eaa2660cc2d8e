import { EPOCH_MICROS } from '../../world/clock';
import { Agenda } from '../../world/site/agenda';

/** A program yields the milliseconds to sleep, or a function that is handed the way to wake it. */
export type Program<Result = void> = Generator<number | ((wake: () => void) => void), Result, void>;

/** Time before the first request, in which the caches are filled. */
const PREPARATION_MICROS = 1_000_000;
const ZERO_MICROS = EPOCH_MICROS + PREPARATION_MICROS;

/** Runs any number of programs side by side, in virtual time. */
export class Scheduler {
  /** A measure of the work done so far. */
  steps = 0;
  private readonly agenda = new Agenda();

  /** Unix time. */
  get nowMicros(): number {
    return this.agenda.nowMicros;
  }

  /** Since the run began. It is negative during the preparation. */
  get nowMs(): number {
    return (this.agenda.nowMicros - ZERO_MICROS) / 1000;
  }

  start(program: Program<unknown>): void {
    const resume = (): void => {
      const step = program.next();
      if (step.done) return;
      if (typeof step.value === 'number') this.after(step.value, resume);
      else step.value(resume);
    };
    resume();
  }

  after(ms: number, run: () => void): void {
    this.agenda.at(this.agenda.nowMicros + Math.round(ms * 1000), run);
  }

  runUntil(untilMs: number): void {
    const untilMicros = ZERO_MICROS + Math.round(untilMs * 1000);
    while (this.agenda.nextDueMicros <= untilMicros) this.runNext();
    this.agenda.nowMicros = untilMicros;
  }

  runToEnd(): void {
    while (this.agenda.nextDueMicros < Infinity) this.runNext();
  }

  private runNext(): void {
    this.agenda.nowMicros = this.agenda.nextDueMicros;
    this.agenda.runNext();
    this.steps++;
  }
}
