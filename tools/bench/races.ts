import { raceLab } from '../../src/engine/labs/race/lab';
import { Attempt } from '../../src/lessons/attempt';
import { CHAPTERS } from '../../src/lessons/chapters';
import type { Lesson, LessonStep, Script } from '../../src/lessons/format';
import { loadScriptingFromDisk } from '../lua-wasm';
import { printTable } from './report';

const LESSONS = [
  'caching/cache-consistency',
  'caching/double-delete',
  ...CHAPTERS.find(({ id }) => id === 'locks')!.order.map((id) => `locks/${id}`),
];

function scriptsOf({ runs = {}, prediction, task }: LessonStep): Script[] {
  return [...Object.values(runs).map(({ script }) => script), prediction?.script ?? [], task?.solution ?? []];
}

/** Each script that searches, from its step's set-up: making the nodes and their Lua is part of the time. */
export async function benchRaceSearches(): Promise<void> {
  await loadScriptingFromDisk();
  const rows: string[][] = [];
  for (const path of LESSONS) {
    const { lesson } = (await import(`../../src/lessons/${path}/lesson.ts`)) as { lesson: Lesson };
    const searches = lesson.steps.flatMap((step) =>
      scriptsOf(step).flatMap((script) => {
        const start = performance.now();
        const { search } = new Attempt(step).play(script).seen.lab(raceLab);
        return search === null ? [] : [{ ms: performance.now() - start, schedules: search.schedules }];
      }),
    );
    const [slowest] = searches.toSorted((a, b) => b.ms - a.ms);
    rows.push([path.split('/')[1], searches.length, slowest.schedules, slowest.ms.toFixed(0)].map(String));
  }
  printTable('Each lesson’s slowest search', ['Lesson', 'Searches', 'Schedules', 'ms'], rows);
}
