import { expect, test } from './page';

test.beforeEach(({ workbench }) => workbench.openSandbox());

test('a cancelled fill keeps what it did, and a replay does the same', async ({ page, workbench }) => {
  await page.getByLabel('Keys', { exact: true }).fill('1000000');
  await workbench.button('Fill').click();
  await workbench.button('Cancel').click();
  await expect(workbench.log).toContainText(/SET [\d,]+ keys/);
  const count = /SET ([\d,]+) keys/.exec(await workbench.log.innerText())![1];
  expect(count).not.toBe('1,000,000');

  await workbench.type('FLUSHALL');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await workbench.type('DBSIZE');
  await expect(workbench.log).toContainText(`(integer) ${count.replaceAll(',', '')}`);
});

test('the charts show what INFO counts', async ({ page, workbench }) => {
  await workbench.type('CONFIG SET maxmemory 1mb maxmemory-policy allkeys-lru');
  await workbench.button('Run traffic').click();
  await expect(workbench.stage).toContainText('After 10,000 reads');
  await workbench.type('INFO stats');
  await expect(workbench.log).toContainText(/evicted_keys:[1-9]/);
  const hits = Number(/keyspace_hits:(\d+)/.exec(await workbench.log.innerText())![1]);
  const overall = /([\d.]+)% overall/.exec(
    await page.getByRole('figure', { name: 'Hit rate' }).innerText(),
  )![1];
  expect(Math.abs(Number(overall) - hits / 100)).toBeLessThan(0.06);
  await expect(page.getByRole('figure', { name: 'Evicted keys' }).locator('strong')).toHaveText(/^[1-9]/);
});

test('traffic runs on through a save point', async ({ page, workbench }) => {
  await page.locator('[name=keys]').fill('20000');
  await workbench.button('Fill').click();
  await expect(workbench.log).toContainText('SET 20,000 keys');
  await page.getByLabel('Reads a second').fill('100');
  await workbench.button('Run traffic').click();
  await expect(workbench.stage).toContainText('After 10,000 reads');
  await workbench.type('INFO persistence');
  await expect(workbench.log).toContainText('rdb_saves:1');
});

test('the policies race without touching the sandbox', async ({ workbench }) => {
  await workbench.tab('Workload').click();
  await workbench.button('Race the eviction policies').click();
  await workbench.stage.getByLabel('Reads', { exact: true }).fill('10000');
  await workbench.button('Start the race').click();
  await expect(workbench.stage).toContainText('10,000 reads');
  await expect(workbench.stage.getByRole('row').nth(1)).toContainText('allkeys-lfu');
  await workbench.type('DBSIZE');
  await expect(workbench.log).toContainText('(integer) 0');
});

test('limits are explained in the language of the page', async ({ page, workbench }) => {
  await page.getByRole('button', { name: /中文/ }).click();
  await page.getByLabel('键的数量').fill('2000000');
  await workbench.button('写入').click();
  await expect(page.getByRole('alert')).toContainText('“键的数量”必须是 1 到 1,000,000 之间的整数');

  await page.getByLabel('键的数量').fill('1');
  await page.getByLabel('值的字节数').fill('1000000');
  await page.locator('[name=type]').selectOption('list');
  await page.getByLabel('每个键的元素数').fill('100');
  await workbench.button('写入').click();
  await expect(workbench.log).toContainText('元素个数必须在 1 到 16 之间');
});
