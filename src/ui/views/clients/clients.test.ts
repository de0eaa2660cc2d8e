import { describe, expect, it } from 'vitest';
import { loadScriptingFromDisk } from '../../../../tools/lua-wasm';
import type { Frame } from '../../../engine/frames/frame';
import type { Action } from '../../../engine/world/action';
import { World } from '../../../engine/world/world';
import { command } from '../kit/world';
import { faultsIn } from '../marks/scene-faults';
import { layOutClients } from './layout';

function actionOf(move: string | Action): Action {
  if (typeof move !== 'string') return move;
  const [, client = '1', line] = /^(?:(\d)> )?(.*)$/.exec(move)!;
  return { ...command(line), client: Number(client) } as Action;
}

function framesOf(...moves: (string | Action)[]) {
  const world = new World({ seed: 1 });
  const frames = moves.flatMap((move) => world.perform(actionOf(move)).steps.flatMap((step) => step.frames));
  return frames.filter((frame): frame is Frame<'clients'> => frame.view === 'clients');
}

const story = (frames: Frame<'clients'>[]) =>
  frames.map(({ event }) => `${event.client} ${event.kind}`).join();

describe('the frames of the clients', () => {
  it('show a queue that changes nothing, and then each result of EXEC', () => {
    const frames = framesOf('SET n 1', 'MULTI', 'INCR n', 'LPUSH n x', 'INCR n', 'EXEC');
    expect(story(frames)).toBe('1 multi,1 queue,1 queue,1 queue,1 run,1 run,1 run');
    expect(frames.map(({ picture }) => picture.keys[0].value!.text).join('')).toBe('1111223');
    const { queue } = frames.at(-1)!.picture.clients[0].transaction!;
    expect(queue.map(({ result }) => result!.reply)).toEqual(['2', 'WRONGTYPE', '3']);
  });

  it('flag every watcher of a written key, whose queue then keeps nothing', () => {
    const frames = framesOf('WATCH k', '3> WATCH k', '2> SET k 1', 'MULTI', 'GET k', 'EXEC');
    expect(story(frames)).toBe('1 watch,3 watch,1 touch,3 touch,1 multi,1 queue,1 abort');
    expect(frames[1].picture.keys[0]).toMatchObject({ key: 'k', value: null, watchers: [1, 3] });
    expect(frames.at(-1)!.picture.clients[0]).toMatchObject({
      isWatchBroken: true,
      transaction: { length: 0 },
    });
  });

  it('serve the client that has waited longest, and time out the other', () => {
    const frames = framesOf('3> BLPOP jobs 5', '2> BLPOP jobs 5', 'RPUSH jobs a', {
      kind: 'advance',
      ms: 6000,
    });
    expect(story(frames)).toBe('3 block,2 block,3 serve,2 timeout');
    expect(frames[1].picture.keys[0].waiters).toEqual([3, 2]);
    expect(frames[2].picture.clients.map(({ received }) => received)).toEqual([[], [], ['["jobs", "a"]']]);
  });

  it('copy a message to each subscriber, and to nobody who has left', () => {
    const frames = framesOf(
      '2> SUBSCRIBE a',
      '3> PSUBSCRIBE *',
      'PUBLISH a 1',
      '2> QUIT',
      '3> QUIT',
      'PUBLISH a 2',
    );
    expect(story(frames)).toBe('2 subscribe,3 subscribe,2 hear,3 hear,1 publish,2 close,3 close,1 publish');
    expect(frames.at(-1)).toMatchObject({ event: { copies: 0 }, picture: { channels: [] } });
  });

  it('show what a script wrote before it failed', async () => {
    await loadScriptingFromDisk();
    const script = "redis.call('INCR', 'n') redis.call('LPOP', 'n') redis.call('DEL', 'n')";
    const frames = framesOf({ kind: 'command', argv: ['EVAL', script, '0'] });
    const { clients, keys } = frames.at(-1)!.picture;
    expect(clients[0].calls.map(({ result }) => result!.reply)).toEqual(['1', 'WRONGTYPE']);
    expect(keys[0].value!.text).toBe('1');
  });

  it('follow EXEC through a queue too long to show', () => {
    const frames = framesOf('MULTI', ...Array<string>(30).fill('INCR n'), 'EXEC');
    const { queue, length } = frames.at(-1)!.picture.clients[0].transaction!;
    expect([length, queue.length, queue.at(-1)!.result!.reply]).toEqual([30, 8, '30']);
  });
});

describe('the clients scene', () => {
  it.each(['k', 'a:very:long:name:'.repeat(30), '用户:会话:'])(
    'has no words that collide, with %#',
    (name) => {
      const names = Array.from({ length: 8 }, (_, index) => name + index).join(' ');
      const frames = framesOf(
        `2> BLPOP ${names} 30`,
        `3> SUBSCRIBE ${names}`,
        `WATCH ${names}`,
        'MULTI',
        `PUBLISH ${name}0 ${name}`,
        `RPUSH ${name}0 ${name}`,
        'EXEC',
        'MULTI',
        'NONSENSE',
        'EXEC',
      );
      for (const { picture, event } of frames) {
        for (const width of [1000, 650, 350]) {
          for (const language of ['en', 'zh'] as const) {
            const scene = layOutClients({ width, height: 260 }, { picture, event, language });
            expect(faultsIn(scene, width)).toEqual([]);
          }
        }
      }
    },
  );
});
