import { expect, test } from 'vitest';
import { runEpisode } from '../fuzz/differential';
import { FUZZED } from '../fuzz/generate';
import { startRealRedis } from '../oracle/real-redis';

const EPISODES = 60;

test('random valid and invalid commands get the same replies, encodings and digests', async ({
  onTestFinished,
}) => {
  const real = await startRealRedis();
  onTestFinished(() => real.stop());
  const neverSucceeded = new Set(FUZZED.map(({ name }) => name));
  for (let seed = 1; seed <= EPISODES; seed++) {
    const { succeeded, difference } = await runEpisode(real, seed);
    expect(difference).toBeNull();
    for (const name of succeeded) neverSucceeded.delete(name);
  }
  // No random payload passes RESTORE's checksum.
  expect([...neverSucceeded].sort()).toEqual(['restore']);
}, 300_000);
