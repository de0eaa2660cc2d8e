import type { Page } from '@playwright/test';
import type { Failure, Remedy } from '../../src/engine/labs/traffic/experiment';
import { trafficLab } from '../../src/engine/labs/traffic/lab';
import { median, printTable } from './report';

const REPEATS = 5;
const REQUESTS = 100_000;
/** An attack adds two fifths to the customers' requests. */
const WITH_ATTACK = 1.4;

const CASES: [Failure, Remedy[]][] = [
  ['none', []],
  ['avalanche', []],
  ['breakdown', ['mutex']],
  ['redisDown', ['localCache', 'rateLimit', 'degrade']],
  ['penetration', []],
  ['penetration', ['bloom']],
];

function measure(failure: Failure, remedies: Remedy[]): { requests: number; wallMs: number; cpuMs: number } {
  const rate = Math.round(REQUESTS / 10 / (failure === 'penetration' ? WITH_ATTACK : 1));
  const experiment = { failure, settings: { rate }, plans: [{ remedies }] };
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  const lab = trafficLab.create(1);
  lab.apply({ kind: 'run', experiment });
  while (lab.picture().progress < 1) lab.apply({ kind: 'continue' });
  const { customers, madeUp } = lab.picture().runs[0].totals;
  const { user, system } = process.cpuUsage(startCpu);
  return { requests: customers + madeUp, wallMs: performance.now() - startMs, cpuMs: (user + system) / 1000 };
}

/** From an empty lab to the finished picture, the filling of the cache included. */
export async function benchTraffic(): Promise<void> {
  const rows = CASES.map(([failure, remedies]) => {
    const runs = Array.from({ length: REPEATS }, () => measure(failure, remedies));
    const medians = (['requests', 'wallMs', 'cpuMs'] as const).map((name) =>
      median(runs.map((run) => run[name])),
    );
    return [failure, remedies.join(' + ') || 'none', ...medians.map((value) => value.toFixed(0))];
  });
  printTable(
    `The traffic lab, median of ${REPEATS}`,
    ['Failure', 'Remedies', 'Requests', 'ms', 'CPU ms'],
    rows,
  );
}

/** Runs in the page. The browser reports only the tasks that take over 50 ms. */
const WATCH_TASKS = `
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });
`;

/** Two runs of 100,000 requests side by side, from Enter until their playback has ended. */
export async function measureTrafficLab(page: Page, url: string): Promise<void> {
  await page.goto(`${url}#/sandbox`);
  await page.getByRole('tab', { name: 'Traffic' }).click();
  await page.getByRole('button', { name: /^Avalanche/ }).click();
  await page.waitForSelector('[aria-label="Pause the run"]');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('spinbutton', { name: 'Requests a second' }).fill(String(REQUESTS / 10));
  await page.evaluate(WATCH_TASKS);
  const startMs = performance.now();
  await page.keyboard.press('Enter');
  await page.waitForSelector('progress[aria-label="Running the traffic"]');
  await page.waitForSelector('[aria-label="Pause the run"]');
  const tookMs = performance.now() - startMs;
  await page.waitForSelector('[aria-label="Play the run"]');
  const errors = await page.locator('table[aria-label="The whole run"] td').nth(3).innerText();
  const tasks = await page.evaluate<number[]>('longTasks');
  printTable(
    'The traffic lab in the page',
    ['Two runs of 100,000 requests, ms', 'Main-thread tasks over 50 ms', 'Longest, ms', 'Errors in A'],
    [
      [
        tookMs.toFixed(0),
        String(tasks.length),
        tasks.length > 0 ? Math.max(...tasks).toFixed(0) : '',
        errors,
      ],
    ],
  );
}
