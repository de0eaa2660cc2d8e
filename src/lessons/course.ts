import { type Chapter, CHAPTERS } from './chapters';
import type { Card, Prose } from './prose';

type Language = keyof Chapter['title'];

export interface CourseEntry {
  id: string;
  chapter: Chapter;
  card: Record<Language, Card>;
  minutes: number;
}

const MINUTES_PER_STEP = 1.4;

const cards = import.meta.glob<Card>('./*/*/*.md', { query: '?card', import: 'default', eager: true });
const texts = import.meta.glob<Prose>('./*/*/*.md', { import: 'default' });

function entriesOf(chapter: Chapter): CourseEntry[] {
  const found = Object.keys(cards).flatMap((path) => {
    const [, folder, id, file] = path.split('/');
    return folder === chapter.id && file === 'en.md' ? [id] : [];
  });
  const ids = new Set([...chapter.order.filter((id) => found.includes(id)), ...found]);
  return [...ids].map((id) => {
    const card = { en: cards[`./${chapter.id}/${id}/en.md`], zh: cards[`./${chapter.id}/${id}/zh.md`] };
    return { id, chapter, card, minutes: Math.round(card.en.stepIds.length * MINUTES_PER_STEP) };
  });
}

/** Every lesson, in reading order. */
export const COURSE: CourseEntry[] = CHAPTERS.flatMap(entriesOf);

export function loadProse({ chapter, id }: CourseEntry, language: Language): Promise<Prose> {
  return texts[`./${chapter.id}/${id}/${language}.md`]();
}

export type Translations = Record<Language, Prose>;

const translations = new Map<CourseEntry, Promise<Translations>>();

/** Both languages together, so that switching loses nothing. It gives the same promise every time. */
export function loadTranslations(entry: CourseEntry): Promise<Translations> {
  if (!translations.has(entry)) {
    const both = Promise.all([loadProse(entry, 'en'), loadProse(entry, 'zh')]);
    translations.set(
      entry,
      both.then(([en, zh]) => ({ en, zh })),
    );
  }
  return translations.get(entry)!;
}
