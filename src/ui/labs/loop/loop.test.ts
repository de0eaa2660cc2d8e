import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { loopLab } from '../../../engine/labs/loop/lab';
import { EXAMPLES } from './examples';
import { layOutLanes } from './lanes-layout';
import { partsOf } from './request-parts';
import { piecesOf } from './resp-pieces';
import { sentenceFor } from './sentences';
import { movedTo, openingViewport } from './viewport';

const WIDTH = 600;

describe.each(EXAMPLES.map(({ title, runs }) => [title.en, runs]))('%s', (_, runs) => {
  test('runs to its end, opens on its playhead, and has a sentence for every kind of phase', () => {
    const lab = loopLab.create(1);
    for (const changes of runs) {
      loopLab.check({ kind: 'run', changes });
      lab.apply({ kind: 'run', changes });
      const { shown: run, refusal } = lab.picture();
      expect([refusal, run.summary.cutShort]).toEqual([null, null]);

      const { phases, turns } = run.trace;
      const opening = openingViewport(run);
      for (const { index, stretch } of [opening, movedTo(phases.length - 1, opening, run, true)]) {
        expect(phases[index].end).toBeGreaterThan(stretch.from);
        expect(phases[index].start).toBeLessThan(stretch.to);
        const boxes = layOutLanes({ run, stretch, width: WIDTH, language: 'en' }).flatMap(
          (lane) => lane.boxes,
        );
        expect(boxes.filter(({ x, width }) => !(x >= 0 && x + width <= WIDTH + 1e-6))).toEqual([]);
      }

      for (const phase of new Map(phases.map((each) => [each.kind, each])).values()) {
        const [en, zh] = ['en', 'zh'].map((language) =>
          renderToStaticMarkup(sentenceFor(phase, turns[phase.turn], run.summary.settings, language)),
        );
        expect(en + zh).not.toMatch(/undefined|NaN|\[object/);
        expect(zh).toMatch(/\p{Script=Han}/u);
      }
    }
  }, 30_000);
});

test('a pipeline that is read in pieces is drawn as waiting in between', () => {
  const request = { start: 0, borrowedAt: 0, sentAt: 0, readAt: 10, end: 60, outcome: 'ok' };
  const phases = [
    { start: 10, end: 12 },
    { start: 12, end: 20 },
    { start: 40, end: 50 },
  ];
  expect(partsOf(request, phases, 10).filter(([, from, to]) => to > from)).toEqual([
    ['served', 10, 20],
    ['socket', 20, 40],
    ['served', 40, 50],
  ]);
});

test('a payload is one piece, whatever is in it', () => {
  const pieces = piecesOf('*2\r\n$5\r\na\r\n$1\r\n$-1\r\n:1');
  expect(pieces.map(({ type, bytes }) => [type, bytes])).toEqual([
    ['*', '*2\r\n'],
    ['$', '$5\r\n'],
    ['payload', 'a\r\n$1\r\n'],
    ['$', '$-1\r\n'],
    [':', ':1'],
  ]);
});
