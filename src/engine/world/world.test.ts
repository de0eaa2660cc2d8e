import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { sdsBytes } from '../structures/sds';
import { api } from '../../worker/api';
import { placeOf, worldOf } from '../../worker/worlds';
import { datasetOf, digestOf } from './dataset';
import { World } from './world';

const VIEWS = ['dict', 'scan', 'value', 'expiry', 'eviction'];
const command = (...argv) => ({ kind: 'command', argv: argv.map(String) });

const number = fc.nat(40);
const key = number.map((n) => `k${n}`);
const oneOf = fc.constantFrom;
const commandOf = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((argv) => command(...argv));

const action = fc.oneof(
  commandOf('SET', key, oneOf(7, 'text', 'x'.repeat(300))),
  commandOf('SET', key, 'v', 'PX', fc.integer({ min: 1, max: 3000 })),
  commandOf(oneOf('GET', 'DEL', 'INCR', 'PERSIST'), key),
  commandOf(oneOf('APPEND', 'RENAME', 'COPY'), key, key),
  commandOf('ZADD', 'z', number, key, number, key),
  commandOf(oneOf('ZRANK', 'ZREM'), 'z', key),
  commandOf('HSET', 'h', key, number),
  commandOf('SADD', 's', fc.oneof(number, key)),
  commandOf('SCAN', number, 'COUNT', '2'),
  commandOf('RANDOMKEY'),
  commandOf(oneOf('SELECT', 'SELECT', 'ECHO'), oneOf(0, 0, 1)),
  commandOf('SWAPDB', '0', oneOf(0, 0, 1)),
  commandOf('CONFIG', 'SET', 'zset-max-listpack-entries', '2', 'hash-max-listpack-entries', '2'),
  commandOf(
    'CONFIG',
    'SET',
    'maxmemory',
    oneOf(0, 952_000),
    'maxmemory-policy',
    oneOf('allkeys-lru', 'allkeys-lfu', 'volatile-ttl'),
  ),
  fc.record({ kind: fc.constant('advance'), ms: fc.nat(1500) }),
  fc.record({ kind: fc.constant('advance'), ms: oneOf(0, 30, 100, 20_000, 4_000_000) }),
  fc.record({ kind: fc.constant('advance'), ms: fc.nat(400), isBackground: fc.constant(true) }),
  fc.constant({ kind: 'advance', ms: 100, isBackground: true }),
  fc.constant({ kind: 'tick' }),
  fc.constant({ kind: 'fill', prefix: 'f', count: 30, valueBytes: 20, ttlMs: 500, jitterMs: 9000, gapMs: 7 }),
  fc.constant({
    kind: 'traffic',
    prefix: 'f',
    keys: 40,
    requests: 30,
    distribution: 'zipf',
    valueBytes: 9,
    gapMs: 11,
  }),
);
const actions = fc.array(action, { minLength: 40, maxLength: 120 });

/** Everything that decides what a node does next, down to its next random number. */
function stateOf({ server: { keyspace, host, cron } }) {
  const layout = (dict, describe) =>
    dict.tables.map((table) => table.buckets.map((_, index) => table.collect(index).map(describe)));
  return JSON.stringify([
    keyspace.databases.map((db) => [
      layout(db.keys, ({ key, value }) => [key, value.encoding, value.length, value.bytes, value.lru]),
      layout(db.expires, ({ key, value }) => [key, value]),
      [db.keys.rehashidx, db.expires.rehashidx, db.expiresCursor, db.averageTtl],
    ]),
    keyspace.eviction.pool.entries,
    [keyspace.memory.bytes, keyspace.stats.hits, keyspace.stats.expiredKeys, keyspace.stats.evictedKeys],
    [host.nowMicros(), cron.nextTickMicros, host.random.fraction()],
  ]);
}

test('neither the probe nor inspection changes anything', () => {
  const viewsSeen = new Set();
  const property = fc.property(fc.nat(), actions, (seed, list) => {
    const watched = new World({ seed });
    const unwatched = new World({ seed, probed: false });
    for (const each of list) {
      const { deliveries, steps } = watched.perform(each);
      expect(deliveries).toEqual(unwatched.perform(each).deliveries);
      for (const frame of steps.flatMap((step) => step.frames)) viewsSeen.add(frame.view);
      for (const view of VIEWS) {
        watched.inspect({ view, subject: { kind: 'keyspace', db: 0 } });
        watched.inspect({ view, subject: { kind: 'value', db: 0, key: 'z' } });
      }
      watched.keys(0, { limit: 10 });
    }
    expect(stateOf(watched)).toBe(stateOf(unwatched));
  });
  fc.assert(property, { seed: 5, numRuns: 25 });
  expect([...viewsSeen].sort()).toEqual([...VIEWS].sort());
});

test('a world is its seed plus its log, and its used memory is the sum of its parts', () => {
  const property = fc.property(fc.nat(), actions, (seed, list) => {
    const world = new World({ seed });
    for (const each of list) world.perform(each);
    expect(stateOf(new World({ seed }, world.log))).toBe(stateOf(world));

    let bytes = 0;
    for (const { keys, expires } of world.server.keyspace.databases) {
      for (const table of [...keys.tables, ...expires.tables]) bytes += table.bytes + 32 * table.used;
      keys.forEach(({ key, value }) => (bytes += sdsBytes(key.length) + value.bytes));
    }
    expect(world.server.keyspace.memory.dataBytes).toBe(bytes);
  });
  fc.assert(property, { seed: 6, numRuns: 40 });
});

test('a visit to any action, in any order, gives the replies, frames and state that it had', () => {
  const property = fc.property(
    fc.nat(),
    actions,
    fc.array(fc.nat(), { minLength: 6 }),
    (seed, list, picks) => {
      api.load('sandbox', { seed, setup: [command('SET', 'before', 1)] });
      const seen = [];
      for (const each of list) {
        const outcome = api.perform('sandbox', each);
        seen[outcome.logIndex] = { outcome, digest: digestOf(datasetOf(worldOf('sandbox'))) };
      }
      for (const index of picks.map((pick) => pick % seen.length)) {
        let visited;
        do visited = api.visit('sandbox', index);
        while (typeof visited === 'number');
        const { outcome, digest } = seen[index];
        expect(digestOf(datasetOf(worldOf('sandbox')))).toBe(digest);
        // Of a run of the clock, only the last piece was kept above.
        if (outcome.logged.request === null) expect(visited.status).toEqual(outcome.status);
        else expect(visited).toEqual(outcome);
      }
      const { world } = placeOf('sandbox');
      expect(stateOf(world)).toBe(stateOf(new World({ seed }, world.log)));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 15 });
});

test('a replay that runs out of time in the middle of a workload goes on from there', () => {
  const source = new World({ seed: 1 });
  const fill = { kind: 'fill', prefix: 'k', count: 500, valueBytes: 1, ttlMs: 90, jitterMs: 900, gapMs: 1 };
  for (const each of [command('SET', 'a', 1), fill, command('DEL', 'k499')]) source.perform(each);
  let now = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 25));
  api.load('sandbox', { seed: 1 });
  const progress = [0];
  while (progress.at(-1) < 3) {
    const next = Math.floor(progress.at(-1));
    progress.push(next + api.replay('sandbox', source.log.slice(next)));
  }
  clock.mockRestore();
  expect(progress.filter((done) => done > 1 && done < 2).length).toBeGreaterThan(1);
  expect(stateOf(worldOf('sandbox'))).toBe(stateOf(source));
});

test('a new base keeps the data, its deadlines, the config, the time and the database', async () => {
  const ask = (...argv) => api.perform('sandbox', command(...argv)).deliveries[0].reply;
  api.load('sandbox', { seed: 1, setup: [command('SELECT', 3), { kind: 'advance', ms: 5e9 }] });
  ask('CONFIG', 'SET', 'hash-max-listpack-entries', 1);
  ask('HSET', 'h', 'a', 1, 'b', 2);
  ask('PEXPIRE', 'h', 5000);
  const before = [ask('DEBUG', 'DIGEST'), ask('PEXPIRETIME', 'h'), ask('TTL', 'h'), 'hashtable'];
  await api.open('sandbox', 2, (await api.snapshot('sandbox')).data);
  const encoding = ask('OBJECT', 'ENCODING', 'h');
  expect([ask('DEBUG', 'DIGEST'), ask('PEXPIRETIME', 'h'), ask('TTL', 'h'), encoding]).toEqual(before);
});

test('an hour of the running clock is one entry in the log', () => {
  const world = new World({ seed: 1 });
  for (let second = 0; second < 3600; second++)
    world.perform({ kind: 'advance', ms: 1000, isBackground: true });
  expect(world.log).toHaveLength(1);
});

test('an exception in the engine costs only the action that caused it', () => {
  const world = new World({ seed: 1 });
  world.perform(command('SET', 'kept', 1));
  vi.spyOn(world.server.keyspace, 'createString')
    .mockImplementationOnce((text) => world.server.keyspace.createInteger(Number(text)))
    .mockImplementationOnce(() => {
      throw new TypeError('a bug');
    });
  expect(() => world.perform(command('MSET', 'kept', 2, 'half', 3))).toThrow('a bug');
  expect(world.perform(command('MGET', 'kept', 'half')).deliveries[0].reply).toEqual(['1', null]);
});

test('frames are capped for each view, and the rest are counted', () => {
  const [step] = new World({ seed: 1 }).perform(command('DEBUG', 'POPULATE', 5000)).steps;
  const shown = step.frames.filter(({ event }) => event.kind === 'add').length;
  expect(shown).toBeLessThan(100);
  expect(step.omitted).toContainEqual({ view: 'dict', kind: 'add', count: 5000 - shown });
});

test('a fill can add its names to collections instead of making keys of them', () => {
  const world = new World({ seed: 1 });
  const addWith = [
    ['RPUSH', 'list'],
    ['SADD', 'set'],
  ];
  world.perform({ kind: 'fill', prefix: 'u', first: 7, count: 2, valueBytes: 0, addWith });
  expect(world.perform(command('LRANGE', 'list', 0, -1)).deliveries[0].reply).toEqual(['u7', 'u8']);
  expect(world.status().keyCount).toBe(2);
});

test('what would not fit is refused at once, and changes nothing', () => {
  const world = new World({ seed: 1 });
  expect(world.perform(command('DEBUG', 'POPULATE', 1e9)).deliveries[0].reply.text).toMatch(
    /^OOM Rehash can hold/,
  );
  expect(() => world.perform({ kind: 'fill', prefix: 'k', count: 1e9, valueBytes: 1 })).toThrow(RangeError);
  expect(() => world.perform({ kind: 'advance', ms: NaN })).toThrow(RangeError);
  expect(world.status().keyCount).toBe(0);
});
