import { createContext, useContext } from 'react';
import { bytesFromText } from '../../../engine/base/bytes';
import type { ViewName } from '../../../engine/frames/frame';
import type { Subject } from '../../../engine/frames/subject';
import type { Action } from '../../../engine/world/action';
import type { Inspection, Query } from '../../../engine/world/query';

/** What a view may do to the world that is on the stage. */
export interface WorldControls {
  /** False in a lesson, where an example would disturb the step's data or give its answer away. */
  offersExamples: boolean;
  /** Runs the actions in order, with their lines in the console. The stage plays the last. */
  run: (actions: Action[]) => Promise<void>;
  /** The present state, for a control that must not act on the past frame that is showing. */
  inspect: <View extends ViewName>(query: Query<View>) => Promise<Inspection<View>>;
  /** Shows another structure in the present view, or in `view`. */
  chooseSubject: (subject: Subject, view?: ViewName) => void;
  /** Cron finishes a small rehash within a tick, so an experiment may need the clock stopped. */
  pauseClock: () => void;
}

export const WorldControlsContext = createContext<WorldControls | null>(null);

export function useWorld(): WorldControls {
  return useContext(WorldControlsContext)!;
}

/** A command written as text, whose arguments hold no spaces. For a user's key, build the action's `argv`. */
export function command(line: string): Action {
  return { kind: 'command', argv: line.split(' ').map(bytesFromText) };
}
