import {
  type Experiment,
  type Plan,
  type Remedy,
  SETTINGS,
  type Tuning,
  withDefaults,
} from '../../engine/labs/traffic/experiment';
import { trafficLab } from '../../engine/labs/traffic/lab';
import type { RunPicture, Totals } from '../../engine/labs/traffic/picture';
import type { Action } from '../../engine/world/action';
import type { Staging } from '../format';
import { KEYSPACE_TABLE } from '../kit';
import type { Seen } from '../seen';

export const TRAFFIC_LAB: Staging = { ...KEYSPACE_TABLE, panel: 'traffic' };
/** A p99 below this means that the database's queue stayed all but empty. */
export const QUICK_MS = 50;

/** An experiment but for its plans. It lists no remedies to tick unless it says so. */
export type Situation = Omit<Experiment, 'plans'>;

export const PLAIN: Plan = { remedies: [] };

export function using(...remedies: Remedy[]): Plan {
  return { remedies };
}

export function tuned(tuning: Partial<Tuning>, ...remedies: Remedy[]): Plan {
  return { remedies, tuning };
}

/** Puts an experiment on the stage without running it, for a step that asks first. */
export function prepared(situation: Situation, ...plans: Plan[]): Action[] {
  return [trafficLab.action({ kind: 'prepare', experiment: { offered: [], ...situation, plans } })];
}

export function running(situation: Situation, ...plans: Plan[]): Action[] {
  return [trafficLab.action({ kind: 'run', experiment: { offered: [], ...situation, plans } })];
}

export function runsOf(seen: Seen): RunPicture[] {
  return seen.lab(trafficLab).runs;
}

export function totalsOf(seen: Seen): Totals[] {
  return runsOf(seen).map(({ totals }) => totals);
}

/** A check of the totals of run A, and of run B if there is one. */
export function showing(check: (a: Totals, b: Totals) => boolean): (seen: Seen) => boolean {
  return (seen) => {
    const [a, b] = totalsOf(seen);
    return check(a, b);
  };
}

/** A goal for either run. A milder failure, a bigger database or half a run does not count. */
export function achieves(situation: Situation, check: (run: RunPicture) => boolean): (seen: Seen) => boolean {
  return (seen) => {
    const { experiment, settings, progress, runs } = seen.lab(trafficLab);
    const isSameTest =
      experiment?.failure === situation.failure &&
      experiment.attack === situation.attack &&
      JSON.stringify(settings) === JSON.stringify(withDefaults(SETTINGS, situation.settings));
    return isSameTest && progress === 1 && runs.some(check);
  };
}
