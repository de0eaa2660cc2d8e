import { expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../tools/lua-wasm';
import { api } from './api';
import { withCodeOnDemand } from './on-demand';

const command = (...argv) => ({ kind: 'command', argv });

test('calls that wait for scripting to load keep their order, and no action is done twice', async () => {
  const calls = withCodeOnDemand(api, loadScriptingFromDisk);
  await calls.load('sandbox', { seed: 1 });
  const log = [command('APPEND', 'k', 'a'), command('EVAL', 'redis.call("append", "k", "b")', '0')];
  expect(await calls.replay('sandbox', log)).toBe(1);

  const [done, outcome] = await Promise.all([
    calls.replay('sandbox', log.slice(1)),
    calls.perform('sandbox', command('GET', 'k')),
  ]);
  expect(done).toBe(1);
  expect(outcome.deliveries[0].reply).toBe('ab');
});
