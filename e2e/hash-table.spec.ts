import { expect, test } from './page';
import { drawn, EIGHT_KEYS, expectClearLabels, LONG_KEYS, SCREENS, stopAt, tick } from './tables';

test('a read carries a chain to the new table, which then takes the old one’s place', async ({
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.type(EIGHT_KEYS);
  await tick(workbench);
  await stopAt(workbench, 'SET ivy 9', 'a second table of 16');
  await expect(workbench.log).toContainText('began a rehash from 8 to 16 buckets');
  await expect(drawn(workbench, 'bucket')).toHaveCount(24);
  const gus = await drawn(workbench, 'entry').filter({ hasText: 'gus' }).elementHandle();
  const before = (await gus!.boundingBox())!;

  await stopAt(workbench, 'GET ana', 'moves old bucket 4');
  await expect(drawn(workbench, 'marker')).toHaveText('rehashidx = 5');
  await expect(drawn(workbench, 'entry', '[data-meaning=moving]')).toHaveText(['bo', 'eli', 'ana', 'gus']);
  await expect(workbench.stage).toContainText('Why buckets 4 and 12?');
  // The very same element has travelled.
  await expect.poll(async () => (await gus!.boundingBox())!.x).toBeGreaterThan(before.x + 100);
  await gus!.hover();
  await expect(workbench.stage.getByRole('tooltip')).toContainText('& 1111 = 1100 → bucket 12');

  await tick(workbench);
  await expect(drawn(workbench, 'bucket')).toHaveCount(16);
  await expect(drawn(workbench, 'entry')).toHaveCount(9);
  expect(await gus!.evaluate((element) => element.isConnected)).toBe(true);
});

test('the empty view offers an example', async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.button('Fill a table until it grows').click();
  await expect(drawn(workbench, 'entry', '[data-meaning=new]')).toHaveText('ivy');
});

test('the window moves over a table of 100,000 keys', async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.type('DEBUG POPULATE 100000');
  await stopAt(workbench, 'GET key:777', 'bucket 34884');
  await expect(drawn(workbench, 'entry', '[data-meaning=examined]')).toHaveText('key:777');
  await workbench.stage.getByRole('slider').press('End');
  await expect(drawn(workbench, 'bucket').last()).toHaveText('131071');
});

for (const { locale, ...viewport } of SCREENS) {
  test.describe(`at ${viewport.width} pixels`, () => {
    test.use({ locale, viewport, contextOptions: { reducedMotion: 'reduce' } });

    test('no label is covered or crossed', async ({ workbench }) => {
      await workbench.openSandbox();
      await workbench.type(LONG_KEYS, 'MSET a 1 b 2 c 3', 'GET a', 'GET a', 'SET d 4');
      await stopAt(workbench, 'GET b', /moves old|把旧表/);
      await expectClearLabels(workbench);
      await workbench.type('FLUSHALL', 'DEBUG POPULATE 40');
      await stopAt(workbench, 'GET key:7', /bucket 27|27 号桶/);
      await expectClearLabels(workbench);
      await workbench.type('FLUSHALL', 'DEBUG POPULATE 65536', 'SET a 1');
      await stopAt(workbench, 'GET z', /moves old bucket 3|把旧表的 3/);
      await expectClearLabels(workbench);
    });
  });
}
