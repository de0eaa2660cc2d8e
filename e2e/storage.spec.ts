import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { expect, test, Workbench } from './page';

const FIXTURE = 'e2e/fixtures/version-1.rehash';

async function expectReply(workbench: Workbench, line: string, reply: string): Promise<void> {
  await workbench.type('clear', line);
  await expect(workbench.log).toContainText(line + reply);
}

async function openFile(page: Page, buffer: Buffer): Promise<void> {
  await page
    .locator('input[type=file][aria-label="Open a file"]')
    .setInputFiles({ name: 'a.rehash', mimeType: '', buffer });
}

async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await file.path());
}

/** The same archive with other JSON. */
function edited(archive: Buffer, edit: (json: string) => string): Buffer {
  const plain = gunzipSync(archive);
  const end = plain.indexOf('\n');
  return gzipSync(Buffer.concat([Buffer.from(edit(plain.subarray(0, end).toString())), plain.subarray(end)]));
}

const linkTo = (archive: Buffer): string => `#/share/${archive.toString('base64url')}`;

async function shareLink(page: Page): Promise<string> {
  await page.getByRole('button', { name: 'Share' }).click();
  return page.getByRole('textbox', { name: 'Link' }).inputValue();
}

test('data, timeline, command history and a paused clock survive a reload and a closed tab', async ({
  page,
  context,
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.type('SET undone 1');
  await workbench.button('Undo the last action').click();
  await workbench.type('SET kept "\\xff值" EX 100', `EVAL "return redis.call('incr', 'runs')" 0`);
  await expect(workbench.log).toContainText('(integer) 1');
  await page.reload();
  await expect(workbench.timeline).toContainText('SET kept');
  await expect(workbench.button('Run the clock')).toBeVisible();
  await workbench.input.press('ArrowUp');
  await expect(workbench.input).toHaveValue(/^EVAL/);
  await expectReply(workbench, 'INCR runs', '(integer) 2');
  await page.close();

  const later = await context.newPage();
  await later.goto('#/sandbox');
  await expectReply(new Workbench(later), 'MGET runs undone', '1) "2"');
  await expectReply(new Workbench(later), 'STRLEN kept', '(integer) 4');
  await expectReply(new Workbench(later), 'DBSIZE', '(integer) 2');
});

test('two tabs never overwrite each other', async ({ page, context, workbench }) => {
  await workbench.openSandbox();
  await expectReply(workbench, 'SET owner first', 'OK');
  const otherPage = await context.newPage();
  const other = new Workbench(otherPage);
  await otherPage.goto('#/sandbox');
  await expect(other.log).toContainText('open in another tab');
  await expectReply(other, 'SET owner second GET', '"first"');
  await expectReply(workbench, 'APPEND owner !', '(integer) 6');

  await page.reload();
  await otherPage.reload();
  await expectReply(workbench, 'GET owner', '"first!"');
  await expectReply(other, 'GET owner', '"second"');
});

test('Reset keeps the old sandbox, and an export brings everything to another browser', async ({
  page,
  browser,
  workbench,
}) => {
  await workbench.openSandbox();
  await expectReply(workbench, 'MSET old 1 older 2', 'OK');
  await workbench.button('Reset').click();
  await expectReply(workbench, 'DBSIZE', '(integer) 0');
  await workbench.button('Switch to the dark theme').click();
  const archive = await download(page, 'Export all');

  const elsewhere = await browser.newPage();
  await elsewhere.goto(page.url());
  await openFile(elsewhere, archive);
  await expect(elsewhere.locator('html')).toHaveAttribute('data-theme', 'dark');
  await elsewhere
    .getByRole('listitem')
    .filter({ hasText: '2 keys' })
    .getByRole('button', { name: 'Open' })
    .click();
  await expectReply(new Workbench(elsewhere), 'GET older', '"2"');
  await elsewhere.close();
});

for (const [name, edit] of [
  ['as it is', (json: string) => json],
  ['when its history replays differently', (json: string) => json.replace('"hello"', '"other"')],
] as const) {
  test(`a file of version 1 opens whole ${name}`, async ({ page, workbench }) => {
    await workbench.openSandbox();
    await openFile(page, edited(readFileSync(FIXTURE), edit));
    await page
      .getByRole('listitem')
      .filter({ hasText: '106 keys' })
      .getByRole('button', { name: 'Open' })
      .click();
    await expectReply(workbench, 'GET greeting', '"hello"');
    await expectReply(workbench, 'DBSIZE', '(integer) 106');
    await expectReply(workbench, 'ZSCORE board ada', '"1.5"');
    await expectReply(workbench, 'TTL session', '(integer) 3');
    await expectReply(workbench, 'CONFIG GET maxmemory-policy', '1) "maxmemory-policy"');
    await expect(workbench.log).toContainText('allkeys-lfu');
    await expectReply(workbench, 'FCALL answer 0', '(integer) 42');
  });
}

test('an overlong log starts a labelled base, which survives a reload', async ({ page, workbench }) => {
  await workbench.openSandbox();
  const log = Array.from({ length: 50_001 }, () => ({ kind: 'command', argv: ['INCR', 'n'] }));
  const world = {
    engine: '0',
    seed: 1,
    base: null,
    log,
    checkpoint: null,
    data: null,
    place: null,
    clockRunning: false,
  };
  const sandboxes = [{ savedAt: 1, keyCount: 1, world }];
  await openFile(
    page,
    gzipSync(`${JSON.stringify({ format: 1, kind: 'everything', sandboxes, values: [] })}\n`),
  );
  await workbench.button('Open').click();
  await expect(workbench.log).toContainText('New base: the history had grown too long');
  await expectReply(workbench, 'INCR n', '(integer) 50002');
  await page.reload();
  await expect(workbench.timeline).toContainText('base: RDB + config');
  await expectReply(workbench, 'GET n', '"50002"');
});

for (const [name, errorName, words] of [
  ['full', 'QuotaExceededError', 'storage is full'],
  ['blocked', 'SecurityError', 'does not let this page store'],
]) {
  test(`with storage ${name}, the page says so and keeps working`, async ({ page, workbench }) => {
    await page.addInitScript((errorName) => {
      const refuse = () => {
        throw new DOMException('No', errorName);
      };
      Storage.prototype.setItem = refuse;
      if (errorName === 'SecurityError') IDBFactory.prototype.open = Storage.prototype.getItem = refuse;
      else IDBObjectStore.prototype.put = refuse;
    }, errorName);
    await workbench.openSandbox();
    await expectReply(workbench, 'SET precious 1', 'OK');
    await expect(page.getByRole('alert')).toContainText(words);
    expect(gunzipSync(await download(page, 'Export all')).toString()).toContain('precious');
  });
}

test("a link shows the same view and frame, and leaves the reader's sandbox alone", async ({
  page,
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.type('MSET a 1 b 2 c 3 d 4 e 5', 'GET a', 'DEL b');
  await page.getByRole('slider', { name: 'History' }).fill('1');
  await expect(workbench.timeline.locator('[aria-current]')).toHaveText('MSET a');
  for (let frame = 0; frame < 5; frame++) await workbench.button('Next frame').click();
  const sentence = await workbench.sentence.innerText();
  const link = await shareLink(page);
  await expectReply(workbench, 'SET mine 1', 'OK');

  await page.goto(link);
  await expect(page.getByText('exactly the data that the sender had')).toBeVisible();
  await expect(workbench.sentence).toHaveText(sentence);
  await expectReply(workbench, 'EXISTS mine b a', '(integer) 1');
  await expectReply(workbench, 'FLUSHALL', 'OK');
  await page.goto('#/sandbox');
  await page.reload();
  await expectReply(workbench, 'DBSIZE', '(integer) 5');

  const archive = Buffer.from(link.split('/').at(-1)!, 'base64url');
  await page.goto(
    linkTo(
      edited(archive, (json) =>
        json.replace('"DEL"', '"GET"').replace(/"engine":"[^"]*"/, '"engine":"0.0.1"'),
      ),
    ),
  );
  await expect(page.getByRole('alert')).toContainText(/other data than the sender had.*Rehash 0\.0\.1/);
});

test('a world too large for a link goes as a file, which can be kept', async ({ page, workbench }) => {
  await workbench.openSandbox();
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(15_000))).toString('hex');
  await workbench.type(`SET noise ${noise}`);
  await workbench.button('Share').click();
  await expect(page.getByText('too large for a link')).toBeVisible();
  const file = await download(page, 'Save as a file');
  await expectReply(workbench, 'FLUSHALL', 'OK');
  await openFile(page, file);
  await workbench.button('Keep as a sandbox').click();
  await expect(page.getByText('Other sandboxes (1)')).toBeVisible();
  await expectReply(workbench, 'STRLEN noise', '(integer) 30000');
});

test('a damaged link or file is refused, and changes nothing', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await expectReply(workbench, 'SET mine 1', 'OK');
  const link = await shareLink(page);
  await openFile(page, readFileSync(FIXTURE).subarray(0, -9));
  await expect(page.getByRole('alert')).toContainText('damaged');
  await openFile(page, gzipSync(Buffer.alloc(80 * 1024 * 1024)));
  await expect(page.getByRole('alert')).toContainText('larger than Rehash can open');
  await page.goto(link.slice(0, -10));
  await expect(page.getByRole('alert')).toContainText('damaged');

  const archive = Buffer.from(link.split('/').at(-1)!, 'base64url');
  const slow = JSON.stringify({ kind: 'command', argv: ['EVAL', 'while true do end', '0'] });
  await page.goto(
    linkTo(edited(archive, (json) => json.replace('"log":[', `"log":[${`${slow},`.repeat(500)}`))),
  );
  await expect(page.getByRole('alert')).toContainText('too long to replay', { timeout: 30_000 });
  await page.getByRole('link', { name: 'Go to your sandbox' }).click();
  await expectReply(workbench, 'KEYS *', '1) "mine"');
});

test('a text file opened as a sandbox is pointed to the editor', async ({ page, workbench }) => {
  await page.goto('#/sandbox');
  const chooser = page.waitForEvent('filechooser');
  await workbench.button('Open a file').click();
  await (
    await chooser
  ).setFiles({ name: 'blog.txt', mimeType: 'text/plain', buffer: Buffer.from('redis> SET a 1\n') });
  await expect(page.getByRole('alert')).toContainText('opens in the console’s Editor');
});
