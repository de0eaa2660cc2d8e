import type { Measures } from './picture';

const SHORTEST_MS = 0.01;
/** Each bin of latencies reaches this much further than the one before. */
const BIN_RATIO = 1.02;
const BINS = 800;
const LOG_RATIO = Math.log(BIN_RATIO);

/** The counts of a stretch of time. */
export class Tally {
  lookups = 0;
  hits = 0;
  queries = 0;
  errors = 0;
  degraded = 0;
  staleReads = 0;
  replies = 0;
  private readonly latencies = new Uint32Array(BINS);

  addReply(tookMs: number): void {
    const bin = Math.round(Math.log(Math.max(1, tookMs / SHORTEST_MS)) / LOG_RATIO);
    this.latencies[Math.min(bin, BINS - 1)]++;
    this.replies++;
  }

  /** Its counts are multiplied by `scale`. */
  measures(scale = 1): Measures {
    return {
      hitRate: this.lookups === 0 ? null : this.hits / this.lookups,
      p99Ms: this.percentileMs(0.99),
      queries: this.queries * scale,
      errors: this.errors * scale,
      degraded: this.degraded * scale,
      staleReads: this.staleReads * scale,
    };
  }

  private percentileMs(share: number): number {
    let passed = 0;
    const bin = this.latencies.findIndex((count) => (passed += count) >= share * this.replies);
    return bin === 0 ? 0 : SHORTEST_MS * BIN_RATIO ** bin;
  }
}
