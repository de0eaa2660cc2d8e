import { describe, expect, it } from 'vitest';
import { Random } from '../../base/random';
import type { Frame } from '../../frames/frame';
import { EVICTION_POLICIES } from '../../keyspace/settings';
import { World } from '../world';

const QUERY = { view: 'eviction', subject: { kind: 'keyspace', db: 0 } } as const;

function run(world: World, line: string) {
  const { steps } = world.perform({ kind: 'command', argv: line.split(' ') });
  return steps
    .flatMap((step) => step.frames)
    .filter((frame): frame is Frame<'eviction'> => frame.view === 'eviction');
}

/** Plays random commands, and works out the exact order from the list of uses alone. */
function playedWorld(policy: string, seed: number, keyCount: number) {
  const world = new World({ seed });
  const random = new Random(seed);
  run(world, `CONFIG SET maxmemory-policy ${policy} maxmemory-eviction-tenacity 100`);
  let uses: string[] = [];
  const deadlines = new Map<string, number>();
  for (let turn = 0; turn < keyCount * 5; turn++) {
    const number = random.below(keyCount);
    const key = `k${number}`;
    const choice = random.below(10);
    if (choice === 0) {
      run(world, `DEL ${key}`);
      uses = uses.filter((other) => other !== key);
      deadlines.delete(key);
    } else if (choice === 1) {
      run(world, `TTL ${key}`);
    } else if (uses.includes(key)) {
      run(world, `GET ${key}`);
      uses.push(key);
    } else {
      if (number % 3 > 0) deadlines.set(key, 4e12 + random.below(1e6) * 1000 + number);
      run(world, `SET ${key} ${'x'.repeat(200)}${deadlines.has(key) ? ` PXAT ${deadlines.get(key)}` : ''}`);
      uses.push(key);
    }
    if (turn % 10 === 0) world.perform({ kind: 'advance', ms: 700 });
  }
  const count = (key: string) => uses.filter((other) => other === key).length;
  const order = [...new Set(uses)]
    .filter((key) => !policy.startsWith('volatile') || deadlines.has(key))
    .sort((a, b) => {
      if (policy === 'volatile-ttl') return deadlines.get(a)! - deadlines.get(b)!;
      return (policy.endsWith('lfu') && count(a) - count(b)) || uses.lastIndexOf(a) - uses.lastIndexOf(b);
    });
  return { world, order };
}

function squeeze(world: World, bytes: number) {
  const { usedBytes } = world.inspect(QUERY).picture!;
  return [...run(world, `CONFIG SET maxmemory ${usedBytes - bytes}`), ...run(world, 'PING')];
}

describe.each(EVICTION_POLICIES)('under %s', (policy) => {
  it('lists the keys in the exact order', () => {
    const { world, order } = playedWorld(policy, 1, 50);
    const { keys, candidateCount } = world.inspect(QUERY).picture!;
    expect(keys.map(({ key, rank }) => [key, rank])).toEqual(order.map((key, rank) => [key, rank]));
    expect(candidateCount).toBe(order.length);
  });
});

describe.each(EVICTION_POLICIES.filter((policy) => policy !== 'noeviction'))('evicting by %s', (policy) => {
  it('ranks every key in play among all that are left', () => {
    const { world, order } = playedWorld(policy, 2, 250);
    let left = order;
    let deepestRank = 0;
    for (const { event, picture } of squeeze(world, 4000)) {
      if (event.kind === 'tally') continue;
      if (event.kind === 'evicted') left = left.filter((key) => key !== event.victim.key);
      expect(picture.keys.map(({ key }) => left.indexOf(key))).toEqual(picture.keys.map(({ rank }) => rank));
      deepestRank = Math.max(deepestRank, ...picture.keys.map(({ rank }) => rank));
    }
    expect(deepestRank).toBeGreaterThan(64);
  });

  it('tallies the victims against the exact algorithm', () => {
    const { world, order } = playedWorld(policy, 3, 200);
    const { event } = squeeze(world, 12_000).at(-1)!;
    const kept = new Set(world.keys(0, { limit: 1000 }).map(({ key }) => key));
    const victims = order.filter((key) => !kept.has(key));
    const bands = Array.from({ length: 20 }, (_, band) => {
      const keys = order.filter((_key, rank) => Math.floor((rank * 20) / order.length) === band);
      return {
        evicted: keys.filter((key) => !kept.has(key)).length,
        kept: keys.filter((key) => kept.has(key)).length,
      };
    });
    expect(victims.length).toBeGreaterThan(20);
    expect(event).toMatchObject({
      kind: 'tally',
      evicted: victims.length,
      agreed: order.slice(0, victims.length).filter((key) => !kept.has(key)).length,
      bands,
    });
  });
});

it('counts any of the keys with one deadline as a right choice', () => {
  const world = new World({ seed: 1 });
  run(world, 'CONFIG SET maxmemory-policy volatile-ttl');
  for (let number = 0; number < 30; number++)
    run(world, `SET k${number} ${'x'.repeat(1000)} PXAT 4000000000000`);
  const { event } = squeeze(world, 8000).at(-1)!;
  expect(event).toMatchObject({ kind: 'tally', evicted: 8, agreed: 8 });
});

it('takes the entries that volatile-ttl left in the pool before any idle key, as Redis does', () => {
  const { world } = playedWorld('volatile-ttl', 4, 50);
  squeeze(world, 1);
  run(world, 'CONFIG SET maxmemory-policy allkeys-lru');
  const { event, picture } = squeeze(world, 1).find((frame) => frame.event.kind === 'evict')!;
  expect(picture.order).toBe('LRU');
  expect(event).toMatchObject({ victim: { order: 'TTL' } });
});
