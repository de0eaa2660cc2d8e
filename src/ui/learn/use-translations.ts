import { use } from 'react';
import { type CourseEntry, loadTranslations, type Translations } from '../../lessons/course';

const batches = new Map<string, Promise<Translations[]>>();

/** The texts of these lessons, in their order. It suspends until all have arrived. */
export function useTranslations(lessons: CourseEntry[]): Translations[] {
  const name = lessons.map(({ id }) => id).join();
  if (!batches.has(name)) batches.set(name, Promise.all(lessons.map(loadTranslations)));
  return use(batches.get(name)!);
}
