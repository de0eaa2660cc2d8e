import type { Cast } from './cast';
import { violationIn } from './invariants';
import type { State, Transition } from './state';
import { transitionsFrom } from './transitions';
import { type Bounds, isFault } from './turn';

export const MOST_STATES = 100_000;
const LONGEST_SCHEDULE = 100;

export interface SearchReport {
  /** `none` means that every state within the bounds was seen; `too-large`, that a limit came first. */
  status: 'running' | 'found' | 'none' | 'too-large' | 'cancelled';
  bounds: Bounds;
  /** Each is a schedule that was tried before, and one turn more. */
  schedules: number;
  states: number;
  /** The turns in the longest schedule so far, or in the one that was found. */
  length: number;
}

interface Visit {
  state: State;
  /** The faults that may still be caused. */
  left: Bounds;
  length: number;
  via: { from: Visit; transition: Transition } | null;
}

/**
 * Tries every schedule, the shorter first, so the first that breaks an invariant is a shortest. A schedule that
 * leads to a state met before, with the same faults to spare, is not followed further.
 */
export class Search {
  readonly report: SearchReport;
  /** The schedule that was found. */
  found: Transition[] = [];
  private readonly seen = new Set<string>();
  private level: Visit[];
  private nextLevel: Visit[] = [];

  constructor(
    private readonly cast: Cast,
    bounds: Bounds,
  ) {
    this.report = { status: 'running', bounds, schedules: 0, states: 1, length: 0 };
    this.level = [{ state: cast.start, left: bounds, length: 0, via: null }];
    this.seen.add(JSON.stringify([cast.start, bounds]));
  }

  /** Tries about so many more schedules. */
  advance(schedules: number): void {
    const { report } = this;
    const until = report.schedules + schedules;
    while (report.status === 'running' && report.schedules < until) {
      if (this.level.length === 0) [this.level, this.nextLevel] = [this.nextLevel.reverse(), []];
      const visit = this.level.pop();
      if (visit === undefined) this.end('none');
      else if (report.states >= MOST_STATES || visit.length >= LONGEST_SCHEDULE) this.end('too-large');
      else this.expand(visit);
    }
  }

  end(status: SearchReport['status']): void {
    if (this.report.status === 'running') this.report.status = status;
    this.seen.clear();
    [this.level, this.nextLevel] = [[], []];
  }

  private expand(from: Visit): void {
    const { cast, report } = this;
    for (const transition of transitionsFrom(cast, from.state, (fault) => (from.left[fault] ?? 0) > 0)) {
      const { turn, state } = transition;
      const left = isFault(turn.kind) ? { ...from.left, [turn.kind]: from.left[turn.kind]! - 1 } : from.left;
      const print = JSON.stringify([state, left]);
      report.schedules++;
      report.length = from.length + 1;
      if (this.seen.has(print)) continue;
      this.seen.add(print);
      report.states++;

      const visit = { state, left, length: from.length + 1, via: { from, transition } };
      if (violationIn(cast, state) !== null) {
        for (let via: Visit['via'] = visit.via; via !== null; via = via.from.via)
          this.found.unshift(via.transition);
        return this.end('found');
      }
      this.nextLevel.push(visit);
    }
  }
}
