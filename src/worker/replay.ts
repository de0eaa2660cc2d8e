import { NotLoaded } from '../engine/base/errors';
import type { Workload } from '../engine/world/action';
import type { Outcome, WorldStatus } from '../engine/world/outcome';
import type { LoggedAction } from '../engine/world/simulation';
import { isClockRun, World } from '../engine/world/world';
import { recordInLesson } from './lessons';
import { type PageOutcome, pageOutcome } from './page-outcome';
import { placeOf, timed, type WorldId } from './worlds';

/** A replay goes in slices of about this long, between which the page shows progress or changes its mind. */
const SLICE_MS = 60;

/** Takes note of the newest action of a world, and makes its outcome ready for the page. */
export function concluded(id: WorldId, outcome: Outcome): PageOutcome {
  const { world, setupLength } = placeOf(id);
  if (id === 'lesson') recordInLesson(outcome);
  return pageOutcome(outcome, world.log.at(-1)!, world.log.length - 1 - setupLength);
}

/** The workload that a slice left unfinished. The next slice asks for the same action, and goes on with it. */
const unfinished = new WeakMap<World, ReturnType<World['performGradually']>>();
const TURNS_BETWEEN_LOOKS_AT_THE_CLOCK = 64;

function isWorkload(action: LoggedAction): action is Workload {
  return action.kind === 'fill' || action.kind === 'traffic';
}

/** Answers with the outcome or, if the time ran out first, with the share of the action that is done. */
function redoUntil(deadline: number, world: World, action: LoggedAction): Outcome | number {
  if (!isWorkload(action)) return world.redo(action);
  const turns = unfinished.get(world) ?? world.performGradually(action);
  unfinished.delete(world);
  for (let turn = turns.next(true); ;) {
    if (turn.done) return turn.value;
    const { done, total } = turn.value;
    if (done < total && done % TURNS_BETWEEN_LOOKS_AT_THE_CLOCK === 0 && Date.now() > deadline) {
      unfinished.set(world, turns);
      return done / total;
    }
    turn = turns.next(done < total);
  }
}

/** Answers with how many actions are done, where a fraction is part of a workload. */
function replayUntil(
  deadline: number,
  world: World,
  actions: readonly LoggedAction[],
  onOutcome?: (outcome: Outcome) => void,
): number {
  let done = 0;
  try {
    for (; done < actions.length && (done === 0 || Date.now() <= deadline); done++) {
      if (!onOutcome && !isWorkload(actions[done])) {
        world.replay(actions[done]);
        continue;
      }
      const result = redoUntil(deadline, world, actions[done]);
      if (typeof result === 'number') return done + result;
      onOutcome?.(result);
    }
  } catch (error) {
    // Such a call is made again from its start, so the action must be the first of its slice.
    if (!(error instanceof NotLoaded && done > 0)) throw error;
  }
  return done;
}

export const replayCalls = {
  /** Adds as many of these actions to the world as fit into one slice, and says how many that was. */
  replay(id: WorldId, actions: LoggedAction[]): number {
    // A lesson's goals are judged from frames.
    const onOutcome = id === 'lesson' ? recordInLesson : undefined;
    return timed(id, (world) => replayUntil(Date.now() + SLICE_MS, world, actions, onOutcome));
  },

  /** Adds one logged action to the world, with its replies and frames, or answers with the share that is done. */
  redo(id: WorldId, action: LoggedAction): PageOutcome | number {
    const result = timed(id, (world) => redoUntil(Date.now() + SLICE_MS, world, action));
    return typeof result === 'number' ? result : concluded(id, result);
  },

  /**
   * Takes a copy of the world one slice nearer to just after the action at `index`. Answers with that action's
   * outcome, or with how far it has come. Of a run of the clock, only the ticks from `fromMicros` on get steps.
   */
  visit(id: WorldId, index: number, fromMicros?: number): PageOutcome | number {
    const place = placeOf(id);
    const { log, options } = place.world;
    const target = place.setupLength + index;
    if (place.past === null || place.past.log.length > target) place.past = new World(options);
    const { past } = place;
    const deadline = Date.now() + SLICE_MS;
    const reached = past.log.length + replayUntil(deadline, past, log.slice(past.log.length, target));
    if (reached < target) return Math.max(0, reached - place.setupLength);
    const action = log[target];
    if (fromMicros !== undefined && isClockRun(action)) {
      past.replay({ ...action, elapsedMicros: Math.min(fromMicros - 1, action.elapsedMicros) });
    }
    const result = redoUntil(deadline, past, action);
    return typeof result === 'number' ? index + result : pageOutcome(result, action, index);
  },

  /** Ends a visit, if there is one. */
  present(id: WorldId): WorldStatus {
    const place = placeOf(id);
    place.past = null;
    return place.world.status();
  },
};
