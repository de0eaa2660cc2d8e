import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import type { Frame } from '../../../engine/frames/frame';
import { World } from '../../../engine/world/world';
import { COLUMN_EM, columnsOf, command } from '../kit';
import { cursorRows, nextCall } from '../scan/cursor';
import { scanLabels } from '../scan/labels';
import { latestChips, layOutScan } from '../scan/layout';
import { scanText } from '../scan/text';
import { dictLabels } from './labels';
import { layOutDict, runsOf, windowsOf } from './layout';
import { BUCKET_HEIGHT, type Scene, stackBands } from './scene';
import { dictText } from './text';
import { explainBuckets } from './why';

const LAPTOP = { width: 770, height: 440 };
const ROOMS = [LAPTOP, { width: 610, height: 250 }, { width: 370, height: 280 }];
const KEYSPACE = { kind: 'keyspace', db: 0 } as const;
const EIGHT_KEYS = ['MSET ana 1 bo 2 cy 3 dee 4 eli 5 fay 6 gus 7 hal 8', 'tick'];
const deleteKeys = (from: number, to: number) =>
  `DEL ${Array.from({ length: to - from }, (_, index) => `key:${from + index}`).join(' ')}`;
const SHRUNK_IN_MID_SCAN = ['DEBUG POPULATE 60', 'SCAN 0 COUNT 20', deleteKeys(6, 60), 'tick'];

/** Runs the lines on a real engine, and returns the frames of each. */
function play(lines: string[]): Frame[][] {
  const world = new World({ seed: 1 });
  return lines.map((line) =>
    world.perform(line === 'tick' ? { kind: 'tick' } : command(line)).steps.flatMap((step) => step.frames),
  );
}

const lastFrames = <View extends 'dict' | 'scan'>(view: View, lines: string[]) =>
  play(lines)
    .at(-1)!
    .filter((frame) => frame.view === view) as Frame<View>[];
const dictScene = ({ picture, event }: Frame<'dict'>, room = LAPTOP) =>
  layOutDict(picture, event, windowsOf(picture, room), room, dictLabels.en);
const scanScene = ({ picture, event }: Frame<'scan'>, room = LAPTOP) =>
  layOutScan(picture, event, room, scanLabels.en, dictLabels.en);
const labelsOf = (boxes: { label: string; meaning: string | null }[], meaning: string) =>
  boxes.filter((box) => box.meaning === meaning).map((box) => box.label);
const plain = (node: Parameters<typeof renderToStaticMarkup>[0]) =>
  renderToStaticMarkup(node).replace(/<[^>]+>/g, '');

function faultsOf(scene: Scene): string[] {
  const boxes = [...scene.buckets.map((box) => ({ ...box, height: BUCKET_HEIGHT })), ...scene.entries];
  const faults = scene.entries
    .filter((box) => columnsOf(box.label) * box.fontSize * COLUMN_EM > box.width)
    .map((box) => `${box.label} is wider than its box`);
  boxes.forEach((a, index) => {
    if (!(a.x >= 0 && a.x + a.width <= scene.width && a.y + a.height <= scene.height))
      faults.push(`${a.label} is outside`);
    for (const b of boxes.slice(index + 1)) {
      const meets =
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      if (meets || a.id === b.id) faults.push(`${a.label} meets ${b.label}`);
    }
  });
  return faults;
}

describe('the Hash table view', () => {
  test('shows a move with an arrow to each new bucket, and the bit that chose it', () => {
    const [frame] = lastFrames('dict', [...EIGHT_KEYS, 'SET ivy 9', 'GET ana']);
    const scene = dictScene(frame);
    expect(labelsOf(scene.buckets, 'moving')).toEqual(['4', '4', '12']);
    expect(labelsOf(scene.entries, 'moving')).toEqual(['bo', 'eli', 'ana', 'gus']);
    expect(scene.arrows).toHaveLength(2);
    expect(scene.marker?.label).toBe('rehashidx = 5');
    const { title, rows } = explainBuckets(frame.picture, frame.event, dictLabels.en);
    expect(title).toBe('Why buckets 4 and 12?');
    expect(rows[2]).toEqual({ name: 'gus', bits: ['…0010', '1', '100'], result: '→ 12' });
    expect(plain(dictText.zh.frame(frame))).toBe(
      '查找之前，dictRehash 跳过 2 个空桶，把旧表的 4 号桶迁到新表：gus、ana、eli → 12 号桶；bo → 4 号桶。',
    );
  });

  test('says of a miss in the expires dict that the key has no TTL, as the key may well exist', () => {
    const frame = lastFrames('dict', ['SET kept 1', 'SET otp 1 EX 9', 'TTL kept']).find(
      ({ subject }) => subject.kind === 'expires',
    )!;
    expect(plain(dictText.en.frame(frame))).toMatch(/^kept .*: it has no TTL/);
    expect(plain(dictText.zh.frame(frame))).toContain('所以它没有过期时间');
  });

  test('keeps the identity of buckets and entries when the new table takes over', () => {
    const [before, after] = lastFrames('dict', [...EIGHT_KEYS, 'SET ivy 9', 'tick'])
      .slice(-2)
      .map((frame) => dictScene(frame));
    const ids = (boxes: { id: string }[]) => boxes.map((box) => box.id);
    expect(ids(after.buckets)).toEqual(ids(before.buckets).slice(8));
    expect(ids(after.entries)).toEqual(ids(before.entries));
    expect(after.buckets[0].y).toBe(before.buckets[0].y);
  });

  test('marks just the entries that a lookup compared', () => {
    const [frame] = lastFrames('dict', [...EIGHT_KEYS, 'GET bo']);
    expect(frame.event).toMatchObject({ compared: 3 });
    expect(labelsOf(dictScene(frame).entries, 'examined')).toEqual(['gus', 'ana', 'bo']);
  });

  test('opens a window on each place that a bucket splits into', () => {
    expect(runsOf(1024, [5, 517], 8)).toEqual([
      { start: 4, length: 4 },
      { start: 516, length: 4 },
    ]);
    expect(runsOf(512, [5, 517], 8)).toEqual([{ start: 0, length: 8 }]);
  });

  test('lends the rows of a short chain to a long one', () => {
    expect(stackBands([1, 9], 250, 24).map((band) => band.rows)).toEqual([1, 5]);
    expect(stackBands([9, 9], 250, 24).map((band) => band.rows)).toEqual([3, 3]);
  });
});

describe('the SCAN view', () => {
  test('puts each bucket over the two that it splits into, in visiting order', () => {
    const [frame] = lastFrames('scan', [...EIGHT_KEYS, 'SET ivy 9', 'SCAN 0 COUNT 1']);
    const { buckets } = scanScene(frame);
    expect(buckets.map((box) => box.label).join(' ')).toBe(
      '0 4 2 6 1 5 3 7 0 8 4 12 2 10 6 14 1 9 5 13 3 11 7 15',
    );
    buckets.slice(0, 8).forEach((box, turn) => expect(box.x).toBeCloseTo(buckets[8 + 2 * turn].x));
    expect(labelsOf(buckets, 'examined')).toEqual(['0', '0', '8']);
  });

  test('marks the bits that the carry changed', () => {
    const [, { picture, event }] = lastFrames('scan', [...EIGHT_KEYS, 'SCAN 0 COUNT 1']);
    const [cursor, , next] = cursorRows(picture, event, scanLabels.en);
    expect([cursor.bits, next.bits]).toEqual([
      ['', '10', '0'],
      ['', '01', '0'],
    ]);
  });

  test('shows a partly visited bucket after a shrink, then its duplicates', () => {
    const shrunk = lastFrames('scan', SHRUNK_IN_MID_SCAN).at(-1)!;
    expect(
      scanScene(shrunk)
        .buckets.map((box) => box.done.toFixed(3))
        .slice(1, 4),
    ).toEqual(['1.000', '0.875', '0.000']);
    expect(plain(scanText.en.frame(shrunk))).toContain('cursor 58 points into the middle of bucket 2');

    const [again] = lastFrames('scan', [...SHRUNK_IN_MID_SCAN, 'SCAN 58']);
    expect(
      scanScene(again)
        .entries.filter((box) => box.variant === 'repeated')
        .map((box) => box.label),
    ).toEqual(['key:3', 'key:2']);
    expect(latestChips(again.picture, 150).map((chip) => chip.label)).toEqual(['key:3 ↻', 'key:2 ↻']);
  });

  test('goes on with the command and the options of the latest call', () => {
    const { picture, subject } = lastFrames('scan', ['SADD s a b c d', 'SSCAN s 0 COUNT 1 MATCH z*']).at(-1)!;
    expect(nextCall(picture, subject)).toEqual(command(`SSCAN s ${picture.cursor} MATCH z* COUNT 1`));
    const typed = lastFrames('scan', [...EIGHT_KEYS, 'SCAN 0 TYPE set COUNT 2']).at(-1)!;
    expect(nextCall(typed.picture, KEYSPACE)).toEqual(command('SCAN 2 COUNT 2 TYPE set'));
  });
});

test('in any frame and room, boxes keep apart, the place of the event is drawn, and there is a sentence', () => {
  const key = fc
    .tuple(fc.constantFrom('k', 'key:', '用户:', 'session:0123456789abcdef:'), fc.nat(20))
    .map((parts) => parts.join(''));
  const line = fc.oneof(
    key.map((name) => `SET ${name} 1`),
    key.map((name) => `DEL ${name}`),
    fc.nat(300).map((cursor) => `SCAN ${cursor} COUNT 2`),
    fc.constantFrom('tick', deleteKeys(2, 130)),
  );
  const property = fc.property(
    fc.constantFrom(4, 16, 32, 128, 512),
    fc.array(line, { minLength: 8, maxLength: 12 }),
    (count, lines) => {
      const frames = play([`DEBUG POPULATE ${count}`, ...lines])
        .slice(1)
        .flatMap((own) => [...own.slice(0, 3), ...own.slice(3).slice(-2)]);
      for (const frame of frames) {
        if (frame.view !== 'dict' && frame.view !== 'scan') continue;
        for (const room of ROOMS) {
          const scene = frame.view === 'dict' ? dictScene(frame, room) : scanScene(frame, room);
          expect(faultsOf(scene)).toEqual([]);
          expect(scene.height).toBeLessThanOrEqual(room.height);
          if (frame.event.kind === 'move')
            expect(scene.arrows.length).toBe(new Set(frame.event.moved.map(({ to }) => to)).size);
          if ('entry' in frame.event || frame.event.kind === 'visit')
            expect(scene.buckets.some((box) => box.meaning !== null)).toBe(true);
        }
        for (const language of ['en', 'zh'] as const) {
          const sentence = plain(
            frame.view === 'dict' ? dictText[language].frame(frame) : scanText[language].frame(frame),
          );
          expect(sentence).toMatch(/(dict|scan)[A-Z].*[.。]$/);
          expect(sentence).not.toMatch(/undefined|NaN/);
        }
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
});
