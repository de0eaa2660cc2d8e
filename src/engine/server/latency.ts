import type { Call } from './call';
import { Histogram } from './histogram';
import type { Server } from './server';

const MAX_SAMPLES = 160;

export interface LatencySeries {
  /** Oldest first, and at most one for each second. */
  readonly samples: [unixSeconds: number, ms: number][];
  worstMs: number;
}

/** Remembers the spikes of each kind of event, once `latency-monitor-threshold` is set. */
export class LatencyMonitor {
  readonly series = new Map<string, LatencySeries>();

  constructor(private readonly server: Server) {}

  /** After each handler. */
  commandRan(call: Call, micros: number): void {
    // The threshold is in whole milliseconds, so nearly every command is done with here.
    if (micros >= 1000) {
      this.sample(call.command.declaration.flags.includes('fast') ? 'fast-command' : 'command', micros);
    }
    if (call.client.blocked === null) this.commandAnswered(call, micros);
    else call.client.blocked.micros = micros;
  }

  /** For a command that blocks, this comes when it is unblocked. */
  commandAnswered(call: Call, micros: number): void {
    const { settings, slowLog } = this.server;
    slowLog.consider(call, micros);
    if (settings['latency-tracking']) (call.command.stats.histogram ??= new Histogram()).record(micros);
  }

  measure<Result>(event: string, work: () => Result): Result {
    const { host, settings } = this.server;
    if (settings['latency-monitor-threshold'] === 0) return work();
    const startMicros = host.nowMicros();
    const result = work();
    this.sample(event, host.nowMicros() - startMicros);
    return result;
  }

  private sample(event: string, micros: number): void {
    const ms = Math.floor(micros / 1000);
    const threshold = this.server.settings['latency-monitor-threshold'];
    if (threshold === 0 || ms < threshold) return;
    const series = this.series.get(event) ?? { samples: [], worstMs: 0 };
    this.series.set(event, series);
    series.worstMs = Math.max(series.worstMs, ms);

    const now = this.server.unixSeconds;
    const latest = series.samples.at(-1);
    if (latest?.[0] === now) latest[1] = Math.max(latest[1], ms);
    else if (series.samples.push([now, ms]) > MAX_SAMPLES) series.samples.shift();
  }
}
