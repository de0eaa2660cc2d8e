import type { EventOf, ViewName } from '../engine/frames/frame';
import type { PanelName } from '../engine/frames/panel';
import type { Subject } from '../engine/frames/subject';
import type { Action } from '../engine/world/action';
import type { Seen } from './seen';

/** A line as typed in the console (`2> GET n` is client 2's), or any other action. */
export type Move = string | Action;

/** A function is given the world as it stands when the script begins. */
export type Script = readonly Move[] | ((seen: Seen) => readonly Move[]);

/** Values for the `{{name}}` places in the prose. */
export type Facts = Record<string, string | number>;

/** One point for a step's charts: the numbers that they can plot, by name. */
export type Sample = Record<string, number>;

/** Plays a script on a fresh copy of the step's world, out of the learner's sight. */
export type Rehearse = (script: Script) => Seen;

export interface Run {
  script: Script;
  /** Puts the world back to the step's set-up first. */
  fresh?: boolean;
  /** What the prose says that the run shows. The lesson test holds it to that. */
  shows: (seen: Seen) => boolean;
}

export interface Prediction {
  /** Always runs from the step's set-up. */
  script: Script;
  /** Which option came true, judged from what the engine did. */
  outcome: (seen: Seen) => string;
  /** The option whose explanation is written as the right one. Only the lesson test reads it. */
  expected: string;
  facts?: (seen: Seen) => Facts;
}

export interface Task {
  /** Checked after every action. A goal that was met stays met until the world is reset. */
  goals: Record<string, (seen: Seen) => boolean>;
  solution: Script;
  /** Plausible attempts that fall short. Each goal must be missed by at least one. */
  mistakes: readonly Script[];
}

/** What the stage shows as a step opens. The clock is always paused. */
export interface Staging {
  view: ViewName;
  subject?: Subject;
  /** Keeps the stage on `view` whatever the commands do. */
  pinned?: boolean;
  /** Opens on a panel, such as the list of keys or a lab, with `view` behind it. */
  panel?: PanelName;
  /** After a script, jumps to this event in its busiest step, or past them all: the sum of a run too long to watch. */
  skipsTo?: EventOf<ViewName>['kind'] | 'present';
  /** Plays a script from its first move, where the order of the moves is the point. */
  playsEveryMove?: boolean;
}

/** Every step has a world of its own, so that it opens by URL and can always be reset. */
export interface LessonStep {
  id: string;
  stage: Staging;
  /** Shown until the learner has guessed, where `stage` would give the answer away. */
  stageBeforeGuess?: Staging;
  seed?: number;
  /** Played unseen. A function is given the world that the moves before it have made. */
  setup?: readonly (Move | ((seen: Seen) => Move))[];
  /** Worked out once, as the step opens. */
  facts?: (seen: Seen, rehearse: Rehearse) => Facts;
  /** Worked out again after every action, so it must cope with anything that a learner does. */
  liveFacts?: (seen: Seen) => Facts;
  /** Taken after every action, for the step's charts. Null when there is nothing to plot. */
  sample?: (seen: Seen) => Sample | null;
  runs?: Record<string, Run>;
  prediction?: Prediction;
  task?: Task;
}

export interface Lesson {
  steps: readonly LessonStep[];
}
