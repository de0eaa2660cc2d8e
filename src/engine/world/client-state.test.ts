import { describe, expect, test } from 'vitest';
import { World } from './world';

function open() {
  const world = new World({ seed: 1 });
  const run = (line: string, client = 1) => world.perform({ kind: 'command', argv: line.split(' '), client });
  const state = (client = 1) => world.status().clients.find((each) => each.client === client)!;
  return { world, run, state };
}

describe('the state of a console', () => {
  test('follows a transaction and its watched keys', () => {
    const { run, state } = open();
    for (const line of ['WATCH a', 'MULTI', 'INCR a']) run(line);
    expect(state()).toMatchObject({ watched: { first: ['a'] }, isWatchBroken: false });
    expect(state().transaction?.queue.first).toEqual([{ first: ['INCR', 'a'], count: 2 }]);
    run('SET a 1', 2);
    expect(state().isWatchBroken).toBe(true);
    run('EXEC');
    expect(state()).toMatchObject({ transaction: null, isWatchBroken: false });
  });

  test('counts a watched key that has run out of time as changed', () => {
    const { world, run, state } = open();
    for (const line of ['SET a 1 PX 5', 'WATCH a']) run(line);
    world.perform({ kind: 'advance', ms: 10 });
    expect(state().isWatchBroken).toBe(true);
  });

  test('says what a client is blocked on, and for how long', () => {
    const { world, run, state } = open();
    run('BLPOP jobs 5');
    world.perform({ kind: 'advance', ms: 2000 });
    expect(state().blocked).toMatchObject({ command: 'BLPOP', keys: { first: ['jobs'] }, waitedMs: 2000 });
    expect(state().blocked?.remainingMs).toBeCloseTo(3000, 0);
    expect(world.perform({ kind: 'advance', ms: 4000 }).deliveries).toHaveLength(1);
  });

  test('a new connection ends the wait, in a replay too', () => {
    const { world, run, state } = open();
    run('BLPOP jobs 0');
    world.perform({ kind: 'connection', client: 1, change: 'open' });
    run('RPUSH jobs a', 2);
    run('SUBSCRIBE news', 3);
    expect(state().blocked).toBeNull();
    expect(run('LLEN jobs').deliveries[0].reply).toBe(1);
    world.perform({ kind: 'connection', client: 2, change: 'close' });
    expect(world.status().clients.map(({ client }) => client)).toEqual([1, 3]);
    expect(new World({ seed: 1 }, world.log).status()).toEqual(world.status());
  });

  test('stays open when the server hangs up', () => {
    const { run, state } = open();
    run('SELECT 3', 2);
    run('QUIT', 2);
    expect(state(2)).toMatchObject({ isConnected: false, db: 0 });
  });
});
