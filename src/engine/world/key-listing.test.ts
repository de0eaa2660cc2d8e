import { expect, test } from 'vitest';
import { describeKey, type KeySearch, listKeys } from './key-listing';
import { World } from './world';

const EVERY_KEY: KeySearch = { db: 0, pattern: '*', type: null, order: 'bucket', descending: false };

function ask(world: World, line: string) {
  return world.perform({ kind: 'command', argv: line.split(' ') }).deliveries[0].reply;
}

/** Its keyspace is in the middle of a rehash, and one of its keys is dead. */
function mixedWorld() {
  const world = new World({ seed: 1 });
  for (const type of ['string', 'list', 'hash', 'set', 'zset', 'stream'] as const) {
    world.perform({ kind: 'fill', prefix: type, count: 11, type, elements: 130, valueBytes: 30 });
  }
  world.perform({ kind: 'fill', prefix: 'more', count: 66, valueBytes: 1 });
  ask(world, 'PEXPIRE string3 1');
  ask(world, 'EXPIRE list1 100');
  world.perform({ kind: 'advance', ms: 5 });
  return world;
}

function list(world: World, search: Partial<KeySearch>) {
  return world.look((server) => {
    const work = listKeys(server, { ...EVERY_KEY, ...search });
    for (;;) {
      const next = work.next();
      if (next.done) return next.value.map((key) => describeKey(server, 0, key));
    }
  });
}

test('a listing agrees with the commands', () => {
  const world = mixedWorld();
  const rows = list(world, { pattern: '[hlz]*' });
  expect(rows.map(({ key }) => key)).toEqual(ask(world, 'KEYS [hlz]*'));
  for (const { key, facts } of rows) {
    expect(facts).toMatchObject({
      bytes: ask(world, `MEMORY USAGE ${key}`),
      encoding: ask(world, `OBJECT ENCODING ${key}`),
      length: 130,
    });
  }
});

test('a listing is filtered and sorted', () => {
  const world = mixedWorld();
  const names = list(world, { order: 'key' }).map(({ key }) => key);
  expect(names).toHaveLength(132);
  expect(names).toEqual(names.toSorted());
  const sizes = list(world, { order: 'bytes', descending: true }).map(({ facts }) => facts!.bytes);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(list(world, { order: 'ttl' }).slice(0, 2)).toMatchObject([{ key: 'string3' }, { key: 'list1' }]);
  expect(list(world, { type: 'set' })).toHaveLength(11);
});

test('each key is in the bucket that its row names', () => {
  const world = mixedWorld();
  const { tables } = world.server.keyspace.databases[0].keys;
  expect(tables).toHaveLength(2);
  for (const { key, facts } of list(world, {})) {
    let entry = tables[facts!.table].buckets[facts!.bucket];
    while (entry !== null && entry.key !== key) entry = entry.next;
    expect(entry?.key).toBe(key);
  }
});

test('looking changes nothing', () => {
  const [seen, unseen] = [mixedWorld(), mixedWorld()];
  for (const order of ['key', 'ttl', 'bytes', 'usage', 'bucket'] as const) list(seen, { order });
  const state = (world: World) => [
    world.status(),
    world.server.keyspace.databases[0].keys.rehashidx,
    ...['INFO', 'RANDOMKEY'].map((line) => ask(world, line)),
  ];
  expect(state(seen)).toEqual(state(unseen));
});
