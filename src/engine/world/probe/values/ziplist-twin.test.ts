import { expect, it } from 'vitest';
import { World } from '../../world';

const SHOW = { kind: 'ziplist', db: 0, key: 'k', isShown: true } as const;
const QUERY = { view: 'value', subject: { kind: 'value', db: 0, key: 'k' } } as const;

const send = (world: World, line: string) =>
  world
    .perform({ kind: 'command', argv: line.split(' ') })
    .steps.flatMap((step) => step.frames.filter((frame) => frame.view === 'value'));

function compared(line: string) {
  const world = new World({ seed: 1 });
  send(world, line);
  world.perform(SHOW);
  return world;
}

it('plays a cascade entry by entry beside a listpack that changes once, and replays to the same bytes', () => {
  const world = compared(`RPUSH k ${[...'abc'].map((letter) => letter.repeat(250)).join(' ')}`);
  const frames = send(world, `LPUSH k ${'x'.repeat(251)}`);
  const sizes = (side) => frames.map(({ picture }) => picture[side].entries.map(({ size }) => size).join());
  expect(sizes('ziplist')).toEqual([
    '254,253,253,253',
    '254,257,253,253',
    '254,257,257,253',
    '254,257,257,257',
    '254,257,257,257',
  ]);
  expect(new Set(sizes('listpack'))).toEqual(new Set(['255,254,254,254']));
  expect(frames.at(-1)!.event).toMatchObject({ what: 'total', mended: 3, grown: 3 });
  send(world, 'LPOP k');
  expect(new World(world.options, world.log).inspect(QUERY)).toEqual(world.inspect(QUERY));
});

it.each([
  ['HSET k a 1 b 2 c 3', 'HSET k a long b 3 d 4', 'HDEL k c', 'HINCRBY k d 500'],
  ['ZADD k 1 a 2 b 3 c', 'ZINCRBY k 1.5 a', 'ZREMRANGEBYRANK k 0 1'],
  ['RPUSH k a b a c', 'LREM k 0 a', 'LSET k 0 99', 'LMOVE k k LEFT RIGHT', 'LTRIM k 0 0'],
])('follows every edit after %s', (first, ...rest) => {
  const world = compared(first);
  for (const line of rest) {
    const { picture } = send(world, line).at(-1)!;
    const entries = (side) => picture[side].entries.map(({ serial, text }) => [serial, text]);
    expect(entries('ziplist')).toEqual(entries('listpack'));
  }
});

it('gives way when the value is no longer one listpack', () => {
  expect(send(compared('HSET k a 1'), `HSET k b ${'x'.repeat(65)}`)).toMatchObject([
    { picture: { before: { kind: 'listpack' }, after: { encoding: 'hashtable' } } },
  ]);
  expect(send(compared('RPUSH k a'), `RPUSH k ${'x'.repeat(9000)}`)).toMatchObject([
    { picture: { kind: 'quicklist', nodeCount: 2 } },
  ]);
});
