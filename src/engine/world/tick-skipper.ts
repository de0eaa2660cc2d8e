import type { Server } from '../server/server';

/** A jump this long is a leap. Running each of its ticks would keep the learner waiting. */
export const LEAP_MICROS = 3600 * 1_000_000;

const FEWEST_TICKS_BETWEEN_SEARCHES = 100;
/** Finding the earliest deadline reads them all, so it is done the less often the more there are. */
const DEADLINES_READ_PER_TICK = 50;

/**
 * Spares the cron ticks that cannot change any data. Usually that means ticks that provably do nothing. In a
 * leap it also means those before the next deadline, which would only move the expiry cursor and `avg_ttl`.
 */
export class TickSkipper {
  private ticksUntilSearch = 0;

  constructor(
    private readonly server: Server,
    private readonly isLeap: boolean,
  ) {}

  skipTowards(untilMicros: number): void {
    const { cron, keyspace, host } = this.server;
    // A tick that is overdue must run, as it sets the beat for those after it.
    if (cron.nextTickMicros < host.nowMicros()) return;
    if (untilMicros - cron.nextTickMicros < cron.periodMs * 1000) return;
    if (cron.isIdle) cron.skipTicks(untilMicros);
    else if (this.isLeap && --this.ticksUntilSearch <= 0 && keyspace.tableUpkeep.isDone) {
      cron.skipTicks(Math.min(untilMicros, this.findEarliestDeadline() * 1000));
    }
  }

  private findEarliestDeadline(): number {
    let earliest = Infinity;
    let count = 0;
    for (const { expires } of this.server.keyspace.databases) {
      count += expires.size;
      for (const head of expires.tables.flatMap((table) => table.buckets)) {
        for (let entry = head; entry !== null; entry = entry.next)
          earliest = Math.min(earliest, Number(entry.value));
      }
    }
    this.ticksUntilSearch = FEWEST_TICKS_BETWEEN_SEARCHES + count / DEADLINES_READ_PER_TICK;
    return earliest;
  }
}
