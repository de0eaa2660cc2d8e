import { expect, test } from './page';

test.beforeEach(({ workbench }) => workbench.openSandbox());

test('the timeline steps both ways, by button and by key', async ({ workbench }) => {
  const current = workbench.timeline.locator('[aria-current]');
  await workbench.type('SET first 1', 'GET second');
  await expect(current).toHaveText('GET second');
  await workbench.button('Previous frame').click();
  await expect(current).toHaveText('SET first');
  await expect(workbench.sentence).toContainText('first');
  await workbench.input.press('ArrowRight');
  await expect(workbench.sentence).toContainText('second');
  await workbench.button('Skip to now').click();
  await expect(current).toHaveCount(0);
});

test('a note opens its frame, and a step of the clock lets cron finish the rehash', async ({ workbench }) => {
  await workbench.type('MSET a 1 b 2 c 3 d 4 e 5', 'PING');
  await workbench.log.getByRole('button', { name: /4 to 8/ }).click();
  await expect(workbench.timeline.locator('[aria-current]')).toHaveText('MSET a');
  await workbench.button('Step').click();
  await expect(workbench.timeline.locator('[aria-current]')).toHaveText('cron');
});

test('the stage follows the command unless it is pinned', async ({ page, workbench }) => {
  await workbench.type('SET a 1', 'SCAN 0');
  await expect(workbench.tab('SCAN')).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('checkbox', { name: 'Follow the command' }).uncheck();
  await workbench.type('EXPIRE a 100');
  await expect(workbench.log).toContainText('(integer) 1');
  await expect(workbench.tab('SCAN')).toHaveAttribute('aria-selected', 'true');
});

test('the clock jumps and runs', async ({ page, workbench }) => {
  await page.getByLabel('Jump ahead').selectOption('+10 min');
  await expect(workbench.clock).toHaveText(/^10:/);
  const paused = await workbench.clock.innerText();
  await workbench.button('Run the clock').click();
  await expect(workbench.clock).not.toHaveText(paused);
});

test('a TTL set while paused offers a jump to its expiry', async ({ workbench }) => {
  await workbench.type('SET soon 1 EX 5', 'SET otp 1 EX 120');
  await workbench.log.getByRole('button', { name: /jump to the expiry of otp/ }).click();
  await workbench.type('TTL otp');
  await expect(workbench.log).toContainText('(integer) -2');
  await expect(workbench.clock).toHaveText(/^02:/);
});

test('a jump past the limit of the clock is refused', async ({ workbench }) => {
  await workbench.type('SET far 1 EX 99999999999');
  await workbench.log.getByRole('button', { name: /jump to the expiry of far/ }).click();
  await expect(workbench.log).toContainText('nothing was run');
  await expect(workbench.clock).toHaveText(/^00:/);
});

test('the workload form fills the database and reads it', async ({ workbench }) => {
  await workbench.button('Fill').click();
  await workbench.button('Run traffic').click();
  await expect(workbench.log).toContainText('10,000 Zipf reads of user:0 … user:999, hit rate 100%');
});

test('a workload past the limits is refused, and changes nothing', async ({ page, workbench }) => {
  await page.getByLabel('Keys', { exact: true }).fill('1000000');
  await page.getByLabel('Bytes a value').fill('1000000');
  await workbench.button('Fill').click();
  await expect(page.getByRole('alert')).toContainText('Nothing was run');
  await workbench.type('DBSIZE');
  await expect(workbench.log).toContainText('(integer) 0');
});

for (const key of ['<img src=x onerror=alert(1)>', '__proto__']) {
  test(`${key} is only a key, in every view`, async ({ page, workbench }) => {
    await workbench.type(`SET "${key}" kept EX 100`, `GET "${key}"`, 'SCAN 0');
    await expect(workbench.log).toContainText('"kept"');
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      await expect(workbench.stage).toHaveAccessibleName(await tab.innerText());
      await expect(page.getByRole('main').locator('img')).toHaveCount(0);
      await expect(page.getByRole('alert')).toHaveCount(0);
    }
    await workbench.tab('Value').click();
    await workbench.button(/^Showing/).click();
    await page.getByRole('button', { name: /string · embstr/ }).click();
    await expect(workbench.stage).toContainText(key.slice(0, 9));
  });
}

test('an engine exception is shown as our bug, and nothing is lost', async ({ page, workbench }) => {
  await workbench.type('SET kept 1');
  await expect(workbench.log).toContainText('OK');
  await page.workers()[0].evaluate(() => {
    const { charCodeAt } = String.prototype;
    String.prototype.charCodeAt = function (this: string, index) {
      if (String(this) !== 'doomed') return charCodeAt.call(this, index);
      String.prototype.charCodeAt = charCodeAt;
      throw new Error('planted fault');
    };
  });
  await workbench.type('SET doomed 1');
  await expect(workbench.log).toContainText(/bug in Rehash.*planted fault/);
  await workbench.type('KEYS *');
  await expect(workbench.log).toContainText('1) "kept"');
  await expect(workbench.log).not.toContainText('"doomed"');
});
