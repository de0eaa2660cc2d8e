import { describe, expect, test } from 'vitest';
import { World } from '../world/world';
import { BASELINE_BYTES } from './memory-ledger';
import { EVICTION_POLICIES } from './settings';

function createWorld() {
  const world = new World({ seed: 7 });
  const run = (line) => world.perform({ kind: 'command', argv: line.split(' ') }).deliveries[0].reply;
  const fill = (prefix, count, more = {}) =>
    world.perform({ kind: 'fill', prefix, count, valueBytes: 100, ...more });
  const advance = (ms) => world.perform({ kind: 'advance', ms });
  const limitTo = (share) => {
    run(
      `CONFIG SET maxmemory ${BASELINE_BYTES + Math.round(world.server.keyspace.memory.dataBytes * share)}`,
    );
    advance(100);
  };
  const count = (prefix) => run(`KEYS ${prefix}*`).length;
  return { world, keyspace: world.server.keyspace, run, fill, advance, limitTo, count };
}

const eventsOf = ({ steps }, kind) =>
  steps.flatMap(({ frames }) => frames.map(({ event }) => event)).filter((event) => event.kind === kind);

describe('expiry', () => {
  test('a key dies strictly after its deadline, and stays in memory until it is looked up', () => {
    const { run, advance } = createWorld();
    run('DEBUG SET-ACTIVE-EXPIRE 0');
    run('SET k v PX 50');
    advance(50);
    expect(run('GET k')).toBe('v');
    advance(1);
    expect([run('DBSIZE'), run('KEYS *'), run('DBSIZE')]).toEqual([1, [], 1]);
    expect([run('GET k'), run('DBSIZE')]).toEqual([null, 0]);
  });

  test('a cycle stops after one round when few keys are dead, yet the cursor reaches them all', () => {
    const { world, keyspace, fill, advance } = createWorld();
    fill('live', 1000, { ttlMs: 3_000_000 });
    fill('dead', 10, { ttlMs: 1 });
    const rounds = eventsOf(world.perform({ kind: 'tick' }), 'round');
    expect(rounds.map((round) => round.next)).toEqual(['done']);
    expect(rounds[0].sample.length).toBeGreaterThanOrEqual(20);
    advance(6000);
    expect(keyspace.stats.expiredKeys).toBe(10);
  });

  test('mass expiry spends the 25 ms budget, and the fast cycle follows with 1 ms', () => {
    const { world, run, fill, advance } = createWorld();
    run('DEBUG SET-ACTIVE-EXPIRE 0');
    fill('k', 60_000, { ttlMs: 1 });
    advance(10);
    run('DEBUG SET-ACTIVE-EXPIRE 1');
    const [slow, fast] = eventsOf(world.perform({ kind: 'tick' }), 'cycle');
    expect(slow).toMatchObject({ cycle: 'slow', outOfTime: true, budgetMicros: 25_000 });
    expect(slow.usedMicros).toBeLessThan(26_000);
    expect(fast).toMatchObject({ cycle: 'fast', budgetMicros: 1000 });
  });

  test('a leap of months still expires each key on time', () => {
    const { run, advance, keyspace } = createWorld();
    const day = 86_400;
    run(`SET month v EX ${30 * day}`);
    run(`SET year v EX ${365 * day}`);
    advance(90 * day * 1000);
    expect([run('DBSIZE'), keyspace.stats.expiredKeys, run('TTL year')]).toEqual([1, 1, 275 * day]);
  });
});

describe('eviction', () => {
  test.each(EVICTION_POLICIES.filter((policy) => policy !== 'noeviction'))(
    '%s gets under the limit',
    (policy) => {
      const { run, fill, limitTo, count, keyspace } = createWorld();
      run(`CONFIG SET maxmemory-policy ${policy}`);
      fill('plain', 300);
      fill('ttl', 300, { ttlMs: 1e6 });
      limitTo(0.7);
      expect(keyspace.memory.bytes).toBeLessThanOrEqual(keyspace.settings.maxmemory);
      expect(keyspace.stats.evictedKeys).toBe(600 - run('DBSIZE'));
      expect(count('plain') === 300).toBe(policy.startsWith('volatile'));
    },
  );

  test.each(['noeviction', 'volatile-lru'])(
    '%s with nothing to evict refuses only what needs memory',
    (policy) => {
      const { run, fill, limitTo } = createWorld();
      run(`CONFIG SET maxmemory-policy ${policy}`);
      fill('k', 100);
      limitTo(0.5);
      expect(run('SET new v').text).toBe("OOM command not allowed when used memory > 'maxmemory'.");
      expect([run('STRLEN k1'), run('DEL k1'), run('DBSIZE')]).toEqual([100, 1, 99]);
    },
  );

  test('LRU mostly, but not only, takes the older keys', () => {
    const { run, fill, advance, limitTo, count } = createWorld();
    run('CONFIG SET maxmemory-policy allkeys-lru');
    fill('old', 2000);
    advance(5000);
    fill('new', 2000);
    limitTo(0.55);
    expect(count('old')).toBeLessThan(400);
    expect(count('new')).toBeGreaterThan(1700);
    expect(count('new')).toBeLessThan(2000);
  });

  test('volatile-ttl takes the keys that would die soonest', () => {
    const { run, fill, limitTo, count } = createWorld();
    run('CONFIG SET maxmemory-policy volatile-ttl');
    fill('late', 500, { ttlMs: 2e6 });
    fill('soon', 500, { ttlMs: 1e6 });
    limitTo(0.8);
    expect(count('late')).toBeGreaterThan(495);
  });

  test('the LFU counter starts at 5, climbs ever more slowly, survives an overwrite and decays', () => {
    const { run, advance } = createWorld();
    run('CONFIG SET maxmemory-policy allkeys-lfu');
    run('SET k v');
    expect(run('OBJECT FREQ k')).toBe(5);
    for (let read = 0; read < 1000; read++) run('GET k');
    run('SET k w');
    const counter = run('OBJECT FREQ k');
    expect(counter).toBeGreaterThan(14);
    expect(counter).toBeLessThan(26);
    advance(3 * 60_000);
    expect(run('OBJECT FREQ k')).toBe(counter - 3);
  });

  test('a table puts off growing past the limit until its load passes 1.618', () => {
    const { run, fill, keyspace, advance } = createWorld();
    run('CONFIG SET maxmemory-policy allkeys-random');
    fill('k', 1024);
    advance(200);
    run(`CONFIG SET maxmemory ${keyspace.memory.bytes + 4000}`);
    fill('more', 10);
    expect([run('DBSIZE'), keyspace.databases[0].keys.bucketCount]).toEqual([1034, 1024]);
  });
});
