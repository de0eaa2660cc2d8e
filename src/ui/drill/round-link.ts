import { CHAPTERS } from '../../lessons/chapters';
import { COURSE, type CourseEntry } from '../../lessons/course';
import { SEED_LIMIT } from '../../lessons/drill/dice';

/** What a link can fix of a round. With neither chapters nor lessons, it covers the whole course. */
export interface RoundPlan {
  mode: 'practice' | 'mock';
  chapters?: string[];
  lessons?: string[];
  /** Gives everyone the same questions, whatever they have reviewed. */
  seed?: number;
}

export function freshSeed(): number {
  return Math.floor(Math.random() * SEED_LIMIT);
}

export function roundLink({ mode, chapters, lessons, seed }: RoundPlan): string {
  const query = Object.entries({ chapters, lessons, seed })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value)}`)
    .join('&');
  return `#/drill/${mode}${query && `?${query}`}`;
}

export function lessonsIn({ chapters, lessons }: Omit<RoundPlan, 'mode'>): CourseEntry[] {
  return COURSE.filter(
    ({ id, chapter }) => (chapters?.includes(chapter.id) ?? true) && (lessons?.includes(id) ?? true),
  );
}

/** Null if any part is unknown: a class must not sit different rounds without noticing. */
export function readRoundLink(round: string): RoundPlan | null {
  const [mode, query] = round.split('?');
  if (mode !== 'practice' && mode !== 'mock') return null;
  const parameters = new URLSearchParams(query);
  const [chapters, lessons] = ['chapters', 'lessons'].map((name) => parameters.get(name)?.split(','));
  const seed = parameters.get('seed');
  const areAmong = (ids: string[] | undefined, known: { id: string }[]): boolean =>
    (ids ?? []).every((id) => known.some((each) => each.id === id));
  if (!areAmong(chapters, CHAPTERS) || !areAmong(lessons, COURSE)) return null;
  if (seed !== null && !(/^\d+$/.test(seed) && Number(seed) < SEED_LIMIT)) return null;
  const plan: RoundPlan = { mode, chapters, lessons, seed: seed === null ? undefined : Number(seed) };
  return lessonsIn(plan).length > 0 ? plan : null;
}
