import { describe, expect, test } from 'vitest';
import { Random } from '../../base/random';
import { World } from '../../world/world';
import { loopLab } from './lab';
import { CHOICES } from './settings';

function labAfter(...moves) {
  const lab = loopLab.create(1);
  for (const move of moves) lab.apply(move);
  return lab.picture();
}

const run = (changes) => labAfter({ kind: 'run', changes }).shown;
const send = (text) => ({ kind: 'send', text });
const ofKind = ({ trace }, kind) => trace.phases.filter((phase) => phase.kind === kind);

describe('a slow command', () => {
  test.each([
    ['KEYS a*', 'SCAN 0 MATCH a* COUNT 500'],
    ['DEL big', 'UNLINK big'],
    ['FLUSHALL', 'FLUSHALL ASYNC'],
    ['SAVE', 'BGSAVE'],
  ])('%s holds up every client for as long as it runs, and %s does not', (slow, gentle) => {
    const scene = { keys: 60_000, bigMembers: 40_000, slowlogMicros: 1000 };
    const stalled = run({ ...scene, guestCommands: slow });
    const [{ micros, argv }] = stalled.summary.slowLog;
    expect(argv.join(' ')).toBe(slow);
    const waiters = stalled.trace.requests.filter(({ start, end }) => end - start >= micros);
    expect(new Set(waiters.map(({ client }) => client))).toEqual(new Set([1, 2, 3, 4, 'guest']));

    const { summary } = run({ ...scene, guestCommands: gentle });
    expect(summary.slowLog).toEqual([]);
    expect(summary.latency.worst).toBeLessThan(micros / 4);
  });

  test('UNLINK hands over the time that DEL spends', () => {
    const [del, unlink] = ['DEL big', 'UNLINK big'].map((guestCommands) =>
      run({ bigMembers: 5000, guestCommands }),
    );
    const deletion = ofKind(del, 'execute').find(({ client }) => client === 'guest');
    expect(unlink.summary.elsewhere.free / (deletion.end - deletion.start)).toBeCloseTo(1, 2);
  });
});

test('with appendfsync always, the main thread waits for the disk before it replies', () => {
  const writes = (appendfsync) => run({ request: 'SET key:{n} {value}', appendfsync }).summary;
  expect(writes('always').latency.p50).toBeGreaterThan(1000);
  expect(writes('always').elsewhere).toEqual({});
  expect(writes('everysec').latency.worst).toBeLessThan(1000);
  expect(writes('everysec').elsewhere.fsync).toBeGreaterThanOrEqual(1000);
});

describe('I/O threads', () => {
  // With a pause, no client shares a turn with the guest, and all of them arrive during its stall.
  const afterStall = (clients) =>
    run({
      clients,
      ioThreads: 2,
      pauseMs: 1,
      guestCommands: 'DEBUG SLEEP 0.003',
      guestAtMs: 0,
      durationMs: 10,
    });

  test('wake for twice as many waiting clients as there are threads', () => {
    expect(afterStall(3).summary.elsewhere).toEqual({});
    expect(Object.keys(afterStall(4).summary.elsewhere)).toEqual(['write']);
  });

  test('are parked again by a small batch', () => {
    const { trace, summary } = afterStall(4);
    expect(trace.threadsActive.at(-1)[1]).toBeLessThan(summary.endedAt);
  });
});

describe('limits', () => {
  test('a run with too much work stops early, and says so', () => {
    const { summary } = run({ clients: 100, durationMs: 10_000 });
    expect(summary).toMatchObject({ cutShort: 'too-much-work', failures: {} });
    expect(summary.commandsPerSecond).toBeGreaterThan(200_000);
  });

  test('SHUTDOWN ends the run', () => {
    expect(run({ guestCommands: 'SHUTDOWN NOSAVE' }).summary.cutShort).toBe('server-exited');
  });

  test.each([
    [{ request: '' }, 'no-request'],
    [{ guestCommands: 'GET "a' }, 'unbalanced-quotes'],
    [{ keys: 1e6, valueBytes: 1000 }, 'too-much-data'],
    [{ clients: 200, pipeline: 2000, valueBytes: 1000 }, 'too-much-in-flight'],
    [{ waitsWith: 'select', idleConnections: 1024 }, 'too-many-for-select'],
  ])('%j is refused, and the earlier run stays', (changes, reason) => {
    const { refusal, runs } = labAfter({ kind: 'run', changes: {} }, { kind: 'run', changes });
    expect(refusal.reason).toBe(reason);
    expect(runs).toHaveLength(1);
  });

  test.each([{ clients: 0 }, { clients: 1.5 }, { keys: '5' }, { waitsWith: 'magic' }, { colour: 1 }])(
    '%j is no move',
    (changes) => expect(() => loopLab.check({ kind: 'run', changes })).toThrow(RangeError),
  );
});

test('a replay gives the same picture, also of an earlier run', () => {
  const world = new World({ seed: 7 });
  world.perform(loopLab.action({ kind: 'run', changes: { clients: 9, durationMs: 2 } }));
  const { shown } = world.bench('loop').picture();
  world.perform(loopLab.action({ kind: 'run', changes: { durationMs: 1 } }));
  world.perform(loopLab.action({ kind: 'show', number: 1 }));
  expect(new World(world.options, world.log).bench('loop').picture().shown).toEqual(shown);
});

test('whatever the settings, a thread does one thing at a time and no command runs beside socket I/O', () => {
  const random = new Random(3);
  const pick = (items) => items[random.below(items.length)];
  for (let round = 0; round < 150; round++) {
    const changes = {
      ...Object.fromEntries(
        Object.entries(CHOICES).map(([name, options]) => [name, pick([options[0], pick(options)])]),
      ),
      clients: pick([1, 5, 30]),
      pipeline: pick([1, 1, 7]),
      valueBytes: pick([16, 40_000]),
      keys: 20,
      ioThreads: pick([1, 2, 4]),
      roundTripMs: pick([0.01, 0.3]),
      clientTimeoutMs: pick([0, 0.2, 1]),
      maxclients: pick([3, 10_000]),
      poolSize: 3,
      request: pick([
        'GET key:{n}',
        'SET key:{n} {value}',
        'NOSUCH',
        'QUIT',
        'BLPOP q 0.001',
        'SUBSCRIBE a b',
      ]),
      guestCommands: pick([
        '',
        'CLIENT KILL TYPE normal',
        'MONITOR',
        'BLPOP q 0',
        'BGREWRITEAOF',
        'CLIENT PAUSE 1',
      ]),
      guestAtMs: 0.5,
      durationMs: 2,
    };
    const { summary, trace } = run(changes);
    const label = JSON.stringify(changes);
    const freeAt = new Map();
    let executingUntil = 0;
    const faults = trace.phases.filter(({ thread, kind, start, end }) => {
      const overlaps = start < (freeAt.get(thread) ?? 0) - 1e-6 && thread !== 'fsync';
      const isBesideCommand = typeof thread === 'number' && thread > 0 && start < executingUntil;
      freeAt.set(thread, end);
      if (kind === 'execute') executingUntil = end;
      return end < start || overlaps || isBesideCommand || (kind === 'execute' && thread !== 0);
    });
    expect(faults, label).toEqual([]);
    const accounted = Object.values(summary.mainThread).reduce((sum, micros) => sum + micros, 0);
    expect(accounted / summary.endedAt, label).toBeCloseTo(1, 2);
    const answered = trace.requests.filter(
      ({ outcome }) => outcome === 'ok' && changes.request !== 'SUBSCRIBE a b',
    );
    const tooQuick = answered.filter(({ start, end }) => end - start < changes.roundTripMs * 1000);
    expect(tooQuick, label).toEqual([]);
  }
}, 60_000);

describe('bytes by hand', () => {
  test('a request may come in pieces', () => {
    const { exchanges } = labAfter(send('*2\\r\\n$4\\r\\nECHO\\r\\n'), send('$2\\r\\n\\xff\\x00\\r\\n'));
    expect(exchanges).toMatchObject([
      { commands: [], isIncomplete: true, received: '' },
      { commands: [['ECHO', '\xff\0']], isIncomplete: false, received: '$2\r\n\xff\0\r\n' },
    ]);
  });

  test('a protocol error ends the connection, and the data stays for the next', () => {
    const { exchanges } = labAfter(send('SET a 1\\r\\n*x\\r\\n'), send('GET a\\r\\n'));
    expect(exchanges).toMatchObject([
      { received: '+OK\r\n-ERR Protocol error: invalid multibulk length\r\n', isClosed: true },
      { received: '$1\r\n1\r\n', isClosed: false },
    ]);
  });
});

// Real Redis's milliseconds, recorded by `npm run bench -- loop`.
test.each([
  ['KEYS key:7777*', { keys: 20_000 }, 0.54],
  ['KEYS key:7777*', { keys: 100_000 }, 5.2],
  ['KEYS *', { keys: 100_000 }, 19.3],
  ['DEL big', { bigMembers: 20_000 }, 1.3],
  ['DEL big', { bigMembers: 300_000 }, 65.5],
])('%s with %j is modelled within a factor of two of %d ms', (guestCommands, scene, realMs) => {
  const [{ micros }] = run({ ...scene, guestCommands, slowlogMicros: 100 }).summary.slowLog;
  expect(Math.abs(Math.log2(micros / 1000 / realMs))).toBeLessThan(1);
});
