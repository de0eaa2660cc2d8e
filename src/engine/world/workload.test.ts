import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitIn } from '../base/limit-error';
import type { Traffic, Workload } from './action';
import { ChartedRun } from './charted-run';
import { Race } from './race';
import { World } from './world';

const TYPES = ['string', 'list', 'hash', 'set', 'zset', 'stream'] as const;
const TRAFFIC: Traffic = {
  kind: 'traffic',
  prefix: 'k',
  keys: 500,
  requests: 3000,
  distribution: 'zipf',
  valueBytes: 100,
  gapMs: 20,
};

function ask(world: World, line: string) {
  return world.perform({ kind: 'command', argv: line.split(' ') }).deliveries[0].reply;
}

describe('a fill', () => {
  test.each([
    ['list', 'LLEN'],
    ['hash', 'HLEN'],
    ['set', 'SCARD'],
    ['zset', 'ZCARD'],
    ['stream', 'XLEN'],
  ] as const)('makes keys of type %s', (type, length) => {
    const world = new World({ seed: 1 });
    world.perform({ kind: 'fill', prefix: 'k', count: 3, type, elements: 12, valueBytes: 1, ttlMs: 9000 });
    expect(['DBSIZE', `${length} k2`, 'TTL k2'].map((line) => ask(world, line))).toEqual([3, 12, 9]);
  });

  test('leaves a key of another type alone, and counts the error', () => {
    const world = new World({ seed: 1 });
    ask(world, 'SET k0 mine');
    const { steps } = world.perform({
      kind: 'fill',
      prefix: 'k',
      count: 2,
      type: 'list',
      valueBytes: 1,
      ttlMs: 5,
    });
    expect(steps[0].cause).toMatchObject({ errors: 1 });
    expect(ask(world, 'TTL k0')).toBe(-1);
  });

  test('past a limit is refused in a form that the page can translate', () => {
    const fill: Workload = {
      kind: 'fill',
      prefix: 'k',
      count: 1,
      type: 'set',
      elements: 17,
      valueBytes: 2 ** 20,
    };
    const message = 'elements must be between 1 and 16';
    expect(() => new ChartedRun(new World({ seed: 1 }), fill)).toThrow(message);
    expect(limitIn(message)).toEqual({ name: 'elements', min: 1, max: 16 });
  });
});

test('a run that is cancelled anywhere, and looked at meanwhile, replays exactly', () => {
  const workloads = fc.oneof(
    fc.constantFrom(...TYPES).map((type): Workload => ({
      kind: 'fill',
      prefix: 'k',
      count: 300,
      type,
      valueBytes: 9,
      ttlMs: 100,
      jitterMs: 900,
      gapMs: 5,
    })),
    fc
      .constantFrom('uniform', 'zipf', 'scan', 'mixed')
      .map((distribution): Workload => ({ ...TRAFFIC, distribution, ttlMs: 700 })),
  );
  const ending = (world: World) => [
    world.status(),
    ask(world, 'KEYS *'),
    ask(world, 'RANDOMKEY'),
    ask(world, 'DEBUG DIGEST'),
  ];
  fc.assert(
    fc.property(workloads, fc.integer({ min: 1, max: 300 }), (workload, turns) => {
      const world = new World({ seed: 3 });
      const run = new ChartedRun(world, workload);
      while (run.done < turns) {
        run.advance(() => run.done % 37 !== 0 && run.done < turns);
        world.status();
        world.inspect({ view: 'eviction', subject: { kind: 'keyspace', db: 0 } });
      }
      run.finish();
      expect(run.samples.at(-1)?.done).toBe(turns);
      const replayed = new World({ seed: 3 }, world.log);
      expect(ending(replayed)).toEqual(ending(world));
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('the last sample agrees with the statistics of the server', () => {
  const world = new World({ seed: 1 });
  ask(world, 'CONFIG SET maxmemory 968000 maxmemory-policy allkeys-lru');
  const run = new ChartedRun(world, { ...TRAFFIC, ttlMs: 4000 });
  run.advance(() => true);
  run.finish();
  const { hits, misses, expiredKeys: expired, evictedKeys: evicted } = world.server.keyspace.stats;
  expect(Math.min(hits, misses, expired, evicted)).toBeGreaterThan(0);
  expect(run.samples.at(-1)).toMatchObject({ hits, misses, expired, evicted, maxBytes: 968_000 });
});

describe('a race', () => {
  const hitsOf = (distribution: Traffic['distribution'], roomBytes: number) => {
    const race = new Race({
      policies: ['allkeys-lru', 'allkeys-lfu'],
      roomBytes,
      traffic: { ...TRAFFIC, distribution },
    });
    while (!race.isComplete) race.advance();
    return race.lanes.map(({ samples }) => samples.at(-1)!.hits);
  };

  test('gives every policy the same reads', () => {
    const [lru, lfu] = hitsOf('zipf', 1_000_000);
    expect(lru).toBe(lfu);
    expect(hitsOf('scan', 1_000_000)).toEqual([2500, 2500]);
  });

  test('is won by LFU when a scan runs among hot keys', () => {
    const [lru, lfu] = hitsOf('mixed', 15_000);
    expect(lfu).toBeGreaterThan(lru);
  });
});
