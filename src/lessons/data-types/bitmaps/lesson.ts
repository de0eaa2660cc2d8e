import type { Lesson } from '../../format';
import { byReply, inOrder, KEYSPACE_TABLE, replied } from '../../kit';
import { guided } from '../../near-misses';
import { bitsAt, byInteger, exists, inside, integersReplied, LATEST_VALUE, textAt } from '../contents';

function withBits(key: string, offsets: number[]): string[] {
  return offsets.map((offset) => `SETBIT ${key} ${offset} 1`);
}

const stage = inside('sign:ana');
const MONTH = withBits('sign:ana', [0, 1, 2, 4, 5, 8, 9, 10, 15, 20]);
const DAYS = [...withBits('mon', [1, 2, 5, 7, 12]), ...withBits('tue', [2, 3, 7, 12, 14])];

export const lesson: Lesson = {
  steps: [
    {
      id: 'sign-in',
      stage: inOrder(stage),
      setup: withBits('sign:ana', [0, 2]),
      runs: {
        again: {
          script: withBits('sign:ana', [30]),
          shows: replied('(integer) 0', '(integer) 4', '(integer) 1'),
        },
        count: { script: ['BITCOUNT sign:ana'], shows: replied('(integer) 3') },
      },
      prediction: {
        script: ['SETBIT sign:ana 30 1', 'STRLEN sign:ana'],
        outcome: byInteger({ two: 2, four: 4, month: 31 }),
        expected: 'four',
      },
    },
    {
      id: 'type',
      stage: inside('letter'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: withBits('letter', [1]),
      prediction: {
        script: [...withBits('letter', [2, 7]), 'GET letter'],
        outcome: byReply({ bits: '"01100001"', letter: '"a"' }),
        expected: 'letter',
      },
      runs: {
        types: {
          script: [
            'PFADD visitors ana',
            'GEOADD places 2.35 48.86 paris',
            'XADD log 1-0 a b',
            ...['letter', 'visitors', 'places', 'log'].map((key) => `TYPE ${key}`),
          ],
          shows: replied('string', 'string', 'zset', 'stream'),
        },
      },
    },
    {
      id: 'week',
      stage,
      setup: MONTH,
      prediction: {
        script: ['BITCOUNT sign:ana 0 6'],
        outcome: byInteger({ week: 5, month: 10 }),
        expected: 'month',
      },
      runs: {
        bits: { script: ['BITCOUNT sign:ana 0 6 BIT'], shows: replied('(integer) 5') },
        missed: { script: ['BITPOS sign:ana 0'], shows: replied('(integer) 3') },
        field: { script: ['BITFIELD sign:ana GET u7 0'], shows: replied(`1) (integer) ${0b1110110}`) },
      },
    },
    {
      id: 'active',
      stage: LATEST_VALUE,
      setup: DAYS,
      runs: {
        days: { script: ['BITCOUNT mon', 'BITCOUNT tue'], shows: replied('(integer) 5', '(integer) 5') },
        both: {
          script: ['BITOP AND both mon tue', 'BITCOUNT both'],
          shows: (seen) =>
            seen.printed(2) === '(integer) 2 | (integer) 3' && bitsAt(seen, 'both').join() === '2,7,12',
        },
      },
    },
    {
      id: 'sparse',
      stage: inside('wed'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: DAYS,
      prediction: {
        script: ['SETBIT wed 100000000 1', 'STRLEN wed'],
        outcome: byInteger({ byte: 1, huge: 12_500_001 }),
        expected: 'huge',
        facts: (seen) => ({ bytes: integersReplied(seen, 1)[0] }),
      },
      runs: {
        set: {
          script: ['SADD wed:set 100000000', 'MEMORY USAGE wed:set'],
          shows: (seen) => integersReplied(seen, 1)[0] < 100,
        },
      },
    },
    {
      id: 'streak',
      stage: LATEST_VALUE,
      setup: [...DAYS, ...MONTH],
      task: guided({
        goals: {
          patch: (seen) => bitsAt(seen, 'sign:ana').slice(0, 7).join() === '0,1,2,3,4,5,8',
          either: (seen) => bitsAt(seen, 'either').join() === '1,2,3,5,7,12,14',
          total: (seen) => textAt(seen, 'total') === '7',
        },
        misses: {
          patch: (seen) => seen.events('value', 'bits').some(({ action }) => action === 'set'),
          either: exists('either'),
          total: exists('total'),
        },
        solution: ['SETBIT sign:ana 3 1', 'BITOP OR either mon tue', 'BITCOUNT either', 'SET total 7'],
        mistakes: [['SETBIT sign:ana 4 1', 'BITOP XOR either mon tue', 'SET total 10']],
      }),
    },
  ],
};
