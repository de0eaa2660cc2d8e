import type { Page } from '@playwright/test';
import { percentile, printTable } from './report';

/** A learner looks at the course map before the first click, and the worker starts meanwhile. */
const TIME_TO_CHOOSE_MS = 1000;

/** Runs in the page: from the change of address to the frame after the lesson's first step is ready. */
const TIME_OPENING = `(href) => new Promise((resolve) => {
  const start = performance.now();
  location.hash = href;
  const check = () => {
    const isReady = document.querySelector('article[aria-busy=false] [aria-current=step][href="' + href + '"]');
    requestAnimationFrame(isReady ? () => resolve(performance.now() - start) : check);
  };
  check();
})`;

const LIST_LESSONS = `[...new Set(
  [...document.querySelectorAll('a[href^="#/learn/"]')].map((link) => link.hash.split('/')[2]),
)]`;

/** Opens each lesson for the first time, from the course map. */
export async function measureLessonOpening(page: Page, url: string): Promise<void> {
  const showMap = async (): Promise<void> => {
    await page.goto(`${url}#/learn`);
    await page.getByRole('searchbox').waitFor();
  };
  await showMap();
  await page.waitForTimeout(TIME_TO_CHOOSE_MS);
  const times: [string, number][] = [];
  for (const id of await page.evaluate<string[]>(LIST_LESSONS)) {
    times.push([id, await page.evaluate<number>(`(${TIME_OPENING})('#/learn/${id}/1')`)]);
    await showMap();
  }
  const slowest = times.toSorted(([, a], [, b]) => b - a).slice(0, 5);
  const median = percentile(
    times.map(([, ms]) => ms),
    0.5,
  );
  printTable(
    'Opening a lesson',
    ['Lesson', 'ms'],
    [[`Median of ${times.length}`, median.toFixed(0)], ...slowest.map(([id, ms]) => [id, ms.toFixed(0)])],
  );
}
