import { expect, test } from './page';

test('a first visit plays a demo, which yields to typing', async ({ page, workbench }) => {
  await page.goto('');
  await expect(workbench.log).toContainText('SET ivy 9');
  await workbench.input.pressSequentially('DB');
  await expect(page.getByText('The demo has stopped')).toBeVisible();
  await workbench.type('DBSIZE');
  await expect(workbench.log).toContainText('(integer) 9');
  await expect(page.getByRole('checkbox', { name: 'Follow the command' })).toBeChecked();
});

for (const [title, tab, lesson] of [
  ['Rehash', 'Hash table', 'incremental-rehash'],
  ['SCAN', 'SCAN', 'scan-cursor'],
  ['Skiplist', 'Value', 'skiplist'],
  ['Expiry', 'Expiry', 'lazy-expiry'],
  ['Eviction', 'Eviction', 'approximate-lru'],
]) {
  test(`the ${title} demo plays to its end in one click`, async ({ page, workbench }) => {
    await page.goto('');
    await page.getByLabel('Playback speed').selectOption('4');
    await page
      .getByRole('complementary')
      .getByRole('button', { name: new RegExp(`^${title} `) })
      .click();
    await expect(workbench.tab(tab)).toHaveAttribute('aria-selected', 'true');
    await expect(workbench.button('Next demo')).toBeVisible({ timeout: 50_000 });
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page.getByRole('link', { name: 'Take the lesson' })).toHaveAttribute(
      'href',
      `#/learn/${lesson}`,
    );
  });
}

test('a demo leaves the sandbox as it was', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await workbench.type('SET mine 1');
  await page.getByRole('link', { name: 'Demos' }).click();
  await expect(workbench.log).toContainText('SET ivy 9');
  await page.getByRole('link', { name: 'Sandbox' }).click();
  await expect(workbench.log).toContainText('SET mine 1');
  await workbench.type('KEYS *');
  await expect(workbench.log).toContainText('1) "mine"');
  await expect(workbench.log).not.toContainText('ivy');
});
