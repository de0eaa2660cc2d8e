import type { Bytes } from '../base/bytes';

/** Redis averages sixteen samples, a tenth of a second apart. */
const RATE_WINDOW_MS = 1600;

type Traffic = Pick<ServerStats, 'commandsProcessed' | 'netInputBytes' | 'netOutputBytes'>;

/** The server's counters, which CONFIG RESETSTAT replaces with new ones. */
export class ServerStats {
  connectionsReceived = 0;
  connectionsRejected = 0;
  commandsProcessed = 0;
  netInputBytes = 0;
  netOutputBytes = 0;
  replicationInputBytes = 0;
  replicationOutputBytes = 0;
  fullSyncs = 0;
  partialSyncsAccepted = 0;
  partialSyncsRefused = 0;
  forks = 0;
  latestForkMicros = 0;
  rdbSaves = 0;
  aofRewrites = 0;
  delayedFsyncs = 0;
  errorReplies = 0;
  readonly errorsByCode = new Map<Bytes, number>();
  private readonly traffic: (Traffic & { at: number })[] = [];

  /** At each cron tick. Totals stand still during skipped ticks, so skipping does not change a rate. */
  sampleTraffic(now: number): void {
    const { traffic, commandsProcessed, netInputBytes, netOutputBytes } = this;
    traffic.push({ at: now, commandsProcessed, netInputBytes, netOutputBytes });
    while (traffic[0].at < now - RATE_WINDOW_MS) traffic.shift();
  }

  perSecond(counter: keyof Traffic): number {
    const { traffic } = this;
    return traffic.length === 0
      ? 0
      : ((traffic.at(-1)![counter] - traffic[0][counter]) * 1000) / RATE_WINDOW_MS;
  }

  countError(text: Bytes): void {
    const space = text.slice(0, 32).indexOf(' ');
    const code = space < 0 ? 'ERR' : text.slice(0, space);
    this.errorReplies++;
    this.errorsByCode.set(code, (this.errorsByCode.get(code) ?? 0) + 1);
  }
}
