import TinyQueue from 'tinyqueue';
import { EPOCH_MICROS } from '../clock';

interface Appointment {
  dueMicros: number;
  order: number;
  run: () => void;
}

/** The time that all machines share, and what is to happen next. Things due together happen in the order set. */
export class Agenda {
  /** Unix time. A node that is busy is ahead of it. */
  nowMicros = EPOCH_MICROS;
  private count = 0;
  private readonly queue = new TinyQueue<Appointment>(
    [],
    (a, b) => a.dueMicros - b.dueMicros || a.order - b.order,
  );

  get nextDueMicros(): number {
    return this.queue.peek()?.dueMicros ?? Infinity;
  }

  at(dueMicros: number, run: () => void): void {
    this.queue.push({ dueMicros, order: this.count++, run });
  }

  runNext(): void {
    this.queue.pop()!.run();
  }
}
