import { expect, test } from 'vitest';
import { World } from '../../world';

function start(...setUp: string[]) {
  const world = new World({ seed: 1 });
  const framesOf = (line: string) =>
    world
      .perform({ kind: 'command', argv: line.split(' ') })
      .steps.flatMap((step) => step.frames)
      .flatMap(({ event, picture }) =>
        event.kind === 'stream' && 'treeNodeCount' in picture ? [{ event, picture }] : [],
      );
  ['CONFIG SET stream-node-max-entries 2', 'XADD s 1 f a', 'XADD s 2 f b', ...setUp].forEach(framesOf);
  return framesOf;
}

test('a full node is followed by a new one, whose path spells its master ID', () => {
  const [opened, appended] = start()('XADD s 258-1 g c');
  expect(opened.event).toMatchObject({ step: 'open-node', setting: 'stream-node-max-entries', limit: 2 });
  expect(opened.picture.open?.path).toEqual([
    { bytes: [0, 0, 0, 0, 0, 0], children: 1 },
    { bytes: [1], children: 2 },
    { bytes: [2, 0, 0, 0, 0, 0, 0, 0, 1], children: 1 },
  ]);
  expect(appended.picture.position).toBe(3);
  expect(appended.picture.open?.entries).toMatchObject([
    { id: '258-1', differences: ['0', '0'], stored: ['c'], byteLength: 11, isMarked: true },
  ]);
});

test('a trim shows the node that it frees, and then its tombstones', () => {
  const [freed, trimmed] = start('XADD s 3 f c', 'XADD s 4 f d')('XTRIM s MAXLEN 1');
  expect([freed.event.step, freed.picture.open?.masterId]).toEqual(['free-node', '1-0']);
  expect(trimmed.event).toMatchObject({ count: 3, tombstones: 1, stoppedShort: false });
  expect(trimmed.picture.open?.entries.map(({ isDeleted }) => isDeleted)).toEqual([true, false]);
});

test('a pending entry is shown with its owner before and after a claim and an XACK', () => {
  const framesOf = start('XGROUP CREATE s g 0');
  const story = ['XREADGROUP GROUP g ana STREAMS s >', 'XCLAIM s g bo 0 2', 'XACK s g 2']
    .flatMap(framesOf)
    .map(({ event, picture }) => [
      event.step,
      ...picture.groups[0].consumers.flatMap(({ name, pending }) =>
        pending.map(({ id, isMarked }) => `${name} ${id}${isMarked ? '!' : ''}`),
      ),
    ]);
  expect(story).toEqual([
    ['deliver', 'ana 1-0!', 'ana 2-0!'],
    ['examine', 'ana 1-0', 'ana 2-0!'],
    ['claimed', 'ana 1-0', 'bo 2-0!'],
    ['acknowledge', 'ana 1-0', 'bo 2-0!'],
    ['acknowledged', 'ana 1-0'],
  ]);
});
