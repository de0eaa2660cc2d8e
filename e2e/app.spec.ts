import { gzipSync } from 'node:zlib';
import { expect, test } from './page';

test('an unknown address says so, and leads home', async ({ page, workbench }) => {
  await page.goto('#/nowhere');
  await expect(page.getByRole('heading')).toHaveText('There is no such page');
  await expect(page.getByText('Redis 7.0.15', { exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Go to the home page' }).click();
  await expect(workbench.input).toBeVisible();
});

test('at most 250 kB, gzipped, loads before the first reply', async ({ page, request, workbench }) => {
  const addresses = new Set<string>();
  page.on('request', (sent) => addresses.add(sent.url()));
  await page.goto('');
  await expect(workbench.log).toContainText('OK');
  let bytes = 0;
  for (const address of new Set([...addresses, page.workers()[0].url()])) {
    bytes += gzipSync(await (await request.get(address)).body()).length;
  }
  console.log(`First load: ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThanOrEqual(250_000);
});

test('the theme is switchable and remembered', async ({ page, workbench }) => {
  await page.goto('#/sandbox');
  await workbench.button('Switch to the dark theme').click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(16, 19, 25)');
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the page starts in Chinese, and a switch changes notes too and is remembered', async ({
    page,
    workbench,
  }) => {
    await workbench.openSandbox();
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await workbench.button('单步').click();
    await expect(workbench.log).toContainText('时钟走到了下一次 cron');
    await workbench.button('English').click();
    await expect(workbench.log).toContainText('next cron tick');
    await page.reload();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sandbox');
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 780 } });

  test('the panes are tabs, and nothing is wider than the screen', async ({ page, workbench }) => {
    await page.goto('#/sandbox');
    await expect(workbench.stage).toBeVisible();
    await workbench.button('Things to try').click();
    await expect(workbench.stage).toBeHidden();
    await workbench.button('Fill').click();
    await expect(workbench.stage).toBeVisible();
    await workbench.button('Console').click();
    await expect(workbench.log).toContainText('SET 1,000 keys');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test('a narrow header keeps its links whole and on one row with the settings', async ({ page }) => {
  await page.goto('#/sandbox');
  const links = page.getByRole('banner').getByRole('navigation');
  const language = page.getByRole('button', { name: '中文' });
  for (const width of [360, 375, 390, 440, 520, 600]) {
    await page.setViewportSize({ width, height: 780 });
    const bottom = await links.evaluate((nav) => nav.getBoundingClientRect().bottom);
    const top = await language.evaluate((button) => button.getBoundingClientRect().top);
    expect(top, `at ${width} px`).toBeLessThan(bottom);
    expect(await links.evaluate((nav) => nav.scrollWidth - nav.clientWidth), `at ${width} px`).toBe(0);
  }
});

test('a view that is picked while the engine still loads stays', async ({ page, workbench }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route('**/worker-*.js', async (route) => {
    await released;
    await route.continue();
  });
  await page.goto('#/sandbox', { waitUntil: 'commit' });
  await workbench.tab('Eviction').click();
  release();
  await workbench.run('PING');
  await expect(workbench.tab('Eviction')).toHaveAttribute('aria-selected', 'true');
});
