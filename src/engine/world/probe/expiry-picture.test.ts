import { expect, it } from 'vitest';
import type { Frame } from '../../frames/frame';
import { World } from '../world';

/** A world whose keys have all died, unseen, and the frames of the cron tick that finds them. */
function sweepOf(count: number) {
  const world = new World({ seed: 1 });
  world.perform({ kind: 'command', argv: ['DEBUG', 'SET-ACTIVE-EXPIRE', '0'] });
  world.perform({ kind: 'fill', prefix: 'k', count, valueBytes: 1, ttlMs: 1000 });
  world.perform({ kind: 'advance', ms: 5000 });
  world.perform({ kind: 'command', argv: ['DEBUG', 'SET-ACTIVE-EXPIRE', '1'] });
  const frames = world.perform({ kind: 'tick' }).steps.flatMap((step) => step.frames);
  return frames.filter((frame): frame is Frame<'expiry'> => frame.view === 'expiry');
}

it('shows each round starting where the last one left the cursor', () => {
  let cursor = 0;
  let left = 100;
  for (const { event, picture } of sweepOf(100)) {
    if (event.kind !== 'round') continue;
    expect(event.firstBucket).toBe(cursor);
    cursor = (cursor + event.bucketsWalked) % picture.bucketCount;
    left -= event.sample.length;
    expect(picture.cursor).toBe(cursor);
    expect(picture.deadlines).toHaveLength(left);
  }
  expect(left).toBeLessThan(2);
});

it('shows the first rounds of a long cycle and its last, from a bounded sample', () => {
  const frames = sweepOf(5000);
  const rounds = frames.flatMap(({ event }) => (event.kind === 'round' ? [event.round] : []));
  const { event } = frames.at(-1)!;
  expect(rounds.slice(0, 8)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(rounds.length).toBeLessThanOrEqual(9);
  expect(event.kind === 'cycle' && event.rounds).toBeGreaterThan(200);
  expect(frames[0].picture.deadlines.length).toBeLessThan(600);
});
