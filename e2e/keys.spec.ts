import { fillKeys } from './marks';
import { expect, test } from './page';

test.beforeEach(({ workbench }) => workbench.openSandbox());

test('keys are searched and sorted, and lead to their value and bucket', async ({ page, workbench }) => {
  const rows = page.getByRole('row');
  await workbench.tab('Keys').click();
  await workbench.button('Add keys of every type').click();
  await expect(workbench.stage).toContainText('18 keys');
  await workbench.type('SETRANGE big 5000 x', 'SET brief 1');
  await workbench.button('Memory').click();
  await expect(rows.nth(1)).toContainText(/big.*string.*raw.*5,001/);

  await page.getByRole('searchbox').fill('b*');
  await expect(rows).toHaveCount(3);
  await workbench.button('big').click();
  await expect(workbench.tab('Value')).toHaveAttribute('aria-selected', 'true');
  await workbench.tab('Keys').click();
  await expect(page.getByRole('searchbox')).toHaveValue('b*');
  await rows
    .nth(1)
    .getByRole('button', { name: /^Show bucket/ })
    .click();
  await expect(workbench.tab('Hash table')).toHaveAttribute('aria-selected', 'true');
  await expect(workbench.stage).toContainText('big');
});

test('a long list is scrolled to its end, and says when it is out of date', async ({ page, workbench }) => {
  await fillKeys(workbench, 120_000);
  await workbench.tab('Keys').click();
  // While the keys are still few they are sorted already, and a click would reverse them.
  await expect(workbench.stage).toContainText('120,000 keys');
  await workbench.button('Key').click();
  await page.getByLabel('Rows').selectOption('100,001–120,000');
  await expect(workbench.button('user:81999')).toBeVisible();
  await page.getByRole('rowgroup').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(workbench.button('user:99999')).toBeVisible();
  expect(await page.getByRole('row').count()).toBeLessThan(60);

  await workbench.type('DEL user:99999');
  await expect(page.getByRole('row').last()).toContainText('deleted');
  await page.getByRole('button', { name: /list again/ }).click();
  await expect(workbench.stage).toContainText('119,999 keys');
});
