import { type Browser, chromium, type Page } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, preview } from 'vite';
import { CHROMIUM_ARGUMENTS, findChromium } from '../../e2e/chromium';
import { measureColdLoad } from './cold-load';
import { measureFrameRates } from './frame-rates';
import { measureScrubbing } from './history';
import { measureLessonOpening } from './lessons';
import { percentile, printTable } from './report';
import { measureTrafficLab } from './traffic';

const PORT = Number(process.env.E2E_PORT ?? 4318);
const COMMANDS_TIMED = 60;
/** A brisk typist's pause between two commands. */
const TYPING_GAP_MS = 150;
const ANIMATION_MS = 6000;
const MILLION = 1_000_000;

/** Runs in the page. A reply counts as painted once the frame after its arrival in the document is over. */
const INSTRUMENTS = `
  window.latencies = [];
  addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    const observer = new MutationObserver((changes) => {
      if (!changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.dataset?.kind === 'reply'))) return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => latencies.push(performance.now() - event.timeStamp);
        port2.postMessage(null);
      });
    });
    observer.observe(document.querySelector('[role=log]'), { childList: true, subtree: true });
  }, true);
`;

/** Types a line, and answers with the milliseconds from Enter to the painted reply. */
async function enter(page: Page, line: string): Promise<number> {
  await page.getByRole('textbox', { name: 'Command', exact: true }).fill(line);
  await page.waitForTimeout(TYPING_GAP_MS);
  await page.keyboard.press('Enter');
  await page.waitForFunction('latencies.length > 0', null, { polling: 100 });
  return page.evaluate<number>('latencies.pop()');
}

async function latencyRow(page: Page, name: string): Promise<string[]> {
  const times: number[] = [];
  for (let number = 0; number < COMMANDS_TIMED; number++) {
    times.push(await enter(page, number % 2 === 0 ? `GET user:${number % 10}` : `SET user:${number % 10} x`));
  }
  return [name, ...[0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(0))];
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds: the time that passed, and the part of it in which the thread had a processor. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** On a busy machine a task also waits for a processor, so its own processor time is given too. */
async function taskRow(page: Page, name: string, act: () => Promise<unknown>): Promise<string[]> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  const start = performance.now();
  await act();
  const seconds = (performance.now() - start) / 1000;
  await page.waitForTimeout(500);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const mainThreads = traceEvents.filter(({ args }) => args.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    (event) =>
      event.name === 'RunTask' && mainThreads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  const longest = (time: 'dur' | 'tdur'): string =>
    percentile(
      tasks.map((task) => (task[time] ?? 0) / 1000),
      1,
    ).toFixed(0);
  return [name, seconds.toFixed(1), longest('dur'), longest('tdur')];
}

/** Polls in the page, since Playwright's own search for a role would be a long task itself. */
async function waitForText(page: Page, selector: string, text: string): Promise<void> {
  const check = `document.querySelector('${selector}')?.textContent.includes('${text}')`;
  await page.waitForFunction(check, null, { polling: 100 });
}

async function runWorkload(page: Page, kind: 'fill' | 'traffic', keys: number, note: string): Promise<void> {
  await page.fill('[name=keys]', String(keys));
  await page.click(`[value=${kind}]`);
  await waitForText(page, '[role=log]', note);
}

async function measureFirstLoad(page: Page, url: string, folder: string): Promise<void> {
  const paths = new Set<string>();
  page.context().on('request', (request) => paths.add(new URL(request.url()).pathname));
  await page.goto(`${url}#/sandbox`);
  await enter(page, 'PING');
  const sizes = [...paths].map((path) => {
    const file = path.endsWith('/') ? 'index.html' : path;
    return { file, bytes: gzipSync(readFileSync(join(folder, file))).length };
  });
  sizes.push({ file: 'all', bytes: sizes.reduce((sum, { bytes }) => sum + bytes, 0) });
  printTable(
    'Asked for by the time of the first reply in the sandbox',
    ['File', 'gzip kB'],
    sizes.map(({ file, bytes }) => [file, (bytes / 1000).toFixed(1)]),
  );
}

async function measureSandbox(page: Page): Promise<void> {
  const stage = '[role=tabpanel]';
  await page.fill('[name=valueBytes]', '10');
  await runWorkload(page, 'fill', 10, 'SET 10 keys');
  const latencies = [await latencyRow(page, '10')];
  const tasks = [
    await taskRow(page, 'Animation of a rehash', async () => {
      await enter(page, 'MSET a 1 b 1 c 1 d 1 e 1 f 1 g 1 h 1');
      await page.waitForTimeout(ANIMATION_MS);
    }),
    await taskRow(page, 'Fill with a million keys', () =>
      runWorkload(page, 'fill', MILLION, 'SET 1,000,000'),
    ),
  ];
  latencies.push(await latencyRow(page, '1,000,000'));
  await page.fill('[name=requests]', '500000');
  tasks.push(
    await taskRow(page, 'KEYS * on a million', () => enter(page, 'KEYS *')),
    await taskRow(page, '500,000 reads, charted', () =>
      runWorkload(page, 'traffic', MILLION, '500,000 Zipf'),
    ),
    await taskRow(page, 'Keys view of a million', async () => {
      await page.click('#stage-tab-keys');
      await waitForText(page, stage, 'embstr');
    }),
    await taskRow(page, 'Sorting them by name', async () => {
      await page.click('[role=columnheader] button');
      await waitForText(page, `${stage} [role=rowgroup]`, 'user:100000string');
    }),
  );
  latencies.push(await latencyRow(page, '1,000,000, in the Keys view'));
  printTable('Enter to painted reply, in ms', ['Keys', 'Median', '95th', 'Worst'], latencies);
  printTable('The longest main-thread task', ['During', 'Seconds', 'Task, ms', 'Processor time, ms'], tasks);
}

async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    serviceWorkers: 'block',
    // The measuring scripts are strings, which the page's policy would not let run.
    bypassCSP: true,
  });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(INSTRUMENTS);
  return page;
}

/** The production build in Chromium, served from a folder of its own. */
export async function benchBrowser(): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), 'rehash-bench-'));
  const config = { logLevel: 'warn', build: { outDir, emptyOutDir: true } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: PORT, strictPort: true } });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGUMENTS });
  const url = `http://127.0.0.1:${PORT}/`;
  try {
    console.log(`Chromium ${browser.version()}`);
    await measureColdLoad(() => newPage(browser), outDir);
    await measureFrameRates(await newPage(browser), url);
    const page = await newPage(browser);
    await measureFirstLoad(page, url, outDir);
    await measureSandbox(page);
    await measureScrubbing(page);
    await page.close();
    await measureLessonOpening(await newPage(browser), url);
    await measureTrafficLab(await newPage(browser), url);
    console.log(`\nLoad average meanwhile: ${loadavg()[0].toFixed(1)}`);
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
