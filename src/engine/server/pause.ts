import type { Server } from './server';
import type { Timer } from './timers';

export type PauseMode = 'write' | 'all';

/** CLIENT PAUSE. The data must stand still meanwhile, so nothing expires or is evicted either. */
export class Pause {
  mode: PauseMode | null = null;
  private timed: { mode: PauseMode; timer: Timer } | null = null;
  private holds = 0;

  constructor(private readonly server: Server) {}

  /** A pause that is under way only ever gets stricter and longer. */
  begin(mode: PauseMode, ms: number): void {
    const { timers, host } = this.server;
    const { timed } = this;
    if (ms === 0 && timed === null) return;
    const endMicros = Math.max(host.nowMicros() + ms * 1000, timed?.timer.dueMicros ?? 0);
    if (timed !== null) timers.cancel(timed.timer);
    this.timed = {
      mode: timed?.mode === 'all' ? 'all' : mode,
      timer: timers.at(endMicros, () => this.end()),
    };
    this.update();
  }

  end(): void {
    if (this.timed === null) return;
    this.server.timers.cancel(this.timed.timer);
    this.timed = null;
    this.update();
    this.server.blocking.releasePostponed();
  }

  /** The server itself stops writes, as for a failover, until `release`. CLIENT UNPAUSE does not end that. */
  hold(): void {
    this.holds++;
    this.update();
  }

  release(): void {
    this.holds--;
    this.update();
    this.server.blocking.releasePostponed();
  }

  private update(): void {
    this.mode = this.timed?.mode ?? (this.holds > 0 ? 'write' : null);
    this.server.keyspace.isFrozen = this.mode !== null;
  }
}
