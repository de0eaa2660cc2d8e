import { describe, expect, it } from 'vitest';
import { World } from '../world';
import type { NetworkMove } from './move';
import { lostIn, play, worldAfter } from './play';

const REPLICAS: NetworkMove = { kind: 'preset', name: 'replicas' };
const SENTINELS: NetworkMove = { kind: 'preset', name: 'sentinels' };

function rolesIn(world: World): string[] {
  return world.networkPicture().nodes.map(({ role }) => role);
}

function keysOf(world: World, node: number): string[] {
  play(world, { kind: 'show', node });
  return world.keys(0, { limit: Infinity }).map(({ key }) => key);
}

describe('a master with replicas', () => {
  it('is made of the node that was there, with its data', () => {
    const world = worldAfter('SET a 1', REPLICAS, 'SET b 2', 10);
    expect(rolesIn(world)).toEqual(['master', 'replica', 'replica']);
    expect(keysOf(world, 3)).toEqual(['a', 'b']);
  });

  it('gives frames for what reaches the replica that is shown', () => {
    const world = worldAfter(REPLICAS, { kind: 'show', node: 2 }, 'SET a 1');
    const { steps } = world.perform({ kind: 'advance', ms: 1 });
    expect(steps.map(({ cause }) => cause)).toEqual([{ kind: 'cron', isFromNetwork: true }]);
  });

  it('loses what a promoted replica had not received', () => {
    const world = worldAfter(
      'SET a 1',
      REPLICAS,
      'SET b 2',
      10,
      { kind: 'delay', node: 1, ms: 200 },
      'SET c 3',
      10,
    );
    play(world, { kind: 'kill', node: 1 }, 1000);
    expect(lostIn(world)).toEqual([]);
    play(world, { kind: 'attach', client: 1, node: 2 }, 'REPLICAOF NO ONE', 'SET d 4');
    expect([lostIn(world), keysOf(world, 2)]).toEqual([['SET c 3'], ['a', 'b', 'd']]);
  });

  it('names the messages that it exchanges', () => {
    const { messages } = worldAfter(REPLICAS, 'SET a 1', 10).networkPicture();
    const labels = messages.filter(({ topic }) => topic === 'replication').map(({ label }) => label);
    expect(labels).toEqual(
      expect.arrayContaining(['SYN', 'PSYNC', 'FULLRESYNC', 'RDB', 'REPLCONF ACK', 'SET']),
    );
  });
});

describe('Sentinels', () => {
  const splitBrain = (): World =>
    worldAfter(
      SENTINELS,
      { kind: 'start-writer', everyMs: 200, node: 1, routing: 'sentinel' },
      1000,
      { kind: 'partition', nodes: [1], withWriter: true },
      { kind: 'next-event', until: '+switch-master' },
      2000,
    );

  it('lead a console to the new master', () => {
    const world = worldAfter(
      SENTINELS,
      { kind: 'attach', client: 1, node: 1, routing: 'sentinel' },
      'SET a 1',
      10,
    );
    const printed = play(world, { kind: 'kill', node: 1 }, 'GET a', 15_000, 'GET a');
    expect(printed).toEqual([
      expect.stringMatching(/refused$/),
      expect.stringMatching(/Sentinel names 10.0.0.[23]/),
      '"1"',
    ]);
  });

  it('leave the writes of a cut-off master disputed, and lost once it is a replica', () => {
    const world = splitBrain();
    const { disputed, lost } = world.networkPicture().ledger;
    expect([disputed.count > 20, lost.count]).toEqual([true, 0]);
    play(world, { kind: 'attach', client: 1, node: 1, routing: 'direct' }, 'SET old 1');
    play(world, { kind: 'attach', client: 1, node: rolesIn(world).lastIndexOf('master') + 1 }, 'SET new 1');
    const listed = world.networkPicture().ledger.disputed.writes.map(({ argv }) => argv[1]);
    expect([listed.includes('old'), listed.includes('new')]).toEqual([true, false]);
    play(world, { kind: 'heal' }, 30_000, { kind: 'stop-writer' }, 1000);
    const { ledger, writer } = world.networkPicture();
    const kept = keysOf(world, rolesIn(world).indexOf('master') + 1);
    expect([ledger.disputed.count, ledger.lost.count]).toEqual([0, writer!.acknowledged + 2 - kept.length]);
    expect(ledger.lost.writes.filter(({ argv }) => kept.includes(argv[1]))).toEqual([]);
  });

  it('replay to the same picture, however the clock ran and whoever looked', () => {
    const world = splitBrain();
    for (let count = 0; count < 40; count++) {
      world.perform({ kind: 'advance', ms: 77, isBackground: true });
      world.networkPicture();
    }
    const copy = new World({ seed: 1, probed: false }, JSON.parse(JSON.stringify(world.log)) as World['log']);
    expect(copy.networkPicture()).toEqual(world.networkPicture());
  });
});

describe('a cluster', () => {
  const CLUSTER: NetworkMove = { kind: 'preset', name: 'cluster' };

  it('has a console that follows redirects, until it is told not to', () => {
    const world = worldAfter(CLUSTER);
    expect(rolesIn(world)).toEqual(['master', 'master', 'master', 'replica', 'replica', 'replica']);
    expect(play(world, 'SET foo 1')).toEqual([
      '-> Redirected to slot [12182] located at 10.0.0.3:6379',
      'OK',
    ]);
    expect(world.status()).toMatchObject({ keyCount: 1, clients: [{ address: '10.0.0.3:6379' }] });
    play(world, { kind: 'attach', client: 1, node: 1, routing: 'direct' });
    expect(play(world, 'GET foo')).toEqual(['(error) MOVED 12182 10.0.0.3:6379']);
  });

  it('follows ASK to a key that MIGRATE has moved', () => {
    const world = worldAfter(CLUSTER);
    const on = (node: number): NetworkMove => ({ kind: 'attach', client: 1, node });
    const [target, source] = play(world, 'CLUSTER MYID', on(3), 'CLUSTER MYID').map((id) => id.slice(1, -1));
    play(world, on(1), `CLUSTER SETSLOT 12182 IMPORTING ${source}`, on(3), 'SET foo 1');
    play(world, `CLUSTER SETSLOT 12182 MIGRATING ${target}`);
    expect(play(world, 'MIGRATE 10.0.0.1 6379 foo 0 1000', 'GET foo')).toEqual([
      'OK',
      '-> Redirected to slot [12182] located at 10.0.0.1:6379',
      '"1"',
    ]);
  });

  it('spreads a workload over its masters, and takes another replica', () => {
    const world = worldAfter(CLUSTER, { kind: 'add', role: 'replica', beside: 2 });
    world.perform({ kind: 'fill', prefix: 'k', count: 90, valueBytes: 1 });
    play(world, 8000);
    const counts = world.networkPicture().nodes.map(({ keyCount }) => keyCount);
    expect(counts[0] + counts[1] + counts[2]).toBe(90);
    expect(counts.slice(3)).toEqual([...counts.slice(0, 3), counts[1]]);
  });
});
