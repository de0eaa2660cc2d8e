import type { Server } from './server';
import type { Timer } from './timers';

const MIN_HZ = 1;
const MAX_HZ = 500;
const CLIENTS_PER_TICK = 200;

/** The server's housekeeping, ten times a second by default (`serverCron`). */
export class Cron {
  /** DEBUG PAUSE-CRON */
  isPaused = false;
  /** DEBUG SET-ACTIVE-EXPIRE */
  expiresActively = true;
  ticks = 0;
  private timer: Timer;

  constructor(private readonly server: Server) {
    this.timer = server.timers.after(this.periodMs, () => this.tick());
  }

  /** With `dynamic-hz`, many clients make cron run more often. */
  get hz(): number {
    const { settings, clients } = this.server;
    let hz = Math.min(Math.max(settings.hz, MIN_HZ), MAX_HZ);
    while (settings['dynamic-hz'] && hz < MAX_HZ && Math.floor(clients.size / hz) > CLIENTS_PER_TICK) hz *= 2;
    return Math.min(hz, MAX_HZ);
  }

  get periodMs(): number {
    return Math.floor(1000 / this.hz);
  }

  get nextTickMicros(): number {
    return this.timer.dueMicros;
  }

  /**
   * Leaves out the ticks before `untilMicros` if none of them could find anything to do. The last one is
   * kept, since it sets the LRU clock. This makes a jump of a year as quick as one of a second.
   */
  skipIdleTicks(untilMicros: number): void {
    const { keyspace, timers } = this.server;
    const periodMicros = this.periodMs * 1000;
    const skipped = Math.floor((untilMicros - this.timer.dueMicros) / periodMicros);
    if (skipped <= 0 || timers.count > 1 || !(this.isPaused || keyspace.isAtRest)) return;

    timers.cancel(this.timer);
    this.timer = timers.at(this.timer.dueMicros + skipped * periodMicros, () => this.tick());
    if (this.isPaused) return;
    this.ticks += skipped;
    if (this.expiresActively) keyspace.activeExpiry.skipEmptyCycles(skipped);
  }

  private tick(): void {
    if (!this.isPaused) this.work();
    this.timer = this.server.timers.after(this.periodMs, () => this.tick());
  }

  private work(): void {
    const { keyspace, settings, hooks } = this.server;
    keyspace.readClock();
    keyspace.usage.updateLruClock();
    if (this.expiresActively) keyspace.activeExpiry.runSlowCycle(this.hz);
    keyspace.tableUpkeep.shrinkSparseTables();
    if (settings.activerehashing) keyspace.tableUpkeep.rehashOneTable();
    for (const hook of hooks.cron) hook();
    this.ticks++;
  }
}
