import { fillKeys, marks, stepTo } from './marks';
import { expect, test, type Workbench } from './page';
import { expectClearLabels, SCREENS, tick } from './tables';

test.use({ reducedMotion: 'reduce' });

async function openExpiry(workbench: Workbench): Promise<void> {
  await workbench.openSandbox();
  await workbench.stage
    .page()
    .getByRole('tab', { name: /^(Expiry|过期)/ })
    .click();
}

async function jumpTenSeconds({ stage }: Workbench): Promise<void> {
  await stage
    .page()
    .getByRole('combobox', { name: /Jump|快进/ })
    .selectOption('10000');
}

test('the empty view offers a dozen keys, each labelled', async ({ workbench }) => {
  await openExpiry(workbench);
  await workbench.button('Add a dozen keys with TTLs').click();
  await expect(marks(workbench, 'key')).toHaveCount(12);
  await marks(workbench, 'key').getByText('ttl:otp').hover();
  await expect(workbench.stage.getByRole('tooltip')).toContainText('Dies in 5 s');
});

for (const { locale, ...viewport } of SCREENS) {
  test.describe(`at ${viewport.width} px in ${locale}`, () => {
    test.use({ viewport, locale });

    test('dead keys stay until a lookup or a round deletes them', async ({ workbench }) => {
      await openExpiry(workbench);
      await workbench.type(
        'DEBUG SET-ACTIVE-EXPIRE 0',
        'SET otp 1 EX 2',
        'SET 会话 1 EX 4',
        'SET <img/onerror=x>:0123456789abcdef 1 EX 25',
        'SET cart 1 EX 30',
      );
      await jumpTenSeconds(workbench);
      await expect(marks(workbench, 'key', '[data-meaning=expired]')).toHaveText(['会话', 'otp']);
      await expectClearLabels(workbench);

      await workbench.type('GET otp');
      await expect(workbench.sentence).toContainText('expireIfNeeded');
      await expect(marks(workbench, 'sample', '[data-meaning=evicted]')).toHaveText(['otp']);
      await expectClearLabels(workbench);

      await workbench.type('DEBUG SET-ACTIVE-EXPIRE 1');
      await tick(workbench);
      await expect(workbench.sentence).toContainText('activeExpireCycle');
      await stepTo(workbench, /33%/);
      await expect(marks(workbench, 'sample', '[data-meaning=evicted]')).toHaveText(['会话']);
      await expect(marks(workbench, 'sample', '[data-meaning=examined]')).toHaveCount(2);
      await expect(marks(workbench, 'limit-label')).toContainText('10%');
      await expectClearLabels(workbench);
    });
  });
}

test('100,000 keys are a distribution, and outlast the slow cycle', async ({ workbench }) => {
  await openExpiry(workbench);
  await workbench.type('DEBUG SET-ACTIVE-EXPIRE 0');
  await fillKeys(workbench, 100_000, 5);
  await jumpTenSeconds(workbench);
  await expect(marks(workbench, 'dead-count')).toHaveText('Dead, in memory: ≈ 100,000', { timeout: 40_000 });
  await expect(marks(workbench, 'estimate')).toContainText('from a sample');

  await workbench.type('DEBUG SET-ACTIVE-EXPIRE 1');
  await tick(workbench);
  await expect(workbench.sentence).toContainText('activeExpireCycle');
  await stepTo(workbench, /Its 25 ms are spent/);
  await expectClearLabels(workbench);
  await stepTo(workbench, /of the fast cycle/);
  await expect(marks(workbench, 'budget-reading')).toContainText('/ 1 ms');
});
