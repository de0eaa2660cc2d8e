import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EngineServer } from './engine-server';
import { checksumsOf, RECORDED_ORDER_PATH, RECORDED_ORDER_SEED, runOrderWorkload } from './order-workload';

test('random traffic leaves every key where real Redis had it', async () => {
  const run = await runOrderWorkload(new EngineServer(), RECORDED_ORDER_SEED);
  const recorded = readFileSync(RECORDED_ORDER_PATH, 'utf8');
  expect(checksumsOf(run), 'npm run test:redis shows the first reply that differs').toBe(recorded);
});
