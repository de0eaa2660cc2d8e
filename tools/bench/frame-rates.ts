import type { Page } from '@playwright/test';
import { percentile, printTable } from './report';

const WATCHED_MS = 4000;

/** Runs in the page, and answers with the time between each frame and the next. */
const FRAME_GAPS = `new Promise((resolve) => {
  const times = [];
  const note = (now) => {
    times.push(now);
    if (now - times[0] < ${WATCHED_MS}) requestAnimationFrame(note);
    else resolve(times.slice(1).map((time, index) => time - times[index]));
  };
  requestAnimationFrame(note);
})`;

/** Between them, these lessons open on every view and lab. */
const LESSONS = [
  'incremental-rehash',
  'scan-cursor',
  'skiplist',
  'active-expiry',
  'approximate-lru',
  'event-loop',
  'rdb',
  'cluster-resharding',
  'cache-avalanche',
  'safe-unlock',
];

/** Watches each view while it plays the first thing that its lesson runs. */
export async function measureFrameRates(page: Page, url: string): Promise<void> {
  const rows: string[][] = [];
  for (const lesson of LESSONS) {
    await page.goto(`${url}#/learn/${lesson}/1`);
    await page.waitForSelector(`article[aria-busy=false] [aria-current=step][href*="${lesson}"]`);
    await page.locator('article button[data-cue]').first().click();
    const gaps = await page.evaluate<number[]>(FRAME_GAPS);
    const view = await page
      .getByRole('tablist', { name: 'Views' })
      .getByRole('tab', { selected: true })
      .innerText();
    rows.push([view, ((gaps.length * 1000) / WATCHED_MS).toFixed(0), percentile(gaps, 1).toFixed(0)]);
  }
  await page.close();
  printTable('While a view plays', ['View', 'Frames a second', 'Longest gap, ms'], rows);
}
