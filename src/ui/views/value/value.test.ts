import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, it } from 'vitest';
import { bytesFromText } from '../../../engine/base/bytes';
import type { Frame } from '../../../engine/frames/frame';
import { World } from '../../../engine/world/world';
import type { Language } from '../../i18n';
import type { Size } from '../definition';
import { layOut } from './conversion/layout';
import { BOX_FONT, type Drawing, LABEL_FONT, textWidth } from './diagram/shapes';
import { describeIn } from './skiplist/sentences';
import { layOutComparison } from './ziplist/layout';
import { words as ziplistWords } from './ziplist/words';

const ROOMS = [
  { width: 1000, height: 340 },
  { width: 860, height: 210 },
  { width: 370, height: 260 },
];

/** A line of one word names a key to put a ziplist beside. */
const actionOf = (line: string) =>
  line.includes(' ')
    ? ({ kind: 'command', argv: line.split(' ').map(bytesFromText) } as const)
    : ({ kind: 'ziplist', db: 0, key: line, isShown: true } as const);

function framesOf(lines: string[]) {
  const world = new World({ seed: 1 });
  return lines
    .flatMap((line) => world.perform(actionOf(line)).steps)
    .flatMap((step) => step.frames.filter((frame) => frame.view === 'value'));
}

function drawingsOf({ picture, event }: Frame<'value'>, room: Size, language: Language) {
  if (picture.kind === 'ziplist') return [layOutComparison(picture, room.width, ziplistWords[language])];
  if (picture.kind !== 'conversion') return [layOut(picture, event, room, language)];
  return [picture.before, picture.after].map((side) => layOut(side, null, room, language));
}

function faultsOf({ boxes, labels, lines, width }: Drawing) {
  const faults: string[] = [];
  const texts = labels.map(({ text, x, y, anchor }) => {
    const size = textWidth(text);
    const left = x - (anchor === 'start' ? 0 : anchor === 'end' ? size : size / 2);
    return { text, left, right: left + size, top: y - 5, bottom: y + 5 };
  });
  for (const box of boxes) {
    const size = Math.max(
      textWidth(box.text ?? '', box.fontSize ?? BOX_FONT),
      textWidth(box.detail ?? '', LABEL_FONT),
    );
    if (size > box.width) faults.push(`${box.text} overflows its box`);
    if (box.x + box.width > width + 1) faults.push(`${box.id} is off the stage`);
    const left = box.x + (box.width - size) / 2;
    if (box.text)
      texts.push({
        text: box.text,
        left,
        right: left + size,
        top: box.y + 2,
        bottom: box.y + box.height - 2,
      });
  }
  const strokes = lines.map(({ id, x, y, dx, dy }) => ({
    text: id,
    left: Math.min(x, x + dx),
    right: Math.max(x, x + dx),
    top: Math.min(y, y + dy),
    bottom: Math.max(y, y + dy),
  }));
  texts.forEach((a, index) => {
    if (a.right > width + 1) faults.push(`${a.text} is off the stage`);
    for (const b of [...texts.slice(index + 1), ...strokes]) {
      const meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (meet) faults.push(`${a.text} meets ${b.text}`);
    }
  });
  for (const shapes of [boxes, labels, lines]) {
    if (new Set(shapes.map((shape) => shape.id)).size < shapes.length) faults.push('an id is used twice');
  }
  return faults;
}

const numbered = (count: number, element: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => element(index)).join(' ');
const AS_SKIPLIST = 'CONFIG SET zset-max-listpack-entries 0';

const STORIES = {
  'a short skiplist': [
    AS_SKIPLIST,
    `ZADD z ${numbered(14, (index) => `${index} m${index}`)}`,
    'ZRANK z m9',
    'ZINCRBY z 5.25 m2',
    'ZREVRANGEBYSCORE z (9 -inf',
    'ZREMRANGEBYRANK z 0 -1',
  ],
  'awkward members': [
    AS_SKIPLIST,
    `ZADD z -inf 张三 1e300 ${'long'.repeat(99)} 0.1234567891 😀 5 \u0001`,
    'ZREM z 张三',
  ],
  'a long skiplist': [
    AS_SKIPLIST,
    `ZADD z ${numbered(12_000, (index) => `${index} user:${index}`)}`,
    'ZRANK z user:11000',
    'ZADD z 777.5 new',
    'ZRANGE z 11999 11999',
    'ZREM z user:0',
  ],
  strings: [
    'SET s 7',
    'SET s -9223372036854775808',
    'APPEND s 北京',
    'SETRANGE s 3000000 x',
    `SET s ${'x'.repeat(44)}`,
    'SET s a',
    'SETRANGE s 0 b',
  ],
  listpacks: [
    `HSET h ${numbered(300, (index) => `field:${index} ${index ** 5}`)}`,
    `HSET h field:150 ${'北'.repeat(21)}`,
    'HDEL h field:7',
    `HSET h long ${'x'.repeat(65)}`,
  ],
  'a short quicklist': [
    'CONFIG SET list-max-listpack-size 4',
    `RPUSH l a a 张三 ${'long'.repeat(99)} e f g h i`,
    'LINSERT l BEFORE g x',
    'LSET l 1 y',
    'LPOP l 3',
    'LTRIM l 1 0',
  ],
  'a list of one node': [
    `RPUSH l ${numbered(23, (index) => `post:${index}`)}`,
    'LPUSH l 张三',
    'RPUSH l x',
    'LTRIM l 0 1',
  ],
  'a long quicklist': [
    'CONFIG SET list-compress-depth 2',
    `RPUSH l ${numbered(100_000, (index) => `job:${index}`)}`,
    'LINDEX l 50000',
    'LINSERT l AFTER job:700 x',
    'RPOP l',
  ],
  'a small stream': [
    'XGROUP CREATE s 工人 0 MKSTREAM',
    'CONFIG SET stream-node-max-entries 3',
    ...Array.from({ length: 8 }, (_, index) => `XADD s * temp ${index} ${'long'.repeat(index)} 北京`),
    'XREADGROUP GROUP 工人 ana COUNT 7 STREAMS s >',
    `XAUTOCLAIM s 工人 ${'bo'.repeat(30)} 0 - COUNT 2`,
    'XTRIM s MAXLEN 4',
    'XADD s 18446744073709551615-18446744073709551615 f v',
    'XTRIM s MAXLEN 0',
  ],
  'a long stream': [
    'CONFIG SET stream-node-max-entries 2',
    ...Array.from({ length: 120 }, (_, index) => `XADD s ${1_700_000_000_000 + index * 999} f v`),
    ...['a', 'b', 'c'].flatMap((name) => [
      `XGROUP CREATE s ${name} 0`,
      `XREADGROUP GROUP ${name} ${name} COUNT 99 STREAMS s >`,
    ]),
    'XACK s c 1700000049950-0',
    'XDEL s 1700000049950-0 1700000050949-0',
  ],
  'a ziplist': [
    `RPUSH l ${numbered(14, (index) => String(index).padEnd(250, 'x'))} 张三 -5`,
    'l',
    `LPUSH l ${'y'.repeat(3000)}`,
    'LSET l 15 z',
    'LPOP l 2',
  ],
  intsets: ['SADD i 1 -32768', 'SADD i 70000', 'SADD i -9223372036854775808', 'SREM i 1', 'SADD i text'],
};

describe.each(Object.entries(STORIES))('%s', (_, lines) => {
  it('is laid out with every label whole, apart from the others and clear of lines', () => {
    const frames = framesOf(lines);
    expect(frames.length).toBeGreaterThan(4);
    const faults = frames.flatMap((frame, index) =>
      ROOMS.flatMap((room) =>
        drawingsOf(frame, room, index % 2 === 0 ? 'en' : 'zh')
          .flatMap(faultsOf)
          .map((fault) => `${frame.event.kind} at ${room.width}: ${fault}`),
      ),
    );
    expect([...new Set(faults)]).toEqual([]);
  });
});

it('draws a short list whole, from left to right, with its indexes', () => {
  const frame = framesOf([`RPUSH l ${numbered(13, (index) => `post:${index}`)}`, 'LINDEX l 0']).at(-1)!;
  const [{ boxes }] = drawingsOf(frame, ROOMS[0], 'en');
  const elements = boxes.filter(({ id }) => id.startsWith('element')).sort((a, b) => a.y - b.y || a.x - b.x);
  expect(elements.map(({ detail }) => detail).join(' ')).toBe(numbered(13, String));
  expect(elements[1].y).toBe(elements[0].y);
});

describe('a skiplist', () => {
  it('labels both nodes of every comparison, and accounts for every member', () => {
    for (const frame of framesOf(STORIES['a long skiplist']).slice(-60)) {
      if (frame.event.kind !== 'search' || frame.picture.kind !== 'skiplist') continue;
      const { from, to } = frame.event.path.at(-1)!;
      for (const room of ROOMS) {
        const [{ labels, boxes }] = drawingsOf(frame, room, 'en');
        const ranks = labels
          .filter(({ id }) => id.endsWith(' rank'))
          .map(({ text }) => Number(text.replace(/\D/g, '')));
        expect([0, null, ...ranks]).toEqual(expect.arrayContaining([from, to]));
        const hidden = labels
          .filter(({ id }) => id.endsWith(' gap'))
          .map(({ tip }) => Number(tip!.replace(/\D/g, '')));
        const drawn = boxes.filter(({ id }) => /^node .* L0$/.test(id));
        expect(hidden.reduce((sum, count) => sum + count, drawn.length)).toBe(frame.picture.length);
      }
    }
  });

  it('says when the members break a tie, and gives the rank that ZRANK does', () => {
    const sentences = framesOf([AS_SKIPLIST, 'ZADD z 1 a 1 b 1 c', 'ZRANK z c']).map(({ picture, event }) =>
      picture.kind === 'skiplist'
        ? renderToStaticMarkup(describeIn('en')(picture, event, 'z')).replace(/<.*?>/g, '')
        : '',
    );
    expect(sentences.join('\n')).toContain(
      'a has the same score, so the members’ bytes decide (a &lt; b): go right',
    );
    expect(sentences.at(-1)).toContain('which makes it 2 (zslGetRank)');
  });
});
