import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EngineServer } from '../oracle/engine-server';
import {
  checksumsOf,
  RECORDED_ORDER_PATH,
  RECORDED_ORDER_SEED,
  runOrderWorkload,
} from '../oracle/order-workload';
import { startRealRedis } from '../oracle/real-redis';
import { withServer } from '../oracle/server';

const runOnRealRedis = (seed: number) =>
  withServer(startRealRedis(), (server) => runOrderWorkload(server, seed));

test('real Redis still gives the recorded order', async () => {
  expect(checksumsOf(await runOnRealRedis(RECORDED_ORDER_SEED))).toBe(
    readFileSync(RECORDED_ORDER_PATH, 'utf8'),
  );
});

test.each([1, 2, 3, 4, 5])('seed %i: cursors, order and table statistics equal real Redis', async (seed) => {
  const real = await runOnRealRedis(seed);
  const ours = await runOrderWorkload(new EngineServer(), seed);

  // After the first difference the two are in different states, so only what leads up to it is of use.
  const first = real.transcript.findIndex((line, index) => line !== ours.transcript[index]);
  const shown = first < 0 ? [0] : [Math.max(first - 20, 0), first + 1];
  expect(ours.transcript.slice(...shown), `command ${first + 1}`).toEqual(real.transcript.slice(...shown));

  expect(real.transcript.length).toBeGreaterThan(10_000);
  for (const [command, count] of Object.entries(real.scansInMidRehash)) {
    expect(count, `${command} in mid-rehash`).toBeGreaterThanOrEqual(10);
  }
});
