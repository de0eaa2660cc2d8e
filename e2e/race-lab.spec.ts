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
