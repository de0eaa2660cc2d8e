import type { Page } from '@playwright/test';
import { expect, test } from './page';

function consoleOf(page: Page, client: number) {
  const root = page.getByRole('group', { name: `Client ${client}` });
  const input = root.getByRole('textbox');
  const type = async (...lines: string[]) => {
    for (const line of lines) {
      await input.fill(line);
      await input.press('Enter');
    }
  };
  return { root, input, type, log: root.getByRole('log'), facts: root.getByRole('note') };
}

test('a blocked client is woken from another console, by its timeout, or by Ctrl+C', async ({
  page,
  workbench,
}) => {
  await workbench.openSandbox();
  const [first, second] = [consoleOf(page, 1), consoleOf(page, 2)];
  await first.type('BLPOP jobs 0');
  await expect(first.facts).toContainText(/Blocked.*jobs.*no timeout/);
  await workbench.button('Push from another client').click();
  await expect(second.input).toHaveValue('RPUSH jobs hello');
  await page.keyboard.press('Enter');
  await expect(first.log).toContainText('2) "hello"');
  await expect(second.log).toContainText('(integer) 1');

  await second.type('SELECT 2', 'BLPOP jobs 0');
  await expect(second.facts).toContainText('Blocked');
  await second.input.press('Control+c');
  await expect(second.facts).toBeHidden();
  await second.type('PING');
  await expect(second.log).toContainText('[2]> PINGPONG');

  await first.type('BLPOP jobs 0.3');
  await workbench.button('Run the clock').click();
  await expect(first.log).toContainText('(nil)');
});

test('a transaction shows its queue, and that a watched key changed', async ({ page, workbench }) => {
  await workbench.openSandbox();
  const [first, second] = [consoleOf(page, 1), consoleOf(page, 2)];
  await workbench.button('+ Client').click();
  await first.type('WATCH stock', 'MULTI', 'DECR stock');
  await expect(first.log).toContainText('(TX)> DECR stock');
  await expect(first.facts).toContainText(/WATCH stock.*1 queued.*DECR stock/);
  await second.type('SET stock 5');
  await expect(first.facts).toContainText('EXEC will answer nil');
  await workbench.button('Close client 2').click();
  await expect(second.root).toBeHidden();

  await workbench.button('RESP2').click();
  await first.type('EXEC');
  await expect(first.log).toContainText('sent 14 bytes *1\\r\\n$4\\r\\nEXEC\\r\\n');
  await expect(first.log).toContainText('received 5 bytes *-1\\r\\n');
});

test('on a phone the consoles are tabs, and a message marks its tab', async ({ page, workbench }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await workbench.openSandbox();
  const [first, second] = [consoleOf(page, 1), consoleOf(page, 2)];
  await first.type('SUBSCRIBE news');
  await workbench.button('Publish from another client').click();
  await second.type('PUBLISH news rain');
  await expect(first.root).toBeHidden();
  await workbench.button('Client 1 new lines').click();
  await expect(first.log).toContainText('3) "rain"');
});

test('the Clients view follows a transaction, and a lesson plays it from the start', async ({
  page,
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.type('MULTI', 'INCR n', 'LPOP n');
  await expect(workbench.tab('Clients')).toHaveAttribute('aria-selected', 'true');
  const queued = workbench.stage.locator('[data-part=queued]');
  await expect(queued).toHaveText(['INCR n', 'LPOP n']);
  await workbench.type('EXEC');
  await expect(queued).toHaveText(['INCR n→ 1', 'LPOP n→ WRONGTYPE']);
  await expect(workbench.sentence).toContainText('nothing is undone');

  await page.goto('#/learn/watch/2');
  await workbench.button('Just show me').click();
  await workbench.button('Pause').click();
  await expect(workbench.sentence).not.toContainText('EXEC finds');
  await workbench.button('Play').click();
  await expect(workbench.sentence).toContainText('EXEC finds', { timeout: 30_000 });
});
