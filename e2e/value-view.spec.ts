import { expect, test } from './page';
import { overlappingLabels, shape, showLastFrameOf } from './value-page';

const BOARD = 'ZADD board 10 ana 20 bo 30 cy 40 dee 50 张三 60 fay 70 gus 80 hal';

test.use({ reducedMotion: 'reduce' });

test.beforeEach(async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.tab('Value').click();
});

test('the empty view offers an example that sums a rank', async ({ workbench }) => {
  await workbench.button('Build a leaderboard').click();
  await expect(workbench.sentence).toContainText('zslGetRank');
  await expect(shape(workbench, 'node ivy rank')).toHaveText('#9');
  await expect(shape(workbench, 'level 1')).toHaveText('L1');
});

test('one click turns a listpack into a skiplist of the same members', async ({ workbench }) => {
  await workbench.type(BOARD);
  await expect(workbench.sentence).toContainText('listpack, not a skiplist');
  await expect(shape(workbench, 'entry 0 of ana byte 0')).toHaveText('83str');
  expect(await overlappingLabels(workbench)).toEqual([]);

  await workbench.button('Make it a skiplist').click();
  await expect(workbench.sentence).toContainText('skiplist of 8 members');
  await shape(workbench, 'node dee').hover();
  await expect(workbench.stage.getByRole('tooltip')).toContainText('ZRANK gives 3');
});

test('an insert marks the new node and moves the others along', async ({ workbench }) => {
  await workbench.type('CONFIG SET zset-max-listpack-entries 0', BOARD);
  await expect(workbench.sentence).toContainText('zslInsert');
  await showLastFrameOf(workbench, 'ZINCRBY board 35 max');
  await expect(shape(workbench, 'node max')).toHaveAttribute('data-meaning', 'new');
  await expect(shape(workbench, 'node hal rank')).toHaveText('#9');
  expect(await overlappingLabels(workbench)).toEqual([]);
});

test('a long skiplist has gaps and a window that moves', async ({ workbench }) => {
  const members = Array.from({ length: 5000 }, (_, index) => `${index} user:${index}`);
  await workbench.type(`ZADD big ${members.join(' ')}`);
  await showLastFrameOf(workbench, 'ZRANK big user:4321');
  await expect(workbench.sentence).toContainText('which makes it 4,321');
  await expect(shape(workbench, 'count 0')).toHaveText('5,000');
  expect(await overlappingLabels(workbench)).toEqual([]);

  await workbench.stage.getByRole('slider').fill('2500');
  await expect(shape(workbench, 'node user:2499 rank')).toHaveText('#2,500');
  expect(await overlappingLabels(workbench)).toEqual([]);
});

test('APPEND turns an embstr into a raw string with spare capacity', async ({ workbench }) => {
  await workbench.type('SET greeting hello');
  await expect(shape(workbench, 'encoding')).toContainText('embstr');
  await showLastFrameOf(workbench, 'APPEND greeting _world');
  await expect(shape(workbench, 'encoding')).toContainText('raw');
  await expect(shape(workbench, 'spare')).toContainText('17');
  expect(await overlappingLabels(workbench)).toEqual([]);
});

test('a conversion shows both encodings, and a hash table links to its view', async ({ workbench }) => {
  await workbench.type('SADD ids 1 2 3');
  await expect(shape(workbench, 'member 2 byte 0')).toContainText('02');
  await workbench.type('SADD ids text');
  await expect(workbench.stage.getByRole('figure')).toHaveText([/^Before intset/, /^After hashtable/]);
  await workbench.input.press('End');
  await workbench.button('Open in the Hash table view').click();
  await expect(workbench.tab('Hash table')).toHaveAttribute('aria-selected', 'true');
});

test('a full quicklist node splits, and merges with its neighbour', async ({ workbench }) => {
  await workbench.type('CONFIG SET list-max-listpack-size 4', 'RPUSH jobs a b c d e');
  await showLastFrameOf(workbench, 'LINSERT jobs AFTER b x');
  await expect(workbench.sentence).toContainText('merged');
  await expect(shape(workbench, 'node 3')).toContainText('4 elements');
  await workbench.input.press('ArrowLeft');
  await expect(shape(workbench, 'node 2')).toContainText('1 element');
  expect(await overlappingLabels(workbench)).toEqual([]);
});

test('a ziplist cascades beside a listpack, and is still there after a reload', async ({
  page,
  workbench,
}) => {
  await showLastFrameOf(workbench, 'RPUSH jobs a b');
  await workbench.button('Compare with a ziplist').click();
  await workbench.button('Set off a cascade').click();
  await expect(workbench.timeline).toContainText('LPUSH');
  await workbench.input.press('End');
  await expect(shape(workbench, 'ziplist 4')).toHaveText('257 B');
  await expect(shape(workbench, 'listpack 4')).toHaveText('254 B');
  await workbench.input.press('ArrowLeft');
  await expect(workbench.sentence).toContainText('of which 5 grew');
  expect(await overlappingLabels(workbench)).toEqual([]);

  await page.reload();
  await workbench.type('LINDEX example:cascade 0');
  await workbench.tab('Value').click();
  await expect(shape(workbench, 'ziplist 4')).toHaveText('257 B');
  await workbench.button('Hide the ziplist').click();
  await expect(workbench.sentence).toContainText('quicklist');
});
