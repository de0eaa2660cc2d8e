import type { Outcome, WorldStatus } from '../engine/world/outcome';
import type { Attempt, Snapshot, Verdict } from '../lessons/attempt';
import type { Facts, LessonStep, Staging } from '../lessons/format';
import { placeWorld } from './worlds';

export interface StepAddress {
  lesson: string;
  /** From 0. */
  index: number;
}

let attempt: Attempt | null = null;
/** They are the same on every attempt, and may take several rehearsals to work out. */
const openingFacts = new WeakMap<LessonStep, Facts>();

async function stepAt({ lesson, index }: StepAddress): Promise<LessonStep> {
  const { loadLesson } = await import('../lessons/library');
  return (await loadLesson(lesson)).steps[index];
}

export function recordInLesson(outcome: Outcome): void {
  attempt?.record(outcome);
}

export const lessonCalls = {
  /** Loads what nearly every lesson needs, while the learner is still choosing one. */
  async prepareForLessons(): Promise<void> {
    await Promise.all([
      import('../lessons/library'),
      import('../lessons/attempt'),
      import('../engine/extras'),
    ]);
  },

  async stagingOf(address: StepAddress, hasGuessed: boolean): Promise<Staging> {
    const { stage, stageBeforeGuess = stage } = await stepAt(address);
    return hasGuessed ? stage : stageBeforeGuess;
  },

  /** Makes the lesson world a fresh one, with the step's set-up played. */
  async startStep(address: StepAddress): Promise<WorldStatus> {
    const step = await stepAt(address);
    attempt = new (await import('../lessons/attempt')).Attempt(step);
    if (!openingFacts.has(step)) openingFacts.set(step, attempt.openingFacts());
    placeWorld('lesson', attempt.world);
    return attempt.world.status();
  },

  stepSnapshot(): Snapshot {
    const snapshot = attempt!.snapshot();
    return { ...snapshot, facts: { ...openingFacts.get(attempt!.step), ...snapshot.facts } };
  },

  stepVerdict(): Verdict {
    return attempt!.verdict();
  },
};
