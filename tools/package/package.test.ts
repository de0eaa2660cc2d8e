import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../find-program';
import { withServer } from '../oracle/server';
import { ServerProcess } from '../oracle/server-process';

const home = mkdtempSync(join(tmpdir(), 'rehash-package-'));
/** What `npx rehash` runs. Through npx itself, a test could not stop the process. */
const rehash = join(home, 'node_modules/.bin/rehash');

beforeAll(() => {
  // Vitest's NODE_ENV would make this a development build.
  const env = { ...process.env, NODE_ENV: undefined };
  execFileSync('npm', ['pack', '--pack-destination', home], { env, stdio: 'pipe' });
  const [tarball] = readdirSync(home);
  writeFileSync(join(home, 'package.json'), '{}');
  execFileSync('npm', ['install', `./${tarball}`], { cwd: home, env, stdio: 'pipe' });
});

afterAll(() => rmSync(home, { recursive: true }));

test('rehash serve is the TCP server, with Lua', () =>
  withServer(ServerProcess.start(rehash, ['serve', '--dir', home]), async ({ port }) => {
    const argv = ['-p', String(port), 'EVAL', "return redis.call('INCRBY', 'n', 42)", '0'];
    expect(execFileSync('redis-cli', argv, { encoding: 'utf8' })).toBe('42\n');
  }));

test('a mistyped command says how to use it', () => {
  const { status, stderr } = spawnSync(rehash, ['srve'], { encoding: 'utf8' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Did not expect 'srve'\.\nUsage/);
});

test('rehash serves the playground, and it works in Firefox', async () => {
  const playground = spawn(rehash, { cwd: home });
  onTestFinished(() => void playground.kill());
  let output = '';
  while (!output.includes('Ctrl+C')) output += (await once(playground.stdout, 'data'))[0];
  const [address] = /http:\S+/.exec(output);

  const executablePath = process.env.FIREFOX_PATH ?? findProgram(['firefox', 'firefox-esr']);
  expect(executablePath, 'Firefox, on the PATH or in FIREFOX_PATH').toBeDefined();
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.setViewport({ width: 1440, height: 900 });
  const shows = (role, text) => page.waitForSelector(`[role=${role}] ::-p-text(${JSON.stringify(text)})`);
  const run = async (line) => (await page.waitForSelector('input[aria-label=Command]')).type(`${line}\n`);

  await page.goto(`${address}#/sandbox`);
  await run('MSET first 1 second 2');
  await shows('tabpanel', 'second');
  await run('EVAL "return 6 * 7" 0');
  await shows('log', '(integer) 42');
  await page.locator('button::-p-text(Editor)').click();
  await page.waitForSelector('.monaco-editor .view-lines');

  await page.reload();
  await run('STRLEN second');
  await shows('log', '(integer) 1');
  await page.goto(`${address}#/learn/skiplist`);
  await page.waitForSelector('h1::-p-text(kiplist)');
  expect(errors).toEqual([]);
});
