import { expect, test } from './page';

test('the traffic lab compares remedies, bounds its settings and can be cancelled', async ({
  page,
  workbench,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await workbench.openSandbox();
  await workbench.tab('Traffic').click();
  await workbench.stage.getByRole('button', { name: /^Penetration/ }).click();
  const errors = page.getByRole('table', { name: 'The whole run' }).locator('td:last-child');
  await expect(errors).toHaveText([/^[1-9]/, '0']);
  await workbench.button('Bloom filter').click();
  await expect(workbench.stage).toContainText(/made-up ids: [01]\.\d+% · Formula .* = 0\.82%/);

  await page.getByRole('checkbox', { name: 'Mutex' }).check();
  await page.getByRole('checkbox', { name: 'Bloom filter' }).uncheck();
  await expect(page.getByRole('heading', { name: 'B · Mutex', exact: true })).toBeVisible();
  await expect(errors).toHaveText([/^[1-9]/, /^[1-9]/]);

  await workbench.button('Settings').click();
  const enter = async (name: string, value: string) => {
    await page.getByRole('spinbutton', { name }).fill(value);
    await page.keyboard.press('Enter');
  };
  await enter('Requests a second', '999999');
  await expect(page.getByRole('alert')).toContainText('from 100 to 20,000');
  await enter('Length of the run', '60');
  await enter('Requests a second', '20000');
  await expect(workbench.sentence).toContainText(/20,000 requests.*The figures are up to/);
  await workbench.stage.getByRole('button', { name: 'Cancel' }).click();
  await expect(workbench.stage.getByRole('button', { name: 'Run on' })).toBeVisible();
});
