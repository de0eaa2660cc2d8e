import type { Step } from '../../engine/world/outcome';

export interface TimelineStep extends Step {
  id: number;
  /** The entry of the journal that it came from. */
  logIndex: number;
}

export const HISTORY_LIMITS = { steps: 200, cronSteps: 60, frames: 4000 };

/**
 * Keeps the newest steps that fit the limits; older ones are had by replay. Cron has a limit of its own, so
 * that a running clock does not push the learner's commands out, and the step being watched always stays.
 */
export function trimHistory(steps: TimelineStep[], watchedId: number | undefined): TimelineStep[] {
  const left = { ...HISTORY_LIMITS };
  const fits = (step: TimelineStep): boolean => {
    if (step.cause.kind === 'cron' && left.cronSteps-- <= 0) return false;
    const hadRoom = left.steps-- > 0 && left.frames > 0;
    left.frames -= step.frames.length;
    return hadRoom;
  };
  return steps
    .toReversed()
    .filter((step) => fits(step) || step.id === watchedId)
    .reverse();
}
