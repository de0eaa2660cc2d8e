import type { Answer } from './app/rebuild';
import type { Visit } from './app/visit';
import type { BloomProbe, Measures, Outcome, Trace } from './picture';
import type { Row } from './services/database';
import { Tally } from './tally';

/** Watches a run. It knows what the application cannot, such as whether a reply was out of date. */
export class Meter {
  readonly whole = new Tally();
  readonly counts = {
    madeUp: 0,
    madeUpQueries: 0,
    hotQueries: 0,
    stalestMs: 0,
    waiters: 0,
    longestWaitMs: 0,
    warmedRows: 0,
  };
  readonly outcomes: Partial<Record<Outcome, number>> = {};
  readonly slowest = new Map<Trace['kind'], { visit: Visit; tookMs: number }>();
  readonly requestsById = new Map<number, number>();
  /** For each made-up id that the Bloom filter was asked about, whether it let it in. */
  readonly bloomVerdicts = new Map<number, boolean>();
  readonly bloomExamples = new Map<BloomProbe['verdict'], number>();
  sleepers = 0;

  private slice = new Tally();
  private tallies = [this.whole, this.slice];
  /** By id and version: when the write that replaced that version was acknowledged. */
  private readonly replacedAtMs = new Map<number, number[]>();

  countLookup(isHit: boolean): void {
    for (const tally of this.tallies) {
      tally.lookups++;
      if (isHit) tally.hits++;
    }
  }

  countQuery({ isMadeUp, isHot }: { isMadeUp: boolean; isHot: boolean }): void {
    for (const tally of this.tallies) tally.queries++;
    if (isMadeUp) this.counts.madeUpQueries++;
    if (isHot) this.counts.hotQueries++;
  }

  countBloomLookup(id: number, exists: boolean, isLetIn: boolean): void {
    if (!exists) this.bloomVerdicts.set(id, isLetIn);
    const verdict = exists ? 'present' : isLetIn ? 'falsePositive' : 'absent';
    if (!this.bloomExamples.has(verdict)) this.bloomExamples.set(verdict, id);
  }

  countUpdate({ id, version }: Row, nowMs: number): void {
    const times = this.replacedAtMs.get(id) ?? [];
    times[version - 1] = nowMs;
    this.replacedAtMs.set(id, times);
  }

  countAnswer(visit: Visit, answer: Answer, isMadeUp: boolean): void {
    const { counts } = this;
    const { outcome } = answer;
    this.outcomes[outcome] = (this.outcomes[outcome] ?? 0) + 1;
    this.keepIfSlowest(outcome, visit);
    if (isMadeUp) {
      counts.madeUp++;
      return;
    }
    this.requestsById.set(visit.id, (this.requestsById.get(visit.id) ?? 0) + 1);
    const staleMs = this.stalenessMs(visit, answer);
    counts.stalestMs = Math.max(counts.stalestMs, staleMs);
    counts.longestWaitMs = Math.max(counts.longestWaitMs, visit.waitedMs);
    if (visit.waitedMs > 0) counts.waiters++;
    for (const tally of this.tallies) {
      tally.addReply(visit.elapsedMs);
      if (staleMs > 0) tally.staleReads++;
      if (outcome === 'degraded') tally.degraded++;
      else if (!answer.row) tally.errors++;
    }
  }

  keepIfSlowest(kind: Trace['kind'], visit: Visit): void {
    const tookMs = visit.elapsedMs;
    if (tookMs > (this.slowest.get(kind)?.tookMs ?? -1)) this.slowest.set(kind, { visit, tookMs });
  }

  /** Gives the counts per second since the last call. */
  endSlice(lengthMs: number): Measures {
    const measures = this.slice.measures(1000 / lengthMs);
    this.slice = new Tally();
    this.tallies = [this.whole, this.slice];
    return measures;
  }

  /** A reply is stale if it is past its expiry, or if a write that was done before the request replaced it. */
  private stalenessMs({ id, startMs }: Visit, { row, overdueMs = 0 }: Answer): number {
    const replacedAtMs = row ? this.replacedAtMs.get(id)?.[row.version] : undefined;
    return Math.max(0, overdueMs, startMs - (replacedAtMs ?? Infinity));
  }
}
