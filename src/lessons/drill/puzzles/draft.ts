import type { Move, Staging } from '../../format';
import { valueOf } from '../../kit';
import type { Seen } from '../../seen';
import type { Dice } from '../dice';
import type { Bilingual } from '../wording';

/** A question before the engine has answered it. */
export interface Draft {
  /** Played unseen, so the question or the stage must tell whatever matters of it. */
  setup?: Move[];
  /** Shown with the question. The stage animates its last move. */
  script: Move[];
  /** Played after the script, only to read the answer. */
  probe?: Move[];
  stage: Staging;
  /** Shown until the learner has answered, where `stage` would give the answer away. */
  stageBeforeGuess?: Staging;
  question: Bilingual;
  /** What to choose from, beside the answer. Without them, the learner types a whole number. */
  options?: string[];
  /** Reads the answer from what the engine did. By default it is the last reply. */
  answer?: (seen: Seen) => string | number;
  why: Bilingual;
}

/** `rehearse` plays moves on a fresh world with the question's seed. */
export type Generator = (dice: Dice, rehearse: (moves: Move[]) => Seen) => Draft;

const NAMES = (
  'ana bo cy dee eli fay gus hal ivy jo kit liv max ned ola pam quin raj sam tom uma vic wes xia yan zoe ' +
  'abe bea cal dot eve fin gia hao ian jun kai lei mei nia'
).split(' ');

export function someNames(dice: Dice, count = NAMES.length): string[] {
  return dice.shuffled(NAMES).slice(0, count);
}

export function valueStage(key: string): Staging {
  return { view: 'value', subject: valueOf(key), pinned: true };
}

export const LAST_REPLY: Bilingual = {
  en: 'What does the last command reply?',
  zh: '最后一条命令返回什么？',
};
