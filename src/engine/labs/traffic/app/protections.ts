/** The bucket holds this many seconds' worth of tokens, which is the largest burst. */
const BURST_SECONDS = 0.05;
const FAILURES_TO_OPEN = 5;
const PROBE_EVERY_MS = 500;

/** A token bucket. It lives in the application, so that it also works while Redis is down. */
export class RateLimit {
  private readonly size: number;
  private tokens: number;
  private filledAtMs = 0;

  constructor(private readonly perSecond: number) {
    this.tokens = this.size = Math.max(1, perSecond * BURST_SECONDS);
  }

  allows(nowMs: number): boolean {
    this.tokens = Math.min(this.size, this.tokens + ((nowMs - this.filledAtMs) * this.perSecond) / 1000);
    this.filledAtMs = nowMs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}

/** After several failures in a row it lets only an occasional probe through, until one succeeds. */
export class CircuitBreaker {
  private failuresInARow = 0;
  private nextProbeMs = 0;

  allows(nowMs: number): boolean {
    if (this.failuresInARow < FAILURES_TO_OPEN) return true;
    if (nowMs < this.nextProbeMs) return false;
    this.nextProbeMs = nowMs + PROBE_EVERY_MS;
    return true;
  }

  record(hasFailed: boolean): void {
    this.failuresInARow = hasFailed ? this.failuresInARow + 1 : 0;
  }
}
