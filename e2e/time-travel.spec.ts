import { expect, test } from './page';

/** INFO is so slow that this would take minutes to use up a script's budget. */
const RUNAWAY = `EVAL "redis.call('set', 'kept', 'during') while true do redis.call('info') end" 0`;

test('the scrubber shows any past action, and the world as it was then', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await workbench.type('SET first 1', 'SET second 2', 'FLUSHALL', 'DBSIZE');
  await expect(workbench.log).toContainText('(integer) 0');
  const scrubber = page.getByRole('slider', { name: 'History' });

  await scrubber.fill('2');
  await expect(workbench.timeline.locator('[aria-current]')).toHaveText('SET second');
  await expect(workbench.sentence).toContainText('second');
  await expect(workbench.stage).toContainText('first');

  await workbench.button('Previous frame').click();
  await expect(workbench.timeline.locator('[aria-current]')).toHaveText('SET first');
  await expect(workbench.stage).not.toContainText('second');

  await workbench.type('EXISTS first second');
  await expect(workbench.log).toContainText(/EXISTS first second\s*\(integer\) 0/);
  await expect(scrubber).toHaveAttribute('aria-valuetext', 'Now');
});

test('undo and going on from an earlier action can both be put back', async ({ page, workbench }) => {
  await workbench.openSandbox();
  await workbench.type('RPUSH list a', 'RPUSH list b', 'RPUSH list c', 'DEL list');
  await workbench.button('Undo the last action').click();
  await workbench.type('LLEN list');
  await expect(workbench.log).toContainText(/LLEN list\s*\(integer\) 3/);
  const undoneLines = workbench.log.locator('[data-undone][data-kind=input]');
  await expect(undoneLines).toHaveText([/DEL list$/]);

  await page.getByRole('slider', { name: 'History' }).fill('1');
  await workbench.button('Go on from here').click();
  await workbench.type('LPOP list 9');
  await expect(workbench.log).toContainText(/LPOP list 9\s*1\) "a"(?!\s*2\))/);

  await page.getByRole('button', { name: /Took back 3 actions/ }).click();
  await workbench.type('LINDEX list -1');
  await expect(workbench.log).toContainText(/LINDEX list -1\s*"c"/);
  await expect(undoneLines).toHaveText([/DEL list$/, /LPOP list 9$/]);
});

for (const address of ['#/sandbox', '#/', '#/learn/strings/2']) {
  test(`Stop ends a runaway command at ${address}, and keeps what came before`, async ({
    page,
    workbench,
  }) => {
    await page.goto(address);
    await expect(workbench.stage).toHaveAccessibleName(/./);
    await workbench.type('SET kept before', RUNAWAY, 'SET kept behind');
    await expect(workbench.log).toContainText('while true');
    await workbench.button('Stop').click();
    await expect(workbench.log).toContainText('Stopped.');
    await workbench.type('GET kept');
    await expect(workbench.log).toContainText(/GET kept\s*"before"/);
    await expect(workbench.log).not.toContainText('bug in Rehash');
  });
}

test('putting back after newer commands says that they made way, and they can return', async ({
  page,
  workbench,
}) => {
  await page.goto('#/sandbox');
  await workbench.type('SET k first');
  await workbench.button('Undo the last action').click();
  await expect(workbench.log).toContainText('Took back 1 action');
  await workbench.type('SET k second');
  await page.getByRole('button', { name: 'Click to put back' }).click();
  await page.getByRole('button', { name: 'Put back 1 action in place of the 1 action since' }).click();
  await expect(page.getByRole('button', { name: 'Click to swap again' })).toHaveCount(2);
  await workbench.type('GET k');
  await expect(workbench.log).toContainText('"second"');
});
