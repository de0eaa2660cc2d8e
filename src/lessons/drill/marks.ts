import type { CourseEntry } from '../course';
import type { Claim } from './claims/claim';

/** `dated` is the answer that many interviewers expect, though it no longer holds. */
export const MARKS = ['right', 'dated', 'half', 'wrong'] as const;
export type Mark = (typeof MARKS)[number];

export const JUDGEMENTS = ['true', 'false', 'partly'] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

const CLAIM_MARKS: Record<Claim['verdict'], Record<Judgement, Mark>> = {
  true: { true: 'right', false: 'wrong', partly: 'wrong' },
  wrong: { true: 'wrong', false: 'right', partly: 'wrong' },
  outdated: { true: 'dated', false: 'right', partly: 'half' },
  misleading: { true: 'half', false: 'half', partly: 'right' },
};

const POINTS: Record<Mark, number> = { right: 1, dated: 0.5, half: 0.5, wrong: 0 };

export function markClaim({ verdict }: Claim, judgement: Judgement): Mark {
  return CLAIM_MARKS[verdict][judgement];
}

/** The whole number that was typed, written as Redis would, or null. A Chinese keyboard may type wide digits. */
export function wholeNumberIn(typed: string): string | null {
  const text = typed.normalize('NFKC').replace('−', '-').trim();
  return /^-?\d{1,15}$/.test(text) ? String(Number(text)) : null;
}

export function pointsOf(marks: readonly Mark[]): number {
  return marks.reduce((sum, mark) => sum + POINTS[mark], 0);
}

export interface Topic {
  lesson: CourseEntry;
  marks: Mark[];
}

/** The lessons on which points were lost, the most first. `marks` may end early, where time ran out. */
export function weakTopics(asked: readonly { lesson: CourseEntry }[], marks: readonly Mark[]): Topic[] {
  const lost = (topic: Topic): number => topic.marks.length - pointsOf(topic.marks);
  return [...new Set(asked.map(({ lesson }) => lesson))]
    .map((lesson) => ({ lesson, marks: marks.filter((_, index) => asked[index].lesson === lesson) }))
    .filter((topic) => lost(topic) > 0)
    .sort((a, b) => lost(b) - lost(a));
}
