import { NotLoaded } from '../engine/base/errors';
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

function replaySlice(id: WorldId, world: World, actions: LoggedAction[]): number {
  const deadline = Date.now() + SLICE_MS;
  let done = 0;
  try {
    do {
      // A lesson's goals are judged from frames.
      if (id === 'lesson') recordInLesson(world.redo(actions[done]));
      else world.replay(actions[done]);
    } while (++done < actions.length && Date.now() <= deadline);
  } catch (error) {
    // Such a call is made again from its start, so the action must be the first of its slice.
    if (!(error instanceof NotLoaded && done > 0)) throw error;
  }
  return done;
}

export const replayCalls = {
  /** Adds as many of these actions to the world as fit into one slice, and says how many that was. */
  replay(id: WorldId, actions: LoggedAction[]): number {
    return timed(id, (world) => replaySlice(id, world, actions));
  },

  /** Adds one logged action to the world, with its replies and frames. */
  redo(id: WorldId, action: LoggedAction): PageOutcome {
    return concluded(
      id,
      timed(id, (world) => world.redo(action)),
    );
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
    while (past.log.length < target) {
      past.replay(log[past.log.length]);
      if (Date.now() > deadline) return Math.max(0, past.log.length - place.setupLength);
    }
    const action = log[target];
    if (fromMicros !== undefined && isClockRun(action)) {
      past.replay({ ...action, elapsedMicros: Math.min(fromMicros - 1, action.elapsedMicros) });
    }
    return pageOutcome(past.redo(action), action, index);
  },

  /** Ends a visit, if there is one. */
  present(id: WorldId): WorldStatus {
    const place = placeOf(id);
    place.past = null;
    return place.world.status();
  },
};
