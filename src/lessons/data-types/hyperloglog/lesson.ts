import { SetValue } from '../../../engine/values/set';
import type { Lesson, Move, Sample } from '../../format';
import { adding, KEYSPACE_TABLE, replied } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';
import { byInteger, estimateAt, exists, inside, integersReplied, LATEST_VALUE, textAt } from '../contents';

const stage = inside('uv');
/** Counting makes the stage draw it as registers, not as a string. */
const EMPTY = ['PFADD uv', 'PFCOUNT uv'];
const MEASURE = ['STRLEN uv', 'PFCOUNT uv'];
const FIVE = 'PFADD uv ana bo cy dee eli';
const DENSE_BYTES = 12_304;
/** How many visitors have come at each point of the charts. */
const MILESTONES = [
  ...[10, 100, 1000].flatMap((power) => [1, 1.5, 2, 3, 5, 7].map((factor) => factor * power)),
  ...[10, 15, 20, 30, 40, 50, 60, 80, 100].map((thousands) => thousands * 1000),
];
const TWO_DAYS = [adding(['PFADD mon'], 'user:', 1000, 1), adding(['PFADD tue'], 'user:', 1000, 601)];
/** What Redis estimates for those days. The prediction's outcome holds it to them. */
const COUNTS = { mon: 1007, tue: 999, both: 1610 };

function visitors(first: number, last: number, commands = ['PFADD uv']): Move {
  return adding(commands, 'user:', last - first + 1, first);
}

function measure(seen: Seen): Sample | null {
  const exact = seen.value('exact');
  const estimate = estimateAt(seen, 'uv');
  if (!(exact instanceof SetValue) || estimate === null) return null;
  return {
    visitors: exact.length,
    setBytes: exact.bytes,
    sketchBytes: seen.value('uv')!.bytes,
    error: (estimate / exact.length - 1) * 100,
  };
}

const lengthReplied = (seen: Seen): number => integersReplied(seen, MEASURE.length)[0];

function isNear(count: number | null, truth: number, share = 0.02): boolean {
  return count !== null && Math.abs(count - truth) <= truth * share;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'count',
      stage,
      setup: EMPTY,
      runs: {
        first: { script: ['PFADD uv ana'], shows: replied('(integer) 1') },
        more: { script: ['PFADD uv bo ana cy ana', 'PFCOUNT uv'], shows: replied('(integer) 3') },
      },
    },
    {
      id: 'size',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [FIVE],
      prediction: {
        script: MEASURE,
        outcome: (seen) => (lengthReplied(seen) === 33 ? 'small' : 'fixed'),
        expected: 'small',
      },
      runs: {
        thousand: {
          script: [visitors(1, 1000), ...MEASURE],
          shows: (seen) => isNear(lengthReplied(seen), 2000, 0.1),
        },
        dense: {
          script: [visitors(1001, 2000), ...MEASURE],
          shows: (seen) => lengthReplied(seen) === DENSE_BYTES,
        },
      },
    },
    {
      id: 'race',
      stage,
      setup: EMPTY,
      sample: measure,
      prediction: {
        script: [
          ...MILESTONES.map((last, index) =>
            visitors((MILESTONES[index - 1] ?? 0) + 1, last, ['SADD exact', 'PFADD uv']),
          ),
          'SCARD exact',
          'PFCOUNT uv',
        ],
        outcome: (seen) => {
          const [truth, estimate] = integersReplied(seen, 2);
          return estimate === truth ? 'exact' : isNear(estimate, truth, 0.01) ? 'close' : 'far';
        },
        expected: 'close',
        facts: (seen) => {
          const { setBytes, sketchBytes } = measure(seen)!;
          return { estimate: integersReplied(seen, 1)[0], ratio: Math.round(setBytes / sketchBytes) };
        },
      },
    },
    {
      id: 'newcomer',
      stage,
      setup: EMPTY,
      prediction: {
        script: [visitors(1, 20_000), 'PFADD uv zoe'],
        outcome: byInteger({ one: 1, zero: 0 }),
        expected: 'zero',
      },
      runs: {
        lucky: {
          script: ['PFADD uv max'],
          shows: (seen) => seen.events('value', 'observe').at(-1)?.former === 0,
        },
      },
    },
    {
      id: 'merge',
      stage: LATEST_VALUE,
      setup: TWO_DAYS,
      prediction: {
        script: ['PFCOUNT mon tue'],
        outcome: (seen) => {
          const counts = [
            estimateAt(seen, 'mon'),
            estimateAt(seen, 'tue'),
            ...integersReplied(seen, 1),
          ].join();
          return counts === Object.values(COUNTS).join() ? 'union' : counts;
        },
        expected: 'union',
        facts: (seen) => ({ union: integersReplied(seen, 1)[0] }),
      },
      task: guided({
        goals: {
          week: (seen) => isNear(estimateAt(seen, 'week'), 1600),
          returning: (seen) => isNear(Number(textAt(seen, 'returning')), 400, 0.1),
        },
        misses: {
          week: exists('week'),
          returning: exists('returning'),
        },
        solution: [
          'PFMERGE week mon tue',
          'PFCOUNT mon',
          'PFCOUNT tue',
          'PFCOUNT week',
          `SET returning ${COUNTS.mon + COUNTS.tue - COUNTS.both}`,
        ],
        mistakes: [['PFADD week mon tue', 'SET returning 1600']],
      }),
    },
  ],
};
