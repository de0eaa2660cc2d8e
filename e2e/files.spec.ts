import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './page';

function aof(...lines: string[]): string {
  const bulk = (word: string): string => `$${word.length}\r\n${word}\r\n`;
  return lines.map((line) => `*${line.split(' ').length}\r\n${line.split(' ').map(bulk).join('')}`).join('');
}

function saved(name: string, content: string | Buffer): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** As from the desktop: only such a drop can hold a folder. */
async function drop(page: Page, path: string, target: Locator): Promise<void> {
  await expect(page.getByRole('button', { name: 'Export all' })).toBeVisible();
  const { x, y, width, height } = (await target.boundingBox())!;
  const browser = await page.context().newCDPSession(page);
  const drag = {
    x: x + width / 2,
    y: y + height / 2,
    data: { items: [], files: [path], dragOperationsMask: 1 },
  };
  await browser.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await expect(page.getByText('Drop to open')).toBeVisible();
  await browser.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
}

async function pickByKeyboard(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Open a file' }).press('Enter'),
  ]);
  await chooser.setFiles(path);
}

for (const name of ['dump.rdb', 'appendonly.aof']) {
  test(`${name} is downloaded, and opens as a new sandbox beside the old one`, async ({
    page,
    workbench,
  }) => {
    await workbench.openSandbox();
    await workbench.type('SET session token EX 5000', 'ZADD board 1 ann 2 bob');
    await workbench.tab('Disk').click();
    await workbench.stage.getByRole('button', { name: 'Download for Redis' }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText('redis-server --dir . --appendonly yes');
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      workbench.button(`Download ${name}`).click(),
    ]);
    expect(file.suggestedFilename()).toBe(name);
    await page.keyboard.press('Escape');
    await workbench.run('SET later 1');

    await pickByKeyboard(page, saved(name, readFileSync(await file.path())));
    await expect(dialog).toContainText(/as a new sandbox2 keys, in database 0.*under “Other sandboxes”/);
    await page.keyboard.press('Escape');
    await expect(workbench.button('Open a file')).toBeFocused();

    await page.reload();
    await expect(workbench.log).toContainText(`New base: the data of ${name}`);
    await workbench.run('TTL session');
    await expect(workbench.log).toContainText(/\(integer\) (4\d{3}|5000)/);
    await page.getByText('Other sandboxes (1)').click();
    await workbench.button('Open').click();
    await workbench.run('GET later');
    await expect(workbench.log).toContainText('GET later"1"');
  });
}

test('a dropped folder opens by its manifest, and what is left out is named', async ({ page, workbench }) => {
  saved('aof/a.1.base.aof', aof('SELECT 0', 'HSET user name ann'));
  saved('aof/a.1.incr.aof', aof('HSET user age 3', 'HPEXPIREAT user 1 FIELDS 1 age', 'JSON.SET doc $ 1'));
  const manifest = saved(
    'aof/a.manifest',
    'file a.1.base.aof seq 1 type b\nfile a.1.incr.aof seq 1 type i\n',
  );
  await workbench.openSandbox();
  await drop(page, dirname(manifest), workbench.log);
  await expect(page.getByRole('list', { name: 'Left out' }).getByRole('listitem')).toHaveText([
    /^1 TTL on hash fields.*user$/,
    /JSON\.SET.*doc$/,
  ]);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await workbench.button('Close').click();
  await workbench.run('HLEN user');
  await expect(workbench.log).toContainText('(integer) 2');
});

test('a bad file is refused with its cause and offset, and changes nothing', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await workbench.run('SET mine 1');
  const alert = page.getByRole('dialog').getByRole('alert');
  await drop(page, saved('dump.rdb', 'REDIS0010\0\x05ab'), workbench.stage);
  await expect(alert).toHaveText(/dump\.rdb ends after 13 bytes.*at byte 11/);
  await workbench.button('Close').click();

  const cut = saved('cut.aof', aof('SET a 1', 'SET a 2').slice(0, -3));
  await pickByKeyboard(page, cut);
  await expect(alert).toContainText('from byte 27 on');
  await workbench.button('Close').click();
  await workbench.run('KEYS *');
  await expect(workbench.log).toContainText('1) "mine"');
  await expect(page.getByText('Other sandboxes')).toBeHidden();

  await pickByKeyboard(page, cut);
  await workbench.button('Open it without them').click();
  await expect(page.getByRole('list', { name: 'Left out' })).toHaveText(
    'The unfinished 24 bytes at the end.',
  );
});

test('a reading that never ends can be cancelled', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await workbench.run('SET mine 1');
  await pickByKeyboard(page, saved('endless.aof', aof('SET a 1', 'EVAL while(true)do\tend 0')));
  await expect(page.getByRole('dialog').getByRole('progressbar')).toHaveAttribute('value', /^0\.\d+/);
  await workbench.button('Cancel').click();
  await workbench.run('KEYS *');
  await expect(workbench.log).toContainText('1) "mine"');
});
