import { raceLab } from '../engine/labs/race/lab';
import type { Moment, RacePicture } from '../engine/labs/race/picture';
import type { ScenarioName } from '../engine/labs/race/scenarios';
import type { ScriptName } from '../engine/labs/race/scripts';
import { type Bounds, FAULTS, parseTurns } from '../engine/labs/race/turn';
import type { Move, Run, Staging } from './format';
import { KEYSPACE_TABLE } from './kit';
import type { Seen } from './seen';

/* Shorthands for the lessons that use the race lab. */

type Check = (seen: Seen) => boolean;

export const RACES: Staging = { ...KEYSPACE_TABLE, panel: 'race' };

export function open(scenario: ScenarioName): Move {
  return raceLab.action({ kind: 'open', scenario });
}

/** Such as `A B pause:A pass`. */
export function turns(schedule: string): Move {
  return raceLab.action({ kind: 'schedule', turns: parseTurns(schedule) });
}

export function find(bounds: Bounds = {}): Move {
  return raceLab.action({ kind: 'search', bounds });
}

export function edit(script: ScriptName, source: string): Move {
  return raceLab.action({ kind: 'edit', script, source });
}

/** A script for the learner to repair. The right one is then not a click away. */
export function draft(script: ScriptName, source: string): Move {
  return raceLab.action({ kind: 'edit', script, source, isDraft: true });
}

export function race(seen: Seen): RacePicture {
  return seen.lab(raceLab);
}

/** The end of the schedule. */
export function now(seen: Seen): Moment {
  return race(seen).moments.at(-1)!;
}

export function cached(seen: Seen, key: string): string | null {
  return now(seen).nodes[0]?.keys.find((each) => each.key === key)?.text ?? null;
}

/** Who believes that they hold the lock, such as `A B`. */
export function holders(seen: Seen): string {
  return now(seen).believers.join(' ');
}

export const isBroken: Check = (seen) => now(seen).violation !== null;

/** The learner's own schedule has broken the scenario's invariant, with the scripts as they were. */
export function brokeByHand(scenario: ScenarioName): Check {
  return (seen) => {
    const { scenario: opened, isFound, scripts } = race(seen);
    const isFair = !isFound && scripts.every(({ source, original }) => source === original);
    return opened === scenario && isFair && isBroken(seen);
  };
}

/** The same without the short cut of a crash. */
export function brokeByOrder(scenario: ScenarioName): Check {
  return (seen) => brokeByHand(scenario)(seen) && now(seen).threads.every(({ status }) => status === 'done');
}

export function foundRace(scenario: ScenarioName): Check {
  return (seen) => race(seen).scenario === scenario && race(seen).search?.status === 'found';
}

/** A search has found nothing, although it was allowed at least these faults. */
export function cleared(scenario: ScenarioName, least: Bounds = {}): Check {
  return (seen) => {
    const { scenario: opened, search } = race(seen);
    if (opened !== scenario || search?.status !== 'none') return false;
    return FAULTS.every((fault) => (search.bounds[fault] ?? 0) >= (least[fault] ?? 0));
  };
}

/** A prediction's outcome: `found` or `none`. */
export function bySearch(seen: Seen): string {
  return race(seen).search!.status;
}

/** A run that opens a scenario and plays a schedule. */
export function playing(scenario: ScenarioName, schedule: string, shows: Check): Run {
  return { script: [open(scenario), turns(schedule)], shows };
}

/** A run that opens a scenario and searches it. */
export function searching(scenario: ScenarioName, bounds: Bounds, result: 'found' | 'none'): Run {
  return { script: [open(scenario), find(bounds)], shows: (seen) => bySearch(seen) === result };
}

/** A run whose search finds nothing, and so has nothing to play. A schedule then shows the remedy at work. */
export function proving(scenario: ScenarioName, bounds: Bounds, schedule: string, shows: Check): Run {
  return {
    script: [open(scenario), find(bounds), turns(schedule)],
    shows: (seen) => bySearch(seen) === 'none' && shows(seen),
  };
}
