import type { CourseEntry } from '../../lessons/course';
import { isTextList, persisted } from '../storage/persisted';

/** The finished steps. Each is `<lesson id>/<step id>`, so that it outlasts a change in the order of steps. */
const progress = persisted('progress', [], isTextList);

export function finishStep(lesson: string, stepId: string): void {
  const name = `${lesson}/${stepId}`;
  if (!progress.get().includes(name)) progress.update((finished) => [...new Set([...finished, name])]);
}

/** Gives a function that tells, for each step of a lesson, whether it is finished. */
export function useFinishedSteps(): (entry: CourseEntry) => boolean[] {
  const finished = progress.use();
  return ({ id, card }) => card.en.stepIds.map((stepId) => finished.includes(`${id}/${stepId}`));
}

/** The id of the lesson in which a step was last finished. */
export function useLatestLesson(): string | undefined {
  return progress.use().at(-1)?.split('/')[0];
}
