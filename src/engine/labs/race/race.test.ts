import { describe, expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../../../tools/lua-wasm';
import { Random } from '../../base/random';
import { World } from '../../world/world';
import { raceLab } from './lab';
import { LoneNode } from './redis/lone-node';
import { RedisStates } from './redis/redis-states';
import { SCENARIO_NAMES } from './scenarios';
import { SCRIPTS } from './scripts';
import { parseTurns } from './turn';

await loadScriptingFromDisk();

function labAfter(scenario, ...moves) {
  const lab = raceLab.create(1);
  for (const move of [{ kind: 'open', scenario }, ...moves]) lab.apply(move);
  return lab;
}

function searched(scenario, bounds, ...edits) {
  const lab = labAfter(scenario, ...edits, { kind: 'search', bounds });
  while (lab.picture().search.status === 'running') lab.apply({ kind: 'continue' });
  return lab.picture();
}

const schedule = (text, after) => ({ kind: 'schedule', turns: parseTurns(text), after });
const edit = (source) => ({ kind: 'edit', script: 'release.lua', source });
const endOf = (picture) => picture.moments.at(-1);
const turnsOf = ({ moments }) => moments.slice(1).map(({ happening }) => happening.turn);

/** The scenario, the faults that it takes, the invariant that breaks and the fewest turns that do it. */
const RACES = [
  ['cache-then-db', {}, 'fresh-cache', 4],
  ['db-then-cache', {}, 'fresh-cache', 4],
  ['delete-then-db', {}, 'fresh-cache', 5],
  ['db-then-delete', { crash: 1 }, 'fresh-cache', 2],
  ['db-then-delete-cold', {}, 'fresh-cache', 5],
  ['write-behind', { restart: 1 }, 'write-survives', 2],
  ['double-delete', { pause: 1 }, 'fresh-cache', 10],
  ['replica-lag', {}, 'fresh-cache', 6],
  ['binlog-no-retry', { crash: 1 }, 'fresh-cache', 4],
  ['binlog-no-retry', { partition: 1 }, 'fresh-cache', 5],
  ['binlog-cold', {}, 'fresh-cache', 7],
  ['cache-lease', { crash: 1 }, 'fresh-cache', 6],
  ['read-then-write', {}, 'stock-adds-up', 4],
  ['locked-update', { pause: 1 }, 'stock-adds-up', 9],
  ['queue-two-workers', {}, 'stock-adds-up', 8],
  ['late-write', {}, 'newest-wins', 5],
  ['check-then-set', {}, 'one-holder', 4],
  ['setnx', { crash: 1 }, 'no-deadlock', 2],
  ['setnx-expire', { crash: 1 }, 'no-deadlock', 2],
  ['set-nx-px', { pause: 1 }, 'one-holder', 4],
  ['plain-del', { pause: 1 }, 'own-release', 7],
  ['get-then-del', { pause: 1 }, 'own-release', 9],
  ['long-job', {}, 'one-holder', 3],
  ['watchdog', { pause: 1 }, 'one-holder', 4],
  ['not-reentrant', {}, 'reenters', 2],
  ['failover', { failover: 1 }, 'one-holder', 3],
  ['failover', { partition: 1 }, 'one-holder', 3],
  ['redlock', { restart: 1 }, 'one-holder', 11],
  ['redlock', { pause: 1 }, 'one-holder', 12],
  ['unfenced', { pause: 1 }, 'stock-adds-up', 9],
  ['fenced-write', { pause: 1 }, 'stock-adds-up', 9],
  ['zookeeper', { pause: 1 }, 'one-holder', 6],
];

/** Each with at least the faults that break the version before it. */
const FIXES = [
  ['db-then-delete', { pause: 2 }],
  ['double-delete', {}],
  ['binlog-retry', { pause: 1, crash: 2, partition: 1 }],
  ['replica-binlog', { pause: 1, crash: 1 }],
  ['cache-ttl', { pause: 2, crash: 2 }],
  ['cache-lease', { pause: 2 }],
  ['locked-update', { crash: 1 }],
  ['watch', { pause: 2, crash: 1 }],
  ['version', { pause: 2, crash: 1 }],
  ['queue', { pause: 2, crash: 1 }],
  ['newer-only', {}],
  ['set-nx-px', { crash: 2 }],
  ['lua-release', { pause: 2, crash: 1 }],
  ['watchdog', { crash: 2 }],
  ['reentrant', { crash: 2 }],
  ['failover', {}],
  ['failover-wait', { failover: 1, partition: 1 }],
  ['redlock', { stop: 2 }],
  ['fencing', { pause: 2, crash: 1 }],
  ['zookeeper', { crash: 1, partition: 1 }],
  ['database-lock', { pause: 2, crash: 1, partition: 1 }],
];

describe('the search', { timeout: 60_000 }, () => {
  test('is tried on every scenario', () => {
    expect(new Set([...RACES, ...FIXES].map(([name]) => name))).toEqual(new Set(SCENARIO_NAMES));
  });

  test.each(RACES)('breaks %s with %j, as a learner can', (scenario, bounds, invariant, length) => {
    const found = searched(scenario, bounds);
    expect(found.search).toMatchObject({ status: 'found', length });
    expect(found.moments.map(({ violation }) => violation?.invariant)).toEqual([...Array(length), invariant]);
    const byHand = labAfter(scenario, { kind: 'schedule', turns: turnsOf(found) }).picture();
    expect(byHand.moments).toEqual(found.moments);
  });

  test.each(RACES.filter(([, bounds]) => Object.keys(bounds).length > 0))(
    'needs a fault for %s',
    (scenario) => {
      expect(searched(scenario, {}).search.status).toBe('none');
    },
  );

  test.each(FIXES)('finds nothing in %s with %j', (scenario, bounds) => {
    expect(searched(scenario, bounds).search.status).toBe('none');
  });

  test('goes on in stretches, and can be cancelled', () => {
    const lab = labAfter('redlock', { kind: 'search', bounds: { stop: 3, crash: 2 } });
    const first = lab.picture().search;
    lab.apply({ kind: 'continue' });
    const second = lab.picture().search;
    expect([first.status, second.status]).toEqual(['running', 'running']);
    expect(second.schedules).toBeGreaterThan(first.schedules);
    lab.apply({ kind: 'cancel' });
    lab.apply({ kind: 'continue' });
    expect(lab.picture().search).toEqual({ ...second, status: 'cancelled' });
  });
});

test('remembered answers are those of a node that ran straight through', () => {
  const requests = [
    'SET k 1 NX PX 3000',
    'INCR k',
    'DEL k',
    'WATCH k',
    'MULTI; SET k 2; EXEC',
    'PTTL k',
    'EVAL release.lua 1 k 1',
  ];
  const random = new Random(1);
  const states = new RedisStates(new LoneNode(SCRIPTS));
  const straight = new LoneNode(SCRIPTS);
  for (let run = 0; run < 200; run++) {
    let state = states.empty;
    straight.reset();
    for (let turn = 0; turn < 12; turn++) {
      const text = requests[random.below(requests.length + 1)];
      const event = text
        ? { kind: 'request', client: 'AB'[random.below(2)], text }
        : { kind: 'pass', ms: 2000 };
      const outcome = states.after(state, event);
      expect(outcome.reply).toEqual(straight.apply(event));
      state = outcome.state;
    }
  }
});

describe('scheduling by hand', () => {
  test('runs a watchdog while time passes, unless its process is paused', () => {
    const lockAfter = (text) => endOf(labAfter('watchdog', schedule(text)).picture()).nodes[0].keys;
    expect(lockAfter('A pass pass pass pass')).toEqual([{ key: 'lock', text: 'A', ttlMs: 20_000 }]);
    expect(lockAfter('A pause:A pass')).toEqual([]);
  });

  test('can go back and choose otherwise', () => {
    const lab = labAfter('read-then-write', schedule('A B A B'), schedule('A B B', 1));
    expect(lab.picture().moments).toEqual(labAfter('read-then-write', schedule('A A B B')).picture().moments);
    expect(endOf(lab.picture()).nodes[0].keys[0].text).toBe('8');
  });

  test('gives the replica a lock only once it is delivered', () => {
    const replicaAfter = (text) => endOf(labAfter('failover', schedule(text)).picture()).nodes[1].keys;
    expect(replicaAfter('A failover')).toEqual([]);
    expect(replicaAfter('A replicate failover')).toEqual([{ key: 'lock', text: 'A', ttlMs: 10_000 }]);
  });
});

describe('an edited script', () => {
  test('keeps its original, unless it is a draft', () => {
    const scriptAfter = (...moves) => labAfter('lua-release', ...moves).picture().scripts[0];
    expect(scriptAfter(edit('return 1')).original).toBe(SCRIPTS['release.lua']);
    expect(scriptAfter({ ...edit('return 1'), isDraft: true }, edit('return 2'))).toMatchObject({
      source: 'return 2',
      original: 'return 1',
    });
  });

  test('that does not compile shows its error at once', () => {
    expect(labAfter('lua-release', edit('if then')).picture().scripts[0].error).toMatch(
      /user_script:1: unexpected symbol/,
    );
  });

  test.each([
    ["return redis.call('DEL', KEYS[1])", 'own-release'],
    ['return 0', 'released'],
    ["return redis.call('NOSUCH')", 'no-error'],
    ["redis.call('SETRANGE', 'big', 100000, 'x')", 'no-error'],
    ["for i = 1, 100 do redis.call('SET', i, i) end", 'no-error'],
  ])('%s is found out', (source, invariant) => {
    expect(endOf(searched('lua-release', { pause: 1 }, edit(source))).violation.invariant).toBe(invariant);
  });
});

test.each([
  [{ kind: 'open', scenario: 'constructor' }, /no such move/],
  [{ kind: 'search', bounds: { pause: 99 } }, /pause must be between 0 and 3/],
  [edit('-'.repeat(5000)), /characters must be between/],
  [schedule('A A A'), /cannot be taken/],
  [schedule('Z'), /cannot be taken/],
  [schedule('failover'), /cannot be taken/],
  [schedule('A', 7), /turns must be between/],
])('a bad move is refused, and loses nothing: %#', (move, message) => {
  const world = new World({ seed: 1 });
  world.perform(raceLab.action(schedule('B')));
  expect(() => world.perform(raceLab.action(move))).toThrow(message);
  expect(world.log).toHaveLength(1);
});
