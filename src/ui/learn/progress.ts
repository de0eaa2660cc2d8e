import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { CourseEntry } from '../../lessons/course';

interface Progress {
  /** Each is `<lesson id>/<step id>`, so that it outlasts a change in the order of steps. */
  finished: string[];
}

const useProgress = create<Progress>()(
  persist((): Progress => ({ finished: [] }), {
    name: 'rehash.progress',
    merge: (stored, initial) => {
      const finished = (stored as Partial<Progress> | undefined)?.finished;
      return Array.isArray(finished) ? { finished } : initial;
    },
  }),
);

export function finishStep(lesson: string, stepId: string): void {
  const { finished } = useProgress.getState();
  const name = `${lesson}/${stepId}`;
  if (!finished.includes(name)) useProgress.setState({ finished: [...finished, name] });
}

/** Gives a function that tells, for each step of a lesson, whether it is finished. */
export function useFinishedSteps(): (entry: CourseEntry) => boolean[] {
  const finished = useProgress((state) => state.finished);
  return ({ id, card }) => card.en.stepIds.map((stepId) => finished.includes(`${id}/${stepId}`));
}
