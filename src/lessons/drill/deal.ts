import { Dice, SEED_LIMIT } from './dice';
import type { Question } from './questions';

export const ROUND_LENGTH = 12;

/** A question in a round, with the seed that a generator makes it from. */
export type Dealt = Question & { seed: number };

const KINDS: Question['kind'][] = ['puzzle', 'claim', 'spoken'];

/** Takes each kind in turn, or the many spoken questions would crowd out the rest. */
function kindsInTurn(questions: Question[]): Question[] {
  const piles = KINDS.map((kind) => questions.filter((question) => question.kind === kind));
  return questions.flatMap((_, turn) => piles.flatMap((pile) => pile.slice(turn, turn + 1)));
}

/**
 * Deals what is due, then what is new, then what will be due soonest. `dueIn` gives the milliseconds until a
 * question's review. Without it, the round depends on the questions and the seed alone.
 */
export function deal(questions: Question[], seed: number, dueIn = new Map<string, number>()): Dealt[] {
  const dice = new Dice(seed);
  const shuffled = dice.shuffled(questions);
  const wait = ({ id }: Question): number => dueIn.get(id)!;
  const seen = shuffled.filter(({ id }) => dueIn.has(id)).sort((a, b) => wait(a) - wait(b));
  return [
    ...seen.filter((question) => wait(question) <= 0),
    ...kindsInTurn(shuffled.filter(({ id }) => !dueIn.has(id))),
    ...seen.filter((question) => wait(question) > 0),
  ]
    .slice(0, ROUND_LENGTH)
    .map((question) => ({ ...question, seed: dice.below(SEED_LIMIT) }));
}
