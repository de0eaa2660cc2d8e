import { chromium, type Page } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, preview } from 'vite';
import { CHROMIUM_ARGUMENTS, findChromium } from '../../e2e/chromium';
import { measureScrubbing } from './history';
import { percentile, printTable } from './report';

const PORT = Number(process.env.E2E_PORT ?? 4318);
const COMMANDS_TIMED = 60;
/** A brisk typist's pause between two commands. */
const TYPING_GAP_MS = 150;
const ANIMATION_MS = 6000;
const MILLION = 1_000_000;

/**
 * Runs in the page. A reply counts as painted once the frame after its arrival in the document is over. The
 * browser reports only the tasks that pass 50 ms.
 */
const INSTRUMENTS = `
  window.longTasks = [];
  window.latencies = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });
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

async function taskRow(page: Page, name: string, act: () => Promise<unknown>): Promise<string[]> {
  await page.evaluate('longTasks.length = 0');
  const start = performance.now();
  await act();
  const seconds = (performance.now() - start) / 1000;
  await page.waitForTimeout(500);
  const tasks = await page.evaluate<number[]>('longTasks');
  return [
    name,
    seconds.toFixed(1),
    String(tasks.length),
    tasks.length > 0 ? Math.max(...tasks).toFixed(0) : '-',
  ];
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
  printTable('Enter to painted reply, in ms', ['Keys', 'Median', '95th', 'Worst'], latencies);
  printTable('Main-thread tasks over 50 ms', ['During', 'Seconds', 'Count', 'Longest, ms'], tasks);
}

/** The production build in Chromium, served from a folder of its own. */
export async function benchBrowser(): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), 'rehash-bench-'));
  const config = { logLevel: 'warn', build: { outDir, emptyOutDir: true } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: PORT, strictPort: true } });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGUMENTS });
  try {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      locale: 'en-US',
      serviceWorkers: 'block',
    });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(INSTRUMENTS);
    console.log(`Chromium ${browser.version()}`);
    await measureFirstLoad(page, `http://127.0.0.1:${PORT}/`, outDir);
    await measureSandbox(page);
    await measureScrubbing(page);
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
