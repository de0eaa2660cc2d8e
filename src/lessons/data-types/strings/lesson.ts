import type { Lesson } from '../../format';
import { byReply, CLIENTS, KEYSPACE_TABLE, replied } from '../../kit';
import { guided } from '../../near-misses';
import { exists, expires, LATEST_VALUE, textAt } from '../contents';

const stage = LATEST_VALUE;

const bothAddOne = byReply({ both: '"102"', one: '"101"' });

export const lesson: Lesson = {
  steps: [
    {
      id: 'bytes',
      stage,
      setup: ['SET name ana'],
      runs: { first: { script: ['SET name "Ana Lee"', 'GET name'], shows: replied('OK', '"Ana Lee"') } },
      prediction: {
        script: ['SET hello 你好', 'STRLEN hello'],
        outcome: byReply({ two: '(integer) 2', four: '(integer) 4', six: '(integer) 6' }),
        expected: 'six',
      },
    },
    {
      id: 'binary',
      stage,
      setup: ['SET hello 你好'],
      runs: {
        zero: {
          script: [String.raw`SET file "GIF\x00\xff"`, 'STRLEN file'],
          shows: replied('(integer) 5'),
        },
        cut: {
          script: ['GETRANGE hello 0 3'],
          shows: replied(String.raw`"\xe4\xbd\xa0\xe5"`),
        },
        limit: {
          script: ['SETRANGE file 536870912 x'],
          shows: (seen) => seen.printed().includes('exceeds maximum allowed size'),
        },
      },
    },
    {
      id: 'encodings',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: ['SET hello 你好'],
      prediction: {
        script: ['SET n 123', 'OBJECT ENCODING n'],
        outcome: byReply({ int: '"int"', embstr: '"embstr"', raw: '"raw"' }),
        expected: 'int',
      },
      runs: {
        zeros: { script: ['SET agent 007', 'OBJECT ENCODING agent'], shows: replied('"embstr"') },
        boundary: {
          script: [
            `SET a ${'x'.repeat(44)}`,
            `SET b ${'x'.repeat(45)}`,
            'OBJECT ENCODING a',
            'OBJECT ENCODING b',
          ],
          shows: replied('"embstr"', '"raw"'),
        },
      },
    },
    {
      id: 'lost-update',
      stage: CLIENTS,
      setup: ['SET views 100'],
      prediction: {
        script: ['GET views', '2> GET views', 'SET views 101', '2> SET views 101', 'GET views'],
        outcome: bothAddOne,
        expected: 'one',
      },
      runs: {
        incr: {
          script: ['INCR views', '2> INCR views'],
          fresh: true,
          shows: replied('(integer) 101', '(integer) 102'),
        },
      },
    },
    {
      id: 'floats',
      stage,
      setup: ['SET price 1.5'],
      prediction: {
        script: ['INCR price'],
        outcome: byReply({
          float: '"2.5"',
          rounded: '(integer) 2',
          error: '(error) ERR value is not an integer or out of range',
        }),
        expected: 'error',
      },
      runs: {
        float: {
          script: ['INCRBYFLOAT price 1.5', 'OBJECT ENCODING price'],
          shows: replied('"3"', '"embstr"'),
        },
        overflow: {
          script: ['SET big 9223372036854775807', 'INCR big'],
          shows: replied('(error) ERR increment or decrement would overflow'),
        },
      },
    },
    {
      id: 'shop',
      stage,
      setup: ['SET stock 20', 'SET tries:ana 2 EX 600'],
      task: guided({
        goals: {
          stock: (seen) => textAt(seen, 'stock') === '17',
          tries: (seen) => textAt(seen, 'tries:ana') === '3' && expires(seen, 'tries:ana'),
          raw: (seen) => seen.value('note')?.encoding === 'raw' && seen.value('note')!.length < 10,
        },
        misses: {
          stock: (seen) => textAt(seen, 'stock') !== '20',
          tries: (seen) => textAt(seen, 'tries:ana') !== null && !expires(seen, 'tries:ana'),
          raw: exists('note'),
        },
        solution: ['DECRBY stock 3', 'INCR tries:ana', 'SET note hi', 'APPEND note !'],
        mistakes: [['DECR stock', 'SET tries:ana 3', 'SET note hi'], [`SET note ${'x'.repeat(45)}`]],
      }),
    },
  ],
};
