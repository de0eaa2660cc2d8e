import * as v from 'valibot';
import type { Dealt } from '../../lessons/drill/deal';
import { SEED_LIMIT } from '../../lessons/drill/dice';
import { type Mark, MARKS } from '../../lessons/drill/marks';
import type { Question } from '../../lessons/drill/questions';

/** A round as far as it has got. */
export interface Sitting {
  round: Dealt[];
  marks: Mark[];
  spentSeconds: number;
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const KEPT_SITTING = v.object({
  round: v.array(v.object({ id: v.string(), seed: v.pipe(count, v.maxValue(SEED_LIMIT)) })),
  marks: v.array(v.picklist(MARKS)),
  spentSeconds: count,
});

/**
 * It is kept in the page's own entry of the browser's history. So a reload, or Back from a lesson, finds it again,
 * while following a link to the drill begins a new round.
 */
export function keepSitting(sitting: Sitting | null): void {
  const kept = sitting && { ...sitting, round: sitting.round.map(({ id, seed }) => ({ id, seed })) };
  history.replaceState(kept, '');
}

/** Null if there is none, or if it names a question that this release does not have. */
export function keptSitting(questions: Question[]): Sitting | null {
  const { success, output } = v.safeParse(KEPT_SITTING, history.state);
  if (!success) return null;
  const round = output.round.flatMap(({ id, seed }) =>
    questions.filter((question) => question.id === id).map((question) => ({ ...question, seed })),
  );
  return round.length === output.round.length ? { ...output, round } : null;
}
