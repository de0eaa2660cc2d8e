import type { Facts, Lesson } from '../../format';
import {
  adding,
  byReply,
  KEYSPACE_TABLE,
  microsFor,
  numbered,
  replied,
  stageOn,
  TICK,
  valueOf,
} from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const MEBIBYTE = 2 ** 20;
const NEARLY_FULL = 30;
const LINES = 200;
const FAR_OFFSET = 6_000_000;

function stringAt(
  seen: Seen,
  key: string,
): { text: string; encoding: string; length: number; capacity: number } {
  const picture = seen.picture('value', valueOf(key));
  if (picture?.kind !== 'string') return { text: '', encoding: '', length: 0, capacity: 0 };
  return { ...picture, capacity: picture.sds?.capacity ?? 0 };
}

function sizeOfLog(seen: Seen): Facts {
  const { length, capacity } = stringAt(seen, 'log');
  return { length, capacity };
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'object',
      stage: stageOn('name'),
      setup: ['SET name Ana'],
      runs: {
        ask: {
          script: ['TYPE name', 'OBJECT ENCODING name', 'OBJECT REFCOUNT name'],
          shows: replied('string', '"embstr"', '(integer) 1'),
        },
      },
    },
    {
      id: 'shared',
      stage: stageOn('mine'),
      stageBeforeGuess: stageOn('big'),
      setup: ['SET big 10000'],
      prediction: {
        script: ['SET yours 100', 'SET mine 100', 'OBJECT REFCOUNT mine'],
        outcome: byReply({ one: '(integer) 1', two: '(integer) 2', huge: '(integer) 2147483647' }),
        expected: 'huge',
      },
      runs: {
        past: {
          script: ['SET mine 9999', 'OBJECT REFCOUNT mine', 'INCR mine', 'OBJECT REFCOUNT mine'],
          shows: replied('(integer) 2147483647', '(integer) 10000', '(integer) 1'),
        },
      },
    },
    {
      id: 'append',
      stage: stageOn('n'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: ['SET n 12345'],
      prediction: {
        script: ['APPEND n 6'],
        outcome: (seen) => stringAt(seen, 'n').encoding,
        expected: 'raw',
      },
      runs: { back: { script: ['INCR n'], shows: (seen) => stringAt(seen, 'n').encoding === 'int' } },
    },
    {
      id: 'shapes',
      stage: stageOn('s'),
      setup: ['SET s hello'],
      task: guided({
        goals: {
          full: (seen) => stringAt(seen, 's').encoding === 'embstr' && stringAt(seen, 's').length === 44,
          digits: (seen) =>
            stringAt(seen, 's').encoding === 'embstr' && /^\d+$/.test(stringAt(seen, 's').text),
          tiny: (seen) => stringAt(seen, 's').encoding === 'raw' && stringAt(seen, 's').length <= 5,
        },
        misses: {
          full: (seen) => stringAt(seen, 's').length >= NEARLY_FULL,
          digits: (seen) => stringAt(seen, 's').encoding === 'int',
        },
        solution: [`SET s ${'x'.repeat(44)}`, 'SET s 007', 'SETRANGE s 0 1'],
        mistakes: [[`SET s ${'x'.repeat(45)}`, 'SET s 12345']],
      }),
    },
    {
      id: 'spare',
      stage: stageOn('log'),
      setup: [`SET log ${'0123456789'.repeat(5)}`],
      facts: (_, rehearse) => {
        const seen = rehearse(numbered('APPEND log line:', LINES));
        const earlier = seen.events('value', 'rewrite').map(({ before }) => before.sds?.capacity);
        return { growths: new Set([...earlier, stringAt(seen, 'log').capacity]).size - 1 };
      },
      liveFacts: sizeOfLog,
      prediction: {
        script: ['APPEND log !'],
        outcome: (seen) => ['none', 'exact', 'double'][Math.round(stringAt(seen, 'log').capacity / 51)],
        expected: 'double',
      },
      runs: {
        fits: {
          script: ['APPEND log "and some more"'],
          shows: (seen) => stringAt(seen, 'log').capacity === 108,
        },
        many: {
          script: [adding(['APPEND log'], 'line:', LINES), 'STRLEN log'],
          fresh: true,
          shows: replied('(integer) 1540'),
        },
      },
    },
    {
      id: 'megabyte',
      stage: stageOn('log'),
      setup: ['SET log star', 'APPEND log t'],
      prediction: {
        script: [`SETRANGE log ${FAR_OFFSET} !`],
        outcome: (seen) => {
          const spare = stringAt(seen, 'log').capacity - FAR_OFFSET;
          return spare < MEBIBYTE ? 'none' : spare < 2 * MEBIBYTE ? 'one' : 'six';
        },
        expected: 'one',
        facts: (seen) => ({ spare: stringAt(seen, 'log').capacity - stringAt(seen, 'log').length }),
      },
      runs: { replace: { script: ['SET log start'], shows: (seen) => stringAt(seen, 'log').capacity === 5 } },
    },
    {
      id: 'catalogue',
      stage: { view: 'value', subject: valueOf('cart') },
      setup: ['HSET cart tea 2', 'RPUSH queue a b c', 'SADD ids 1 2 3', 'XADD events 1-1 door open', TICK],
      runs: {
        ask: {
          script: ['cart', 'ids', 'events', 'queue'].map((key) => `OBJECT ENCODING ${key}`),
          shows: replied('"listpack"', '"intset"', '"stream"', '"quicklist"'),
        },
      },
    },
    {
      id: 'cost',
      stage: stageOn('fans'),
      setup: [`SADD fans ${numbered('u', 5000).join(' ')}`, TICK],
      facts: (seen, rehearse) => ({
        count: microsFor('SCARD fans', seen, rehearse),
        one: microsFor('SISMEMBER fans u7', seen, rehearse),
        all: microsFor('SMEMBERS fans', seen, rehearse),
      }),
      runs: {
        three: {
          script: ['SMEMBERS fans', 'SISMEMBER fans u7', 'SCARD fans'],
          shows: replied('(integer) 1', '(integer) 5000'),
        },
      },
    },
  ],
};
