import type { Server } from './server';
import type { Timer } from './timers';

export type PauseMode = 'write' | 'all';

/** CLIENT PAUSE. The data must stand still meanwhile, so nothing expires or is evicted either. */
export class Pause {
  mode: PauseMode | null = null;
  private timer: Timer | null = null;

  constructor(private readonly server: Server) {}

  /** A pause that is under way only ever gets stricter and longer. */
  begin(mode: PauseMode, ms: number): void {
    const { timers, keyspace, host } = this.server;
    if (ms === 0 && this.mode === null) return;
    if (this.mode !== 'all') this.mode = mode;
    keyspace.isFrozen = true;

    const endMicros = Math.max(host.nowMicros() + ms * 1000, this.timer?.dueMicros ?? 0);
    if (this.timer !== null) timers.cancel(this.timer);
    this.timer = timers.at(endMicros, () => this.end());
  }

  end(): void {
    if (this.timer === null) return;
    const { timers, keyspace, blocking } = this.server;
    timers.cancel(this.timer);
    this.timer = null;
    this.mode = null;
    keyspace.isFrozen = false;
    blocking.releasePostponed();
  }
}
