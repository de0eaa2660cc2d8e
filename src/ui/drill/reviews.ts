import { createEmptyCard, fsrs, type Grade, Rating } from 'ts-fsrs';
import * as v from 'valibot';
import type { Mark } from '../../lessons/drill/marks';
import { isTextList, persisted } from '../storage/persisted';

const amount = v.pipe(v.number(), v.finite(), v.minValue(0));

/** A question's id and its FSRS card, with times as Unix milliseconds. */
const STORED_REVIEW = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: v.string(),
    due: amount,
    last_review: amount,
    stability: v.pipe(amount, v.minValue(0.001)),
    difficulty: v.pipe(amount, v.minValue(1)),
    elapsed_days: amount,
    scheduled_days: amount,
    learning_steps: amount,
    reps: amount,
    lapses: amount,
    state: v.picklist([0, 1, 2, 3]),
  }),
);

export type Review = v.InferOutput<typeof STORED_REVIEW>;

const GRADES: Record<Mark, Grade> = {
  right: Rating.Good,
  dated: Rating.Hard,
  half: Rating.Hard,
  wrong: Rating.Again,
};

/** In whole days, so that what was answered a moment ago does not crowd out what is new. */
const scheduler = fsrs({ learning_steps: [], relearning_steps: [] });

/** A list of texts, because an import joins those to the ones that are here. */
export const storedReviews = persisted('drill.reviews', [], isTextList);

/** The latest review of each question. A damaged one is dropped, and costs the others nothing. */
export function readReviews(stored: string[]): Review[] {
  const oldestFirst = stored
    .map((text) => v.safeParse(STORED_REVIEW, text))
    .flatMap((result) => (result.success ? [result.output] : []))
    .sort((a, b) => a.last_review - b.last_review);
  return [...new Map(oldestFirst.map((review) => [review.id, review])).values()];
}

export function reviewed(earlier: Review[], id: string, mark: Mark, now: number): Review[] {
  const previous = earlier.find((review) => review.id === id);
  // The scheduler refuses a review before the last one, as after the computer's clock was set back.
  const time = Math.max(now, previous?.last_review ?? 0);
  const { card } = scheduler.next(previous ?? createEmptyCard(time), time, GRADES[mark]);
  // A missed question comes back in the very next round.
  const due = mark === 'wrong' ? now : card.due.getTime();
  return [...earlier.filter((review) => review !== previous), { ...card, id, due, last_review: time }];
}

export function recordReview(id: string, mark: Mark): void {
  storedReviews.update((stored) =>
    reviewed(readReviews(stored), id, mark, Date.now()).map((review) => JSON.stringify(review)),
  );
}

/** For each question that was ever answered, the milliseconds until it is due. */
export function timesUntilDue(all: Review[], now = Date.now()): Map<string, number> {
  return new Map(all.map(({ id, due }) => [id, due - now]));
}
