import { expect, test } from './page';

test.beforeEach(async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.tab('Network').click();
});

test('a failover lists the write that it lost, through a reload, an undo and a link', async ({
  page,
  workbench,
}) => {
  const nodes = page.getByRole('group', { name: 'Nodes' });
  const lost = page.getByRole('list', { name: '1 of 2 acknowledged writes lost' });
  await workbench.button('Sentinel').click();
  await workbench.run('SET kept 1');
  await workbench.button('Step').click();
  await workbench.run('SET doomed 1');
  await workbench.button('Kill').press('Enter');
  await expect(nodes.getByRole('button', { name: /^10.0.0.1 / })).toContainText('down');
  await page.getByRole('combobox', { name: 'Jump ahead' }).selectOption('60000');
  await expect(page.getByRole('group', { name: 'Events' })).toContainText('+switch-master');
  await expect(lost).toContainText('SET doomed 1');

  await page.getByRole('combobox', { name: 'How this console finds its node' }).selectOption('sentinel');
  await workbench.type('KEYS *');
  await expect(workbench.log).toContainText(/as the master\s*1\) "kept"/);

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.reload();
  await expect(lost).toBeVisible();
  for (let count = 0; count < 3; count++) await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(lost).toBeHidden();

  await page.goto(link);
  await expect(page.getByText('exactly the data that the sender had')).toBeVisible();
  await expect(lost).toContainText('SET doomed 1');
});

test('faults keep the focus, and an address outside the world is explained', async ({ workbench }) => {
  await workbench.button('Cluster').click();
  await workbench.button('Cut power').press('Enter');
  await expect(workbench.button('Start')).toBeVisible();
  await expect(workbench.button('Cut power')).toBeFocused();

  await workbench.button('Replicas').click();
  await workbench.run('REPLICAOF 10.0.0.99 6379');
  await expect(workbench.stage).toContainText('no node is at 10.0.0.99:6379');
});

test('the tools for slots are in sight on a low screen', async ({ page, workbench }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await workbench.button('Cluster').click();
  await expect(page.getByRole('textbox', { name: 'Keys to look up' })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button', { name: /^Run on/ })).toBeInViewport();

  await workbench.run('CLUSTER DELSLOTS 100 200');
  const ranges = page.getByRole('list', { name: /^Slots, as/ }).getByRole('listitem');
  await expect(ranges).toHaveCount(7);
  await expect(ranges.last()).toBeInViewport({ ratio: 0.99 });
});

test('a console follows a redirect, and messages and views open on any node', async ({ page, workbench }) => {
  await workbench.button('Cluster').click();
  await workbench.type('SET foo bar');
  await expect(workbench.log).toContainText('-> Redirected to slot [12182] located at 10.0.0.3:6379');

  await workbench.button('Messages').click();
  await page.getByRole('button', { name: /10.0.0.3 → 10.0.0.6 SET on its way/ }).click();
  await expect(page.getByRole('region', { name: 'SET' })).toContainText(String.raw`$3\r\nfoo\r\n$3\r\nbar`);

  await workbench.button('Step').click();
  await page
    .getByRole('group', { name: 'Nodes' })
    .getByRole('button', { name: /^10.0.0.6 / })
    .click();
  await workbench.button('Look inside').click();
  await expect(workbench.tab('Keys')).toHaveAttribute('aria-selected', 'true');
  await expect(workbench.stage).toContainText('foo');
  await page.getByRole('combobox', { name: 'Node that the views show' }).selectOption('1');
  await expect(workbench.stage).not.toContainText('foo');
});
