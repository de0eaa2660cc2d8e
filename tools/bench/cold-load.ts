import type { Page } from '@playwright/test';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { median, printTable } from './report';

const BYTES_PER_MS = 10_000_000 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const CPU_SLOWDOWN = 4;
const ROUNDS = 5;

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Runs in the page: sends PING as soon as there is an input, and notes when a reply to anything shows. */
const FIRST_REPLY = `new MutationObserver(() => {
  const input = document.querySelector('input[aria-label=Command]');
  if (input && !window.hasTyped) {
    window.hasTyped = true;
    input.focus();
    document.execCommand('insertText', false, 'PING');
    setTimeout(() => input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true })));
  }
  if (document.querySelector('[data-kind=reply]')) window.repliedAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })`;

/** All files share one slow line. The browser's own throttling would spare those that the worker fetches. */
function slowHost(folder: string): Server {
  const files = new Map(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [`/${relative(folder, path)}`, gzipSync(readFileSync(path))]),
  );
  let lineFreeAt = 0;
  return createServer(({ url = '' }, response) => {
    const body = files.get(url);
    if (body === undefined) return void response.writeHead(404).end();
    lineFreeAt = Math.max(lineFreeAt, performance.now() + ROUND_TRIP_MS) + body.length / BYTES_PER_MS;
    response.writeHead(200, {
      'cache-control': 'max-age=600',
      'content-encoding': 'gzip',
      'content-type': TYPES[extname(url)] ?? 'image/svg+xml',
    });
    setTimeout(() => response.end(body), lineFreeAt - performance.now());
  });
}

async function timeFirstReply(page: Page, address: string): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(FIRST_REPLY);
  await page.goto(address);
  const ms = await (await page.waitForFunction(() => Reflect.get(globalThis, 'repliedAt'))).jsonValue();
  await page.close();
  return ms;
}

export async function measureColdLoad(newPage: () => Promise<Page>, folder: string): Promise<void> {
  const host = slowHost(folder).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const address = `http://127.0.0.1:${(host.address() as AddressInfo).port}/index.html`;
  const rows: string[][] = [];
  for (const route of ['#/', '#/sandbox']) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++)
      times.push(await timeFirstReply(await newPage(), address + route));
    rows.push([route, median(times).toFixed(0), Math.max(...times).toFixed(0)]);
  }
  host.close();
  printTable('Cold load to the first reply, slow line and CPU, in ms', ['Route', 'Median', 'Worst'], rows);
}
