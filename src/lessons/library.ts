import type { Lesson } from './format';

const modules = import.meta.glob<Lesson>('./*/*/lesson.ts', { import: 'lesson' });
const loaders = new Map(Object.entries(modules).map(([path, load]) => [path.split('/')[2], load]));

export const LESSON_IDS = [...loaders.keys()];

/** A lesson's code reads the engine, so only the worker and the tests load it. */
export async function loadLesson(id: string): Promise<Lesson> {
  const load = loaders.get(id);
  if (!load) throw new Error(`There is no lesson named ${id}.`);
  return load();
}
