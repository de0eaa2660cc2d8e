import { expect, test } from './page';
import { drawn, EIGHT_KEYS, expectClearLabels, LONG_KEYS, SCREENS, stopAt, tick } from './tables';

test('the button carries an iteration on to its end', async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.type(EIGHT_KEYS);
  await tick(workbench);
  await stopAt(workbench, 'SCAN 0 COUNT 2', '4 is more than COUNT 2');
  await expect(drawn(workbench, 'bucket')).toHaveText(['0', '4', '2', '6', '1', '5', '3', '7']);
  await expect(drawn(workbench, 'bucket', '[data-done="1"]')).toHaveText(['0', '4']);
  await expect(drawn(workbench, 'marker')).toHaveText('cursor 2');

  await workbench.button('Next SCAN call').click();
  await expect(workbench.log).toContainText('SCAN 2 COUNT 2');
  // Pressed while the last call is still playing, it sends the cursor of that call's reply.
  await workbench.button('Next SCAN call').click();
  await expect(workbench.log).toContainText('SCAN 5 COUNT 2');
  await expect(workbench.sentence).toContainText('the iteration is complete');
  await expect(drawn(workbench, 'entry', '[data-meaning=new]')).toHaveCount(8);
});

test('a shrink leaves a bucket partly visited, and its keys come back marked', async ({ workbench }) => {
  await workbench.openSandbox();
  const most = Array.from({ length: 54 }, (_, index) => `key:${index + 6}`);
  await workbench.type('DEBUG POPULATE 60', 'SCAN 0 COUNT 20', `DEL ${most.join(' ')}`);
  await workbench.tab('SCAN').click();
  await tick(workbench);
  await expect(workbench.sentence).toContainText('cursor 58 points into the middle of bucket 2');
  await expect(drawn(workbench, 'bucket', '[data-done^="0.87"]')).toHaveText('2');

  await stopAt(workbench, 'SCAN 58 COUNT 1', '2 duplicates');
  const repeated = await drawn(workbench, 'entry', '[data-variant=repeated]').allTextContents();
  expect(repeated.sort()).toEqual(['key:2', 'key:3']);
  await expect(workbench.stage.locator('li[data-duplicate=true]')).toHaveText(['key:3 ↻', 'key:2 ↻']);
});

for (const { locale, ...viewport } of SCREENS) {
  test.describe(`at ${viewport.width} pixels`, () => {
    test.use({ locale, viewport, contextOptions: { reducedMotion: 'reduce' } });

    test('no label is covered', async ({ workbench }) => {
      await workbench.openSandbox();
      await workbench.type(LONG_KEYS, 'MSET a 1 b 2 c 3', 'GET a', 'GET a', 'SET d 4');
      await stopAt(workbench, 'SCAN 0 COUNT 2', /smaller table|小表/);
      await expectClearLabels(workbench);
      await workbench.type('FLUSHALL', 'DEBUG POPULATE 100000');
      await stopAt(workbench, 'SCAN 0', '65536');
      await expectClearLabels(workbench);
    });
  });
}
