import type { Locator, Page } from '@playwright/test';
import { expect, test } from './page';

const editorOf = (page: Page): Locator => page.getByRole('region', { name: /^(Editor|编辑器)$/ });

async function write(page: Page, text: string): Promise<void> {
  await editorOf(page).locator('.view-lines').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Delete');
  await page.keyboard.type(text);
}

function openFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
  return editorOf(page).locator('input[type=file]').setInputFiles(file);
}

test.beforeEach(async ({ workbench, page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await workbench.openSandbox();
  await workbench.type('SET user:1 Ada');
  await expect(workbench.log).toContainText('OK');
  expect(fetched.filter((url) => /editor|monaco/i.test(url))).toEqual([]);
  await workbench.input.press('Control+l');
  await workbench.button('Editor').click();
});

test('commands are completed, explained, checked and run by line, by selection or all', async ({
  workbench,
  page,
}) => {
  const editor = editorOf(page);
  const replies = workbench.log.locator('samp');
  await write(page, 'INCR n\nSTRLEN us');
  await expect(
    page.getByRole('option', { name: /user:1/ }).or(page.getByRole('listitem', { name: /user:1/ })),
  ).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Control+Enter');
  await expect(replies).toHaveText(['(integer) 3']);

  await page.keyboard.type('\nGET');
  await expect(editor).toContainText('Line 3: Wrong number of arguments: GET key');
  await expect(editor.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.type(' n');
  await page.keyboard.press('Escape');
  await editor.locator('.view-line').getByText('STRLEN').hover();
  await expect(page.getByRole('tooltip').filter({ hasText: 'STRLEN key' })).toContainText('complexity: O(1)');

  await workbench.button('Run all').click();
  await expect(replies).toHaveText(['(integer) 3', '(integer) 1', '(integer) 3', '"1"']);
  await editor.locator('.view-line').getByText('INCR').click({ clickCount: 3 });
  await workbench.button('Run selection').click();
  await expect(replies.nth(4)).toHaveText('(integer) 2');

  await page.reload();
  await workbench.button('Editor').click();
  await expect(editor.locator('.view-lines')).toContainText('user:1');
});

test('Lua runs with KEYS and ARGV, and is completed and checked inside redis.call', async ({
  workbench,
  page,
}) => {
  const editor = editorOf(page);
  await workbench.button('Lua').click();
  await editor.getByLabel('KEYS').fill('user:1');
  await editor.getByLabel('ARGV').fill('" L"');
  await write(page, "n = redis.call('STRLE");
  await expect(editor.locator('.suggest-widget')).toContainText('STRLEN');
  await page.keyboard.press('Tab');
  await page.keyboard.type("', 'us");
  await expect(editor.locator('.suggest-widget')).toContainText('user:1');
  await page.keyboard.press('Tab');
  await expect(editor).toContainText('Declare it first: local n');

  await write(page, "return redis.call('APPEND', KEYS[1], ARGV[1])");
  await workbench.button('Run script').click();
  await expect(workbench.log.locator('samp')).toHaveText(['(integer) 5']);
});

test('an opened transcript runs once its doubts are settled, and a binary file changes nothing', async ({
  workbench,
  page,
}) => {
  const editor = editorOf(page);
  await openFile(
    page,
    'blog.txt',
    '\ufeffFirst:\r\nredis> set a “b c” // why\r\nOK\r\nredis> get a\r\n"b c"\r\n',
  );
  await expect(editor).toContainText('Line 2: Curly quotes');
  await workbench.button('Run all').click();
  await expect(workbench.log).toHaveText('');
  await workbench.button('Fix and run').click();
  await expect(workbench.log.locator('samp')).toHaveText(['OK', '"b c"']);

  await openFile(page, 'dump.rdb', Buffer.from([0x52, 0, 0xfa]));
  await expect(editor.getByRole('alert').filter({ hasText: 'not UTF-8 text' })).toBeVisible();
  await openFile(page, 'big.txt', 'PING\n'.repeat(300_000));
  await expect(editor.getByRole('alert').filter({ hasText: '1 MB' })).toBeVisible();
  await expect(editor.locator('.view-lines')).toContainText('"b c"');
});
