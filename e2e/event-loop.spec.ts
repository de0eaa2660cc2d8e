import { expect, test } from './page';

test('a command of my own holds up the clients, and earlier runs stay for comparison', async ({
  page,
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.tab('Event loop').click();
  await workbench.button('DEL, then UNLINK').click();
  await expect(workbench.sentence).toContainText('lazyfreeFreeObject');
  const runs = page.getByRole('table', { name: 'The runs so far' });

  const form = page.getByRole('form', { name: 'Settings' });
  await form.getByLabel('Your commands').fill('DEBUG SLEEP 0.012');
  await form.getByLabel('Clients', { exact: true }).fill('9999');
  await form.getByRole('button', { name: 'Run' }).click();
  await expect(form.getByRole('alert')).toHaveText('Clients must be a whole number from 1 to 200.');
  await form.getByLabel('Clients', { exact: true }).fill('3');
  await form.getByRole('button', { name: 'Run' }).click();
  await expect(page.getByRole('region', { name: 'SLOWLOG' })).toContainText('12 ms DEBUG SLEEP 0.012');
  await expect(page.locator('[data-lane=client-3]')).toContainText(/waits 1[12]/);

  await workbench.button('Next phase').click();
  await expect(workbench.sentence).not.toContainText('DEBUG SLEEP');
  await runs.getByRole('button', { name: /^1 / }).click();
  await expect(workbench.sentence).toContainText('DEL big');
});
