import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { Random } from '../../src/engine/base/random';
import { World } from '../../src/engine/world/world';
import { percentile, printTable } from './report';

const COMMANDS = 10_000;
const SCRUBS = 40;

/** Runs in the page, and answers once the frame after the timeline's move has been painted. */
const scrubTo = (number: number): string => `new Promise((resolve) => {
  const slider = document.querySelector('input[aria-label=History]');
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (!document.querySelector('li[aria-current]')?.textContent.endsWith(':${number}')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(slider.parentElement, { childList: true, subtree: true, attributes: true });
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, ${number});
  slider.dispatchEvent(new Event('input', { bubbles: true }));
})`;

/** Commands of five kinds, a fifth of them with a TTL, and the clock running between them. */
function longHistory(): Buffer {
  const source = new World({ seed: 1, probed: false });
  const commands = ['SET # v', 'SET # v EX 60', 'HSET # f v', 'ZADD # 1 m', 'GET #'];
  for (let number = 1; number <= COMMANDS; number++) {
    const argv = commands[number % commands.length].replace('#', `key:${number}`).split(' ');
    source.perform({ kind: 'command', argv });
    source.perform({ kind: 'advance', ms: 100, isBackground: true });
  }
  const nothing = { base: null, checkpoint: null, data: null, place: null };
  const world = { engine: '', seed: 1, log: source.log, clockRunning: false, ...nothing };
  return gzipSync(`${JSON.stringify({ format: 1, kind: 'world', world })}\n`);
}

/** `page` shows the sandbox. */
export async function measureScrubbing(page: Page): Promise<void> {
  const file = { name: 'long.rehash', mimeType: '', buffer: longHistory() };
  await page.setInputFiles('input[aria-label="Open a file"]', file);
  await page.waitForSelector(`input[aria-label=History][max="${COMMANDS + 1}"]`);
  const random = new Random(1);
  const orders = {
    'To anywhere': () => 1 + random.below(COMMANDS),
    'Backwards near the end, the worst case': (scrub: number) => COMMANDS - scrub,
  };
  const rows: string[][] = [];
  for (const [name, pick] of Object.entries(orders)) {
    const times: number[] = [];
    for (let scrub = 0; scrub < SCRUBS; scrub++)
      times.push(await page.evaluate<number>(scrubTo(pick(scrub))));
    rows.push([name, ...[0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(0))]);
  }
  printTable('Scrub to painted frame in 10,000 commands, in ms', ['Scrub', 'Median', '95th', 'Worst'], rows);
}

/** A cache under 200 reads a second, with frames recorded as in the page. */
export async function benchHourOfTraffic(): Promise<void> {
  const world = new World({ seed: 1 });
  const rows: string[][] = [];
  for (let minute = 1; minute <= 60; minute++) {
    const reads = { prefix: 'k', keys: 50_000, requests: 10_000, valueBytes: 100, ttlMs: 120_000, gapMs: 5 };
    world.perform({ kind: 'traffic', distribution: 'zipf', ...reads });
    for (let tick = 0; tick < 100; tick++) world.perform({ kind: 'advance', ms: 100, isBackground: true });
    if (minute % 10 !== 0) continue;
    globalThis.gc!();
    const megabytes = process.memoryUsage().heapUsed / 2 ** 20;
    rows.push([minute, world.status().keyCount, world.log.length, megabytes.toFixed(1)].map(String));
  }
  printTable('An hour of virtual traffic', ['Minute', 'Keys', 'Log entries', 'Heap, MB'], rows);
}
