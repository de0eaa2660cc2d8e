import { expect, test } from './page';

test('a race is caused by hand, found by the search, and gone once the script is right', async ({
  page,
  workbench,
}) => {
  const { stage } = workbench;
  const press = (name: string) => stage.getByRole('button', { name, exact: true }).click();
  const turns = stage.getByRole('group', { name: 'Schedule' }).getByRole('button');
  await workbench.openSandbox();
  await workbench.tab('Races').click();

  for (const [index, thread] of [...'ABBBA'].entries()) {
    await press(`Step ${thread}`);
    await expect(turns).toHaveCount(index + 2);
  }
  await expect(stage).toContainText('The cache says 10, the database says 20');
  await press('Step back');
  await expect(stage).toContainText('Must hold');

  await stage.getByLabel('Scenario').selectOption('lua-release');
  const script = page.getByLabel('Lua of release.lua');
  await script.fill('if then');
  await press('Use this script');
  await expect(stage.getByRole('alert')).toContainText('unexpected symbol');

  await script.fill("return redis.call('DEL', KEYS[1])");
  await press('Use this script');
  await expect(stage.getByRole('alert')).toBeHidden();
  await press('Find the race');
  await expect(stage.getByRole('status')).toContainText('the shortest race takes 7 turns');
  await turns.last().click();
  await expect(stage).toContainText("A has deleted B's lock.");

  await press('Restore the original');
  await press('Find the race');
  await expect(stage.getByRole('status')).toContainText('No race among these clients with at most 1 pause');
});

test('a long search is one step on the timeline', async ({ workbench }) => {
  test.slow();
  const { stage, timeline } = workbench;
  await workbench.openSandbox();
  await workbench.tab('Races').click();
  await stage.getByLabel('Scenario').selectOption('redlock');
  await stage.getByLabel('Most stopped nodes').selectOption('2');
  await workbench.button('Find the race').click();
  await expect(stage.getByRole('status')).toContainText('The search is complete', { timeout: 60_000 });
  await expect(timeline.getByRole('listitem')).toHaveText([/^Scenario/, /^Find the race/]);

  await timeline.getByRole('button', { name: /^Scenario/ }).click();
  await expect(stage.getByRole('status')).toBeHidden();
  await timeline.getByRole('button', { name: /^Find the race/ }).click();
  await expect(stage.getByRole('status')).toContainText('The search is complete', { timeout: 60_000 });
});

test('a learner is told what to do next, and which Redis the console reaches', async ({
  page,
  workbench,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('#/learn/safe-unlock/4');
  const script = page.getByLabel('Lua of release.lua');
  await expect(script).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('article')).toHaveAttribute('aria-busy', 'false');
  await workbench.button('Step A').click();
  await expect(workbench.stage).toContainText('A is busy until you let time pass.');

  await workbench.run('GET lock');
  await expect(workbench.log).toContainText(/\(nil\).*The lab has a Redis of its own/);

  await script.fill('return redis.call(‘DEL’, KEYS[1])');
  await workbench.button('Use this script').click();
  await expect(workbench.stage).toContainText('curly quotes');
});
