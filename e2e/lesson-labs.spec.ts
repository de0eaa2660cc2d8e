import { expect, test } from './page';

test('the model of virtual memory is worked out again for each setting', async ({ page, workbench }) => {
  await page.goto('#/learn/virtual-memory/3');
  const figures = page.getByRole('figure').getByRole('status');
  await expect(figures).toContainText(/Longest hot wait 0\.00\d ms/);
  await page.getByRole('checkbox', { name: 'I/O threads' }).uncheck();
  await expect(figures).toContainText('Longest hot wait 8 ms');
  await page.getByRole('slider', { name: /^In memory/ }).press('End');
  await expect(figures).toContainText(/Longest hot wait 0\.00\d ms/);
  await workbench.button('中文').click();
  await expect(figures).toContainText('热点最长等待');
});

test('a rate limiter is judged by what it does', async ({ page, workbench }) => {
  await page.goto('#/learn/lua/4');
  await expect(page.getByRole('article')).toHaveAttribute('aria-busy', 'false');
  const done = page.getByRole('region', { name: 'Your turn' }).getByRole('img', { name: 'done' });
  const limiter = (first: string) =>
    `EVAL "${first} return redis.call('DECR', KEYS[1]) >= 0 and 1 or 0" 1 rate:bo 3 60`;
  await workbench.type(limiter("redis.call('SETNX', KEYS[1], ARGV[1])"));
  await expect(done).toHaveCount(1);
  await workbench.type(limiter("redis.call('SET', KEYS[1], ARGV[1], 'NX', 'EX', ARGV[2])"));
  await expect(done).toHaveCount(3);
});
