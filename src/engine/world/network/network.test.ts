import { describe, expect, it } from 'vitest';
import type { Directive } from '../../server/feature';
import type { NetworkMove } from './move';
import { actionOf, lostIn, play, worldAfter } from './play';

const KILL: NetworkMove = { kind: 'kill', node: 1 };
const RESTART: NetworkMove = { kind: 'restart', node: 1 };
const CUT_POWER: NetworkMove = { kind: 'cut-power', node: 1 };

function restartWith(...directives: Directive[]): NetworkMove {
  return { kind: 'restart', node: 1, directives };
}

describe('a world of one node', () => {
  it('keeps its data, clock and consoles when it gains a network', () => {
    const world = worldAfter('SELECT 2', 'SET a 1 PX 5000', 1000, 'MULTI', 'PTTL a', { kind: 'add' });
    expect(play(world, 'EXEC')).toEqual(['1) (integer) 4000']);
    expect(world.status().clients[0]).toMatchObject({ db: 2, address: '10.0.0.1:6379' });
  });

  it('shows nothing and refuses commands while its node is down', () => {
    const world = worldAfter('SET a 1', KILL);
    expect(play(world, 'GET a', 200)).toEqual([
      'Could not connect to Redis at 10.0.0.1:6379: Connection refused',
    ]);
    expect(world.status()).toMatchObject({ keyCount: 0, clients: [{ address: 'not connected' }] });
  });

  it('answers a command to a paused node once it resumes', () => {
    const world = worldAfter({ kind: 'pause', node: 1 });
    expect(play(world, 'INCR n', 1000)).toEqual([]);
    expect(play(world, { kind: 'resume', node: 1 })).toEqual(['(integer) 1']);
  });

  it('tells a blocked console when its node dies', () => {
    expect(play(worldAfter('BLPOP jobs 0'), KILL)).toEqual(['Error: Server closed the connection']);
  });

  it('reports no lost reply to a console that has had its answer', () => {
    expect(play(worldAfter({ kind: 'add' }, 'SET a 1'), KILL)).toEqual([]);
    const paused = worldAfter({ kind: 'add' }, 'SET a 1', { kind: 'pause', node: 1 });
    expect(paused.status().clients[0].isStalled).toBe(false);
  });

  it('still leaps over idle time', () => {
    const world = worldAfter(KILL, RESTART, 'SET a 1 EX 86400', 30 * 86_400_000);
    expect(world.status().keyCount).toBe(0);
  });
});

describe('the ledger', () => {
  it('lists the writes since the last snapshot, once the node is back without them', () => {
    const world = worldAfter('SET a 1', 'SAVE', 'INCR n', 'GET n', 'DEL nothing', 'INCR n', KILL);
    expect(lostIn(world)).toEqual([]);
    play(world, RESTART, 'INCR n', 'INCR n');
    expect(lostIn(world)).toEqual(['INCR n', 'INCR n']);
    expect(world.networkPicture().ledger.acknowledged).toBe(5);
  });

  it('counts a background save from its fork', () => {
    expect(lostIn(worldAfter('SET a 1', 'BGSAVE', 'SET b 2', 1000, KILL, RESTART))).toEqual(['SET b 2']);
  });

  it('lists nothing after a clean shutdown', () => {
    const world = worldAfter('SET a 1', 'SHUTDOWN', RESTART);
    expect([lostIn(world), play(world, 'GET a')]).toEqual([[], ['"1"']]);
  });

  it.each(['always', 'everysec', 'no'])(
    'agrees with the data after power cuts under appendfsync %s',
    (policy) => {
      const world = worldAfter(restartWith(['appendonly', 'yes'], ['appendfsync', policy]));
      const keys = Array.from({ length: 60 }, (_, index) => `k${index}`);
      keys.forEach((key, index) => {
        play(world, `SET ${key} 1`, `SET brief 1 PX 10`, 170);
        if (index % 25 === 5) play(world, 'BGREWRITEAOF');
        if (index % 20 === 19) play(world, CUT_POWER, RESTART);
      });
      const missing = keys.filter((key) => play(world, `EXISTS ${key}`)[0] === '(integer) 0');
      expect(lostIn(world).filter((line) => !line.includes('brief'))).toEqual(
        missing.map((key) => `SET ${key} 1`),
      );
      expect(missing.length > 0).toBe(policy !== 'always');
    },
  );

  it('counts only those writes of the application whose reply arrived', () => {
    const world = worldAfter({ kind: 'start-writer', everyMs: 10, node: 1, routing: 'direct' }, 95);
    play(world, { kind: 'delay', node: 1, ms: 50 }, 70);
    expect(world.status().keyCount).toBe(11);
    play(world, { kind: 'stop-writer' }, KILL, RESTART, 2000);
    const { ledger, writer } = world.networkPicture();
    expect([ledger.lost.count, writer?.acknowledged, writer?.failed]).toEqual([10, 10, 1]);
  });
});

describe('moves', () => {
  it.each<[unknown, string]>([
    [{ kind: 'kill', node: 2 }, 'node must be between 1 and 1'],
    [{ kind: 'partition', nodes: [1, 0] }, 'node must be between 1 and 1'],
    [{ kind: 'delay', node: 1, ms: -1 }, 'delayMs must be between 0 and 60000'],
    [{ kind: 'restart', node: 1, directives: 'save' }, 'not a move'],
    [{ kind: 'explode' }, 'not a move'],
    [null, 'not a move'],
  ])('refuses %j, and changes nothing', (move, message) => {
    const world = worldAfter('SET a 1');
    expect(() => world.perform({ kind: 'network', move: move as NetworkMove })).toThrow(message);
    expect([world.log.length, world.network]).toEqual([1, null]);
  });

  it('refuses a seventeenth node, and a leap that cannot be skipped', () => {
    const world = worldAfter(...Array.from({ length: 15 }, (): NetworkMove => ({ kind: 'add' })));
    expect(() => play(world, { kind: 'add' })).toThrow('nodes must be between 1 and 16');
    expect(() => play(world, 3_600_000)).toThrow('ms must be between 0 and 600000');
  });

  it('shows the node of the console, unless another is pinned', () => {
    const world = worldAfter('SET a 1', { kind: 'add' }, { kind: 'attach', client: 1, node: 2 });
    expect(world.status().keyCount).toBe(0);
    expect(world.perform(actionOf('MSET b 1 c 2')).steps[0].frames.length).toBeGreaterThan(0);
    play(world, { kind: 'show', node: 1 }, 'SET d 1');
    expect(world.keys(0, { limit: 9 }).map(({ key }) => key)).toEqual(['a']);
  });
});
