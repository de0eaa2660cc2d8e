import { fillKeys, marks, stepTo } from './marks';
import { expect, test, type Workbench } from './page';
import { expectClearLabels, SCREENS } from './tables';

test.use({ reducedMotion: 'reduce' });

async function openEviction(workbench: Workbench): Promise<void> {
  await workbench.openSandbox();
  await workbench.stage
    .page()
    .getByRole('tab', { name: /^(Eviction|淘汰)/ })
    .click();
}

for (const { locale, ...viewport } of SCREENS) {
  test.describe(`at ${viewport.width} px in ${locale}`, () => {
    test.use({ viewport, locale });

    test('the idlest key of the sample passes through the pool and is evicted', async ({ workbench }) => {
      await openEviction(workbench);
      await workbench.button(/^(Fill a small cache until it evicts|写满一个小缓存，触发淘汰)$/).click();
      await expect(workbench.timeline).toContainText('SET one');

      await stepTo(workbench, /so it samples|只从/);
      await expect(marks(workbench, 'sample')).toHaveCount(5);
      // The example writes its keys in the order of their numbers.
      const sample = (await marks(workbench, 'sample').allTextContents()).sort((a, b) =>
        a.localeCompare(b, 'en', { numeric: true }),
      );
      await expectClearLabels(workbench);

      await stepTo(workbench, /into the pool|进入候选池/);
      await expect(marks(workbench, 'pool')).toHaveText(sample);

      await stepTo(workbench, /The victim is|^淘汰 /);
      await expect(marks(workbench, 'victim')).toHaveText([sample[0]]);
      await expect(marks(workbench, 'ideal')).toHaveText(['img:0']);
      await expectClearLabels(workbench);

      await workbench.type(`EXISTS ${sample[0]}`);
      await expect(workbench.log).toContainText('(integer) 0');
    });
  });
}

test('noeviction keeps its keys and refuses the write', async ({ workbench }) => {
  await openEviction(workbench);
  await workbench.type('MSET 用户:1 a <img/onerror=x> b', 'CONFIG SET maxmemory 500kb', 'SET c d');
  await expect(workbench.log).toContainText('OOM command not allowed');
  await expect(workbench.sentence).toContainText('OOM');
  await expect(marks(workbench, 'key')).toHaveText(['用户:1', '<img/onerror=x>']);
  await expect(marks(workbench, 'baseline-label')).toHaveText('Empty server 925 KB');
  await expectClearLabels(workbench);
});

test('many evictions among 100,000 keys end in a tally', async ({ workbench }) => {
  await openEviction(workbench);
  await workbench.stage.page().getByRole('checkbox', { name: 'Follow the command' }).uncheck();
  await fillKeys(workbench, 100_000);
  await expect(marks(workbench, 'keys-title')).toHaveText('All keys: 100,000', { timeout: 40_000 });
  await expect(marks(workbench, 'limit-label')).toHaveText('maxmemory 0: no limit');
  await workbench.button('Evict a quarter of the data by allkeys-lru').click();
  await expect(workbench.log).toContainText('keys evicted in all');
  await stepTo(workbench, /Exact LRU would have taken/);
  await expect(workbench.stage.locator('[data-part=evicted]')).toHaveCount(20);
  await expectClearLabels(workbench);
});
