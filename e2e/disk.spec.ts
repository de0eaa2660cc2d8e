import type { Locator } from '@playwright/test';
import { expect, test, type Workbench } from './page';

const SURVIVED = 'Every write that the last process acknowledged is still there.';

const contentsOf = ({ stage }: Workbench, name: string): Locator =>
  stage.getByRole('group', { name: new RegExp(`^Contents of .*${name}`) });
const lostWrites = ({ stage }: Workbench): Locator =>
  stage.getByRole('list', { name: /acknowledged writes? lost$/ }).getByRole('code');

async function openDisk(workbench: Workbench): Promise<void> {
  await workbench.openSandbox();
  await workbench.tab('Disk').click();
}

/** Leaves the clock paused, with the first base written. */
async function turnAofOn(workbench: Workbench, policy: string): Promise<void> {
  await workbench.stage.getByRole('combobox', { name: 'AOF' }).selectOption(policy);
  await expect(workbench.log).toContainText('CONFIG REWRITE');
  await workbench.button('Run the clock').click();
  await expect(workbench.stage).toContainText('switched its manifest');
  await workbench.button('Pause the clock').click();
}

async function stopAndStart(workbench: Workbench, way: string): Promise<void> {
  await workbench.button(way).click();
  await expect(workbench.stage).toContainText('not running');
  await workbench.button('Start').click();
  await expect(workbench.stage).not.toContainText('not running');
}

const LATER_WRITES = ['SET later 2', 'INCR kept'];

for (const [way, lostWithSnapshots, lostWithAof] of [
  ['Shut down', [], []],
  ['Kill', LATER_WRITES, []],
  ['Cut power', LATER_WRITES, LATER_WRITES],
] as const) {
  for (const hasAof of [false, true]) {
    const lost = hasAof ? lostWithAof : lostWithSnapshots;
    test(`"${way}" with ${hasAof ? 'an unsynced AOF' : 'snapshots'} loses ${lost.length} writes, and lists them`, async ({
      workbench,
    }) => {
      await openDisk(workbench);
      await workbench.type('SET kept 1', 'SAVE');
      if (hasAof) await turnAofOn(workbench, 'no');
      await workbench.type(...LATER_WRITES);
      await workbench.run('SETNX kept 9');
      await stopAndStart(workbench, way);

      await expect(lostWrites(workbench)).toHaveText([...lost]);
      await expect(workbench.stage.getByText(SURVIVED)).toHaveCount(lost.length === 0 ? 1 : 0);
      await workbench.run('MGET kept later');
      await expect(workbench.log).toContainText(
        lost.length === 0 ? /1\) "2"\s*2\) "2"/ : /1\) "1"\s*2\) \(nil\)/,
      );
    });
  }
}

test('the lost writes outlast a reload, and undo brings them back', async ({ page, workbench }) => {
  await openDisk(workbench);
  await workbench.run('SET gone 1');
  await stopAndStart(workbench, 'Kill');
  await expect(workbench.stage).toContainText('found no snapshot, and started empty');

  await page.reload();
  await workbench.tab('Disk').click();
  await expect(lostWrites(workbench)).toHaveText(['SET gone 1']);
  const undo = workbench.button(/^Undo/);
  await undo.click();
  await expect(workbench.stage).toContainText('The process is gone');
  await undo.click();
  await expect(workbench.stage).not.toContainText('not running');
  await expect(lostWrites(workbench)).toHaveCount(0);
  await workbench.run('GET gone');
  await expect(workbench.log).toContainText('"1"');
});

test('the bytes of a snapshot are explained on hover', async ({ workbench }) => {
  await openDisk(workbench);
  await workbench.type('SET visits 300', 'RPUSH queue a b', 'SAVE');
  for (const [bytes, meaning] of [
    ['REDIS', 'Byte 0, 5 B The signature of an RDB file'],
    ['visits', 'The key: visits'],
    ['2c 01', 'The value: 300. Lowest byte first.'],
    ['12', 'Its type and layout: list (quicklist)'],
    ['0d 00 00 00 02 00 81 61 02 81 62 02 ff', 'as it is in memory: a b'],
  ]) {
    await contentsOf(workbench, 'dump.rdb').getByText(bytes, { exact: true }).hover();
    await expect(workbench.stage).toContainText(meaning);
  }
});

test('the AOF marks what is not synced, and its bytes are explained by keyboard', async ({ workbench }) => {
  const { stage } = workbench;
  await openDisk(workbench);
  await turnAofOn(workbench, 'always');
  await workbench.type('SET kept 1', 'CONFIG SET appendfsync no');
  await workbench.run('SET gone 2');

  const increment = contentsOf(workbench, 'incr.aof');
  await expect(increment).toContainText(/SET kept 1.*only in the page cacheSET gone 2/);
  await increment.focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await increment.press(key);
  await expect(stage).toContainText('The name of the command: SET');

  await stage.getByRole('button', { name: /aof\.manifest/ }).click();
  await contentsOf(workbench, 'manifest').getByText('type b').hover();
  await expect(stage).toContainText('b is the base');
});

test('a rewrite opens its new base', async ({ workbench }) => {
  await openDisk(workbench);
  await workbench.type('CONFIG SET aof-use-rdb-preamble no', 'INCR n');
  await workbench.run('INCRBY n 4');
  await turnAofOn(workbench, 'everysec');
  await expect(contentsOf(workbench, 'base.aof')).toContainText('SET n 5');
});

test('a write during BGSAVE copies a page, and the table waits to grow', async ({ workbench }) => {
  await openDisk(workbench);
  await workbench.type('MSET a 1 b 2 c 3 d 4', 'CONFIG SET rdb-key-save-delay 1000000', 'BGSAVE');
  const child = workbench.stage.getByRole('region', { name: 'Child: snapshot' });
  await expect(child).toContainText('Keys and values0 of 1 page copied');
  await workbench.run('SET a 9');
  await expect(child).toContainText('Keys and values1 of 1 page copied');
  await workbench.run('MSET e 5 f 6');
  await expect(child).toContainText('6 keys crowd into 4 buckets');
});

test('a server that cannot save says why it will not shut down', async ({ workbench }) => {
  await openDisk(workbench);
  await workbench.stage.getByRole('checkbox', { name: 'Disk full' }).click();
  await workbench.button('Shut down').click();
  await expect(workbench.stage).toContainText('Redis refused to shut down');
});
