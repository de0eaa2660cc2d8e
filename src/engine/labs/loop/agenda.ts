import { type Timer, Timers } from '../../server/timers';

/** What happens outside the server: in the network and in its clients. It goes on while the server is busy. */
export class Agenda {
  /** The time of the event that is being run. */
  now = 0;
  private readonly timers = new Timers({ nowMicros: () => this.now });

  get nextAt(): number {
    return this.timers.nextDueMicros;
  }

  at(micros: number, run: () => void): Timer {
    return this.timers.at(micros, run);
  }

  after(micros: number, run: () => void): Timer {
    return this.at(this.now + micros, run);
  }

  cancel(timer: Timer): void {
    this.timers.cancel(timer);
  }

  runUntil(micros: number): void {
    while (this.nextAt <= micros && this.nextAt !== Infinity) {
      this.now = this.nextAt;
      this.timers.runDue();
    }
  }
}
