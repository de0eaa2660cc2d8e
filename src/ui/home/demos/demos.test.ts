import { expect, test } from 'vitest';
import { isErrorReply } from '../../../engine/protocol/reply';
import { api } from '../../../worker/api';
import { evictionDemo } from './eviction';
import { expiryDemo } from './expiry';
import { rehashDemo } from './rehash';
import { scanDemo } from './scan';
import { skiplistDemo } from './skiplist';

/** Plays a demo on the engine, and returns the replies of each beat and its events in the demo's view. */
async function play(demo) {
  api.load('demo', demo.world);
  const beats = [];
  for (const beat of demo.beats) {
    const outcomes = [];
    await beat.play({
      run: async (action) => outcomes[outcomes.push(api.perform('demo', action)) - 1],
      inspect: async (query) => api.inspect('demo', query),
    });
    const replies = outcomes.flatMap(({ deliveries }) => deliveries.map(({ reply }) => reply));
    const frames = outcomes.flatMap(({ steps }) => steps.flatMap((step) => step.frames));
    const events = frames.filter(({ view }) => view === demo.world.view).map(({ event }) => event);
    expect(replies.filter(isErrorReply)).toEqual([]);
    beats.push({ replies, of: (kind) => events.filter((event) => event.kind === kind) });
  }
  return beats;
}

test('the rehash demo starts a rehash, lets reads advance it, and leaves the rest to cron', async () => {
  const [write, reads, cron] = await play(rehashDemo);
  expect(write.of('resize')).toMatchObject([{ from: 8, to: 16, used: 8 }]);
  expect(write.of('finish')).toEqual([]);
  expect(reads.of('move').map(({ cause }) => cause)).toEqual(['find', 'find']);
  expect(cron.of('finish')).toHaveLength(1);
});

test('the SCAN demo counts in reversed bits, and returns every key across a resize', async () => {
  const [before, resize, after] = await play(scanDemo);
  const order = before.of('visit').map(({ cursor }) => cursor);
  expect(order).toEqual([0, 4, 2, 6]);
  expect(resize.of('resize')).toContainEqual({ kind: 'resize', from: 8, to: 16, finished: true });
  const keys = [...before.replies, ...after.replies].flatMap(([, page]) => page);
  expect(keys).toEqual(expect.arrayContaining(['al', 'ana', 'bo', 'cy', 'dee', 'fay', 'pat', 'sam']));
});

test('the skiplist demo skips nodes, inserts a tall one and finds one by rank', async () => {
  const [rank, insert, byRank] = await play(skiplistDemo);
  expect(rank.replies).toEqual([7]);
  const hops = rank.of('found')[0].path.filter(({ followed }) => followed);
  expect(new Set(hops.map(({ level }) => level)).size).toBeGreaterThanOrEqual(3);
  expect(insert.of('insert')[0].levels).toBeGreaterThan(1);
  expect(byRank.of('found')).toMatchObject([{ goal: { purpose: 'by-rank' } }]);
});

test('the expiry demo counts dead keys, deletes one lazily and repeats an active round', async () => {
  const [waiting, lazy, active] = await play(expiryDemo);
  expect(waiting.replies.at(-1)).toBe(31);
  expect(lazy.of('lazy')).toMatchObject([{ key: 'otp' }]);
  expect(active.of('round')[0]).toMatchObject({ next: 'repeat', stalePercentLimit: 10 });
});

test('the eviction demo evicts a key for each write after the first, one of them from the pool alone', async () => {
  const beats = await play(evictionDemo);
  expect(beats.map((beat) => beat.of('evict').length)).toEqual([0, 1, 2]);
  const [{ victim }] = beats[2].of('evict');
  const [{ sample }] = beats[2].of('sample');
  expect(sample.map(({ key }) => key)).not.toContain(victim.key);
});
