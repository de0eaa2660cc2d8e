import { describe, expect, it } from 'vitest';
import { World } from '../world';

/** Runs the lines, and returns the Value view's frames of the last. */
function play(...lines: string[]) {
  const world = new World({ seed: 1 });
  const outcomes = lines.map((line) => world.perform({ kind: 'command', argv: line.split(' ') }));
  return outcomes.at(-1)!.steps.flatMap((step) => step.frames.filter((frame) => frame.view === 'value'));
}

const SKIPLIST = [
  'CONFIG SET zset-max-listpack-entries 0',
  `ZADD z ${Array.from({ length: 20 }, (_, index) => `${index} m${index}`).join(' ')}`,
];

describe('a skiplist', () => {
  it('shows the draw before the insert, and each span that the insert changed', () => {
    const [found, draw, insert] = play(...SKIPLIST, 'ZADD z -1 first').slice(-3);
    expect([found, draw, insert].map(({ event }) => event.kind)).toEqual(['found', 'draw', 'insert']);
    if (draw.picture.kind !== 'skiplist' || insert.picture.kind !== 'skiplist') expect.unreachable();
    expect([draw.picture.length, insert.picture.length]).toEqual([20, 21]);
    const spans = draw.picture.header.map((link) => link.span);
    expect(insert.picture.header.map((link) => link.formerSpan ?? link.span).slice(0, spans.length)).toEqual(
      spans,
    );
    expect(insert.picture.header.some((link) => link.formerSpan !== undefined)).toBe(true);
  });
});

describe('a string', () => {
  // From DEBUG SDSLEN on Redis 7.0.15, after SET and again after APPEND of one byte.
  it.each([
    [45, 45, 92],
    [50, 50, 108],
    [57, 60, 60],
    [130, 130, 314],
    [300, 314, 314],
  ])('of %i bytes has a capacity of %i, then of %i', (length, before, after) => {
    expect(play(`SET s ${'x'.repeat(length)}`, 'APPEND s y')).toMatchObject([
      {
        event: { how: 'edited', before: { sds: { capacity: before } } },
        picture: { sds: { capacity: after } },
      },
    ]);
  });

  it('is shown before and after a change of encoding', () => {
    expect(play('SET s hi', 'APPEND s !').map(({ picture }) => picture)).toMatchObject([
      { encoding: 'embstr', text: 'hi' },
      { encoding: 'raw', text: 'hi!' },
    ]);
  });

  it('is not taken for an edit of the value that it is renamed over', () => {
    expect(play('SET a x', 'SETRANGE b 0 y', 'RENAME b a')).toMatchObject([{ event: { kind: 'create' } }]);
  });

  it('keeps its own key when it is a shared integer', () => {
    expect(play('MSET a 1 b 1')).toMatchObject([
      { subject: { key: 'a' }, event: { kind: 'create' }, picture: { isShared: true } },
      { subject: { key: 'b' }, event: { kind: 'create' } },
    ]);
  });
});

describe('a quicklist', () => {
  const SMALL_NODES = 'CONFIG SET list-max-listpack-size 4';
  const story = (...lines: string[]) =>
    play(...lines).map(({ event, picture }) => {
      if (event.kind !== 'quicklist' || picture.kind !== 'quicklist') expect.unreachable();
      const nodes = picture.nodes.map(({ elements }) => elements.map(({ text }) => text).join(''));
      return `${event.what} ${nodes.join('|')}`;
    });

  it('shows a split, the insert and the merge as each left the nodes', () => {
    expect(story(SMALL_NODES, 'RPUSH l a b c d e', 'LINSERT l AFTER b x')).toEqual([
      'split ab|cd|e',
      'insert ab|xcd|e',
      'merge ab|xcde',
    ]);
  });

  it('shows the first steps of a long command, its new nodes and its result', () => {
    expect(story(SMALL_NODES, 'RPUSH l a b c d e f g h i j').slice(4)).toEqual([
      'push abcd|e',
      'push abcd|efgh|i',
      'more abcd|efgh|ij',
    ]);
  });

  it('keeps the ends and a window of a long list, with the middle compressed', () => {
    const jobs = Array.from({ length: 4000 }, (_, index) => `a-job-with-a-long-name:${index}`).join(' ');
    const [{ event, picture }] = play(
      SMALL_NODES,
      'CONFIG SET list-compress-depth 1',
      `RPUSH l ${jobs}`,
      'LINDEX l 3001',
    );
    if (picture.kind !== 'quicklist') expect.unreachable();
    expect(event).toMatchObject({ what: 'read', skippedNodes: 249, fromHead: false });
    expect(picture.nodes).toHaveLength(19);
    expect(picture.nodes[9]).toMatchObject({ number: 751, start: 3000 });
    const plain = picture.nodes.filter((node) => node.compressedBytes === null);
    expect(plain.map((node) => node.number)).toEqual([1, 1000]);
  });
});

describe('a packed value', () => {
  it('tells which elements changed and how many bytes moved', () => {
    expect(play('HSET h a 1 b 2', 'HSET h a xyz c 3')).toMatchObject([
      {
        event: { added: { names: ['c'] }, updated: { names: ['a'] }, shiftedBytes: 5 },
        picture: {
          header: [25, 0, 0, 0, 6, 0],
          elements: [{ fate: 'updated' }, { fate: 'shifted' }, { fate: 'added' }],
        },
      },
    ]);
  });

  it('names the member that widens an intset', () => {
    expect(play('SADD i 1 32767', 'SADD i 5 -32769')).toMatchObject([
      { event: { kind: 'widen', member: '-32769', to: 4 }, picture: { width: 2 } },
      { event: { kind: 'edit' }, picture: { width: 4 } },
    ]);
  });

  it('is pictured as it was at the moment of its conversion', () => {
    expect(play('SADD i 1', 'SADD i 2 3 x y')).toMatchObject([
      { picture: { before: { kind: 'intset', length: 3 }, after: { encoding: 'hashtable', length: 3 } } },
    ]);
  });
});

it('shows a stored result as it ends up, and not the conversion that built it', () => {
  const frames = play('SADD a x y', 'SADD b y', 'SDIFFSTORE result a b');
  const ofResult = frames.filter(({ subject }) => subject.key === 'result');
  expect(ofResult.map(({ event, picture }) => [event.kind, picture.length])).toEqual([['create', 1]]);
});
