import type { Move } from '../../format';
import type { ClaimBlock } from '../../prose';
import type { LessonId } from '../../study-paths';
import type { Bilingual } from '../wording';

/** A statement to judge. */
export type Claim = {
  /** Reviews are stored under it. */
  id: string;
  lesson: LessonId;
  /** The version that it is asked about, if that is not the engine's. */
  version?: string;
  says: Bilingual;
  truth: Bilingual;
  /** An experiment that the learner can watch, and its last reply, which a test holds it to. */
  proof?: { script: Move[]; reply: string | RegExp };
} & (
  | { verdict: 'true' | Exclude<ClaimBlock['verdict'], 'outdated'> }
  /** `heldUntil` is the last version of which it was true. */
  | { verdict: 'outdated'; heldUntil: string }
);
