import { expect, test } from './page';

const OF_SCRIPTING = /\/scripting-|\.wasm$/;

test('Lua is fetched from the same site, and only when a script is first sent', async ({
  workbench,
  context,
  baseURL,
}) => {
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await workbench.openSandbox();
  await workbench.type('SET greeting hello', 'GET greeting');
  await expect(workbench.log).toContainText('"hello"');
  expect(requested.filter((url) => OF_SCRIPTING.test(url))).toEqual([]);

  await workbench.type(
    `EVAL "return redis.call('append', KEYS[1], ARGV[1] .. 10 / 2)" 1 greeting "\\x80"`,
    'GET greeting',
  );
  await expect(workbench.log).toContainText('"hello\\x805"');
  expect(requested.filter((url) => OF_SCRIPTING.test(url))).toHaveLength(2);
  expect(requested.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
});

test('an endless script is stopped, and the console says what Redis would do', async ({ workbench }) => {
  await workbench.openSandbox();
  await workbench.type('EVAL "while true do end" 0');
  await expect(workbench.log).toContainText('BUSY until SCRIPT KILL', { timeout: 45_000 });
  await workbench.type('EVAL "return 6 * 7" 0');
  await expect(workbench.log).toContainText('(integer) 42');
});

test('a command whose code is not in the first load works at once, inside MULTI too', async ({
  workbench,
}) => {
  await workbench.openSandbox();
  await workbench.type('MULTI', 'PFADD visitors a b', 'PFCOUNT visitors', 'EXEC');
  await expect(workbench.log).toContainText('2) (integer) 2');
});
