import { expect, test } from './page';

test('a power cut loses the unsynced end of the AOF, and the Disk view says which writes', async ({
  workbench,
}) => {
  const { stage } = workbench;
  await workbench.openSandbox();
  await workbench.tab('Disk').click();
  await stage.getByRole('combobox', { name: 'AOF' }).selectOption('always');
  await expect(workbench.log).toContainText('CONFIG REWRITE');
  await workbench.button('Run the clock').click();
  await expect(stage.getByRole('button', { name: /appendonly\.aof\.manifest/ })).toBeVisible();
  await workbench.button('Pause the clock').click();
  await workbench.type('SET kept 1', 'CONFIG SET appendfsync no');
  await workbench.run('SET gone 2');

  const contents = stage.getByRole('group', { name: /^Contents of .*incr\.aof/ });
  await expect(contents).toContainText(/SET kept 1.*only in the page cacheSET gone 2/);
  await contents.focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await contents.press(key);
  await expect(stage).toContainText('The name of the command: SET');

  await workbench.button('Cut power').click();
  await workbench.button('Start').click();
  await expect(stage.getByRole('list', { name: '1 of 2 acknowledged writes lost' })).toContainText(
    'SET gone 2',
  );
  await expect(contents).not.toContainText('gone');
});
