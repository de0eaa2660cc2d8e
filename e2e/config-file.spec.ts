import type { Page } from '@playwright/test';
import { expect, test } from './page';

const editorOf = (page: Page) => page.getByRole('region', { name: 'Editor' });

function openConfig(page: Page, content: string) {
  const file = { name: 'redis.conf', mimeType: 'text/plain', buffer: Buffer.from(content) };
  return editorOf(page).locator('input[type=file]').setInputFiles(file);
}

test.beforeEach(async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.run('SET name Ada');
  await workbench.button('Editor').click();
});

test('the server restarts from a file saved on Windows, and keeps its data', async ({ page, workbench }) => {
  await openConfig(page, '\uFEFF# 内存\r\nmaxmemory\t10mb\r\n');
  await expect(editorOf(page)).toContainText('Not applied yet');
  await workbench.button('Restart').click();
  await expect(workbench.log).toContainText('Ready to accept connections');
  await expect(editorOf(page)).not.toContainText('Not applied yet');
  await workbench.type('CONFIG GET maxmemory', 'GET name');
  await expect(workbench.log).toContainText('"10485760"');
  await expect(workbench.log.locator('samp').last()).toHaveText('"Ada"');
});

test("a bad line gets Redis's error, and the running server is left alone", async ({ page, workbench }) => {
  await openConfig(page, 'maxmemory 10mb\nappendonly maybe\n');
  await expect(editorOf(page).locator('.squiggly-error')).toHaveCount(1);
  await workbench.button('Restart').click();
  await expect(workbench.log).toContainText("argument must be 'yes' or 'no'");
  await expect(editorOf(page)).toContainText('the running server was left alone');
  await workbench.run('CONFIG GET maxmemory');
  await expect(workbench.log.locator('samp').last()).toContainText('"0"');
});
