import { expect, test } from './page';

test('a search leads to a command, whose example runs apart from the sandbox', async ({
  workbench,
  page,
}) => {
  await page.goto('#/reference');
  await page.getByRole('searchbox').fill('hexpire');
  await expect(page.getByText('HEXPIRE arrived in Redis 7.4')).toBeVisible();
  await page.getByRole('searchbox').fill('zrank');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/reference\/zrank$/);
  await expect(page.getByRole('article')).toContainText(/ZRANK key member.*O\(log N\).*2\.0\.0/);
  await expect(workbench.log.locator('samp')).toHaveText(['(integer) 3', '(integer) 2']);
  await expect(page.getByRole('article').locator('samp')).toHaveText(['(integer) 3', '(integer) 2']);

  await page.getByRole('link', { name: 'Sandbox' }).click();
  await expect(page.getByRole('heading', { name: 'Sandbox' })).toBeVisible();
  await workbench.type('DBSIZE');
  await expect(workbench.log.locator('samp')).toHaveText(['(integer) 0']);
});

test('a blocking command’s example brings a second client, in Chinese too', async ({ workbench, page }) => {
  await page.goto('#/reference/BLPOP');
  await workbench.button('中文').click();
  await expect(page.getByRole('heading', { name: '示例' })).toBeVisible();
  await expect(workbench.log).toHaveCount(2);
  await expect(workbench.log.first()).toContainText('"job"');
});
