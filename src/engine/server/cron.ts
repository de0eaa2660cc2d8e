import { MAX_HZ } from './config/data-options';
import type { Server } from './server';
import type { Timer } from './timers';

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
    let hz = settings.hz;
    while (settings['dynamic-hz'] && hz < MAX_HZ && Math.floor(clients.size / hz) > CLIENTS_PER_TICK) hz *= 2;
    return Math.min(hz, MAX_HZ);
  }

  get periodMs(): number {
    return Math.floor(1000 / this.hz);
  }

  get nextTickMicros(): number {
    return this.timer.dueMicros;
  }

  /** Whether a tick can find nothing at all to do until a command changes something. */
  get isIdle(): boolean {
    const { keyspace } = this.server;
    return (
      this.isPaused ||
      (keyspace.tableUpkeep.isDone && (!this.expiresActively || keyspace.activeExpiry.isDone))
    );
  }

  /** Leaves out the ticks before `untilMicros` or any other timer, but for the last, which sets the LRU clock. */
  skipTicks(untilMicros: number): void {
    const { keyspace, timers, snapshots } = this.server;
    const periodMicros = this.periodMs * 1000;
    if (!this.isPaused) untilMicros = Math.min(untilMicros, snapshots.nextDutyAt * 1e6);
    const limit = Math.min(untilMicros, timers.nextDueApartFrom(this.timer));
    const skipped = Math.floor((limit - this.timer.dueMicros) / periodMicros);
    if (skipped <= 0) return;

    timers.cancel(this.timer);
    this.timer = timers.at(this.timer.dueMicros + skipped * periodMicros, () => this.tick());
    if (this.isPaused) return;
    this.ticks += skipped;
    if (this.expiresActively) keyspace.activeExpiry.skipEmptyCycles(skipped);
  }

  private tick(): void {
    try {
      if (!this.isPaused) this.work();
    } finally {
      this.timer = this.server.timers.after(this.periodMs, () => this.tick());
    }
  }

  private work(): void {
    const { keyspace, hooks } = this.server;
    keyspace.readClock();
    keyspace.usage.updateLruClock();
    this.server.stats.sampleTraffic(keyspace.now);
    if (this.expiresActively)
      this.server.timed('expire-cycle', () => keyspace.activeExpiry.runSlowCycle(this.hz));
    this.server.propagation.flush();
    if (!keyspace.runtime.hasChild) {
      keyspace.tableUpkeep.shrinkSparseTables();
      keyspace.tableUpkeep.rehashOneTable();
    }
    this.server.snapshots.checkLoadedAt(this.server.unixSeconds);
    for (const hook of hooks.cron) hook();
    this.ticks++;
  }
}
