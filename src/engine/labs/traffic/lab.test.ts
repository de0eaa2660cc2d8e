import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ATTACKS, FAILURES, REMEDIES } from './experiment';
import { trafficLab } from './lab';

const SMALL = { rate: 400, products: 600, connections: 2, seconds: 4 };
const SLOW = { timeout: 60_000 };

function pictureOf(experiment, ...laterMoves) {
  const lab = trafficLab.create(1);
  for (const move of [{ kind: 'run', experiment }, ...laterMoves]) {
    trafficLab.check(move);
    lab.apply(move);
  }
  return lab.picture();
}

const plans = (...lists) => lists.map((remedies) => ({ remedies }));
const totalsOf = (experiment) => pictureOf(experiment).runs.map(({ totals }) => totals);

test('under any mix of remedies both runs get the same requests, and answer each once', SLOW, () => {
  const remedies = fc.subarray([...REMEDIES]);
  const mixes = fc.tuple(fc.constantFrom(...FAILURES), fc.constantFrom(...ATTACKS), remedies, remedies);
  const holds = ([failure, attack, first, second]) => {
    const { runs, progress } = pictureOf({ failure, attack, settings: SMALL, plans: plans(first, second) });
    const [a, b] = runs.map(({ totals }) => totals);
    expect(progress).toBe(1);
    expect([a.customers, a.madeUp]).toEqual([b.customers, b.madeUp]);
    for (const { totals, slices, connections, journeys } of runs) {
      expect(Object.values(totals.outcomes).reduce((sum, count) => sum + count)).toBe(
        totals.customers + totals.madeUp,
      );
      expect(Math.max(...slices.map((slice) => slice.busyConnections))).toBeLessThanOrEqual(connections);
      expect(journeys.filter(({ wants, outcome }) => wants !== 'madeUp' && outcome === 'turnedAway')).toEqual(
        [],
      );
    }
  };
  fc.assert(fc.property(mixes, holds), { seed: 1, numRuns: 25 });
});

test('a run depends on its seed alone, and looking changes nothing', SLOW, () => {
  const experiment = { failure: 'avalanche', settings: SMALL, plans: plans(['mutex', 'jitter']) };
  const watched = trafficLab.create(1);
  watched.apply({ kind: 'prepare', experiment });
  expect(watched.picture().progress).toBe(0);
  watched.apply({ kind: 'continue' });
  expect(watched.picture()).toEqual(pictureOf(experiment));
  expect(totalsOf({ ...experiment, settings: { ...SMALL, seed: 2 } })).not.toEqual(totalsOf(experiment));
});

test('a long run stops between moves', SLOW, () => {
  const experiment = { failure: 'none', settings: { rate: 20_000, seconds: 60 }, plans: plans([]) };
  const { progress, runs } = pictureOf(experiment);
  expect(progress).toBeGreaterThan(0);
  expect(progress).toBeLessThan(0.5);
  expect(runs[0].slices).toHaveLength(Math.round(progress * 100));
});

test.each([
  [10, 7],
  [4, 3],
  [8, 1],
])(
  'a Bloom filter of %i bits an id and %i hashes errs as the formula says',
  SLOW,
  (bloomBitsPerId, bloomHashes) => {
    const plan = { remedies: ['bloom'], tuning: { bloomBitsPerId, bloomHashes } };
    const [{ bloom }] = pictureOf({ failure: 'penetration', plans: [plan] }).runs;
    const expected = bloom.expectedShare * bloom.madeUp;
    expect(Math.abs(bloom.falsePositives - expected)).toBeLessThan(4 * Math.sqrt(expected));
    const isSet = (offset) => (bloom.bitmap.charCodeAt(offset >> 3) & (128 >> (offset & 7))) !== 0;
    expect(
      Object.fromEntries(bloom.probes.map(({ verdict, offsets }) => [verdict, offsets.every(isSet)])),
    ).toEqual({
      present: true,
      falsePositive: true,
      absent: false,
    });
  },
);

test('a lagging replica puts stale rows in the cache, and the binlog takes them out again', SLOW, () => {
  const [lagging, followed] = totalsOf({
    failure: 'none',
    plans: plans(['replicaReads'], ['replicaReads', 'binlog']),
  });
  expect(lagging.stalestMs).toBeGreaterThan(5000);
  expect(followed.stalestMs).toBeLessThanOrEqual(500);
  expect(followed.staleReads).toBeGreaterThan(0);
});

test('only a circuit breaker makes a dead database fail quickly', SLOW, () => {
  const [degraded, broken] = totalsOf({ failure: 'databaseDown', plans: plans(['degrade'], ['breaker']) });
  expect(degraded.p99Ms).toBeGreaterThan(900);
  expect(broken.p99Ms).toBeLessThan(50);
});

test('OBJECT FREQ finds the hot key, and the search is no part of the cost', SLOW, () => {
  const experiment = { failure: 'breakdown', settings: SMALL, plans: plans(['mutex']) };
  const [{ hotKeys, totals }] = pictureOf(experiment, { kind: 'findHotKeys' }).runs;
  expect(hotKeys[0].requests).toBeGreaterThan(0.4 * totals.customers);
  expect(totals).toEqual(totalsOf(experiment)[0]);
});

test('a bad move is refused', () => {
  const running = (changes) => ({
    kind: 'run',
    experiment: { failure: 'none', plans: plans([]), ...changes },
  });
  expect(() => trafficLab.check(running({ settings: { rate: 1e9 } }))).toThrow(
    'rate must be between 100 and 20000',
  );
  for (const move of [
    null,
    { kind: 'run' },
    { kind: 'continue', experiment: {} },
    running({ failure: 'flood' }),
    running({ plans: [] }),
    running({ plans: plans([], [], []) }),
    running({ plans: plans(['prayer']) }),
    running({ settings: { products: 100.5 } }),
    running({ plans: [{ remedies: [], tuning: { bloomHashes: 0 } }] }),
  ]) {
    expect(() => trafficLab.check(move)).toThrow(RangeError);
  }
  expect(() => trafficLab.create(1).apply({ kind: 'continue' })).toThrow(RangeError);
});
