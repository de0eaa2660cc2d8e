import { expect, test } from './page';
import { overlappingLabels, shape, showLastFrameOf } from './value-page';

test.use({ reducedMotion: 'reduce' });

test.beforeEach(({ workbench }) => workbench.openSandbox());

test('a bitmap shows its bits, and is a string too', async ({ workbench }) => {
  await showLastFrameOf(workbench, 'SETBIT seen 10 1');
  await expect(workbench.sentence).toContainText('Offset 10 is bit 2 of byte 1');
  await expect(shape(workbench, 'bit 10')).toHaveAttribute('data-meaning', 'new');
  await workbench.button('Show as a string').click();
  await workbench.button('Show as bits').click();
  await expect(shape(workbench, 'bit 10')).toHaveText('1');
});

test('an element’s hash picks a register', async ({ workbench }) => {
  await showLastFrameOf(workbench, 'PFADD visitors a');
  await expect(workbench.sentence).toContainText('pick register 12,711');
  await expect(shape(workbench, 'register 12711')).toHaveText('2');
  expect(await overlappingLabels(workbench)).toEqual([]);
});

test('a search keeps some members and rejects others', async ({ workbench }) => {
  await workbench.type('GEOADD paris 2.2945 48.8584 tower 2.3376 48.8606 louvre 2.3499 48.853 cathedral');
  await showLastFrameOf(workbench, 'GEOSEARCH paris FROMMEMBER louvre BYRADIUS 3 km');
  await expect(workbench.sentence).toContainText('measured 3 of 3 members and kept 2');
  await expect(shape(workbench, 'point cathedral')).toHaveText('✓');
  await expect(shape(workbench, 'point tower')).toHaveText('×');
  expect(await overlappingLabels(workbench)).toEqual([]);
});
