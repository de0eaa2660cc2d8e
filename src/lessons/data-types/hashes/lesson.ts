import type { Lesson } from '../../format';
import { advance, byReply, inOrder, KEYSPACE_TABLE, replied } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';
import {
  byInteger,
  DEADLINES,
  expires,
  hashAt,
  inside,
  integersReplied,
  LATEST_VALUE,
  stringsReplied,
} from '../contents';

const USER = { name: 'Ana', city: 'Lima', age: 30, points: 100 };
const FIELDS = Object.entries(USER);
const AS_HASH = `HSET user:1 ${FIELDS.flat().join(' ')}`;
const AS_KEYS = `MSET ${FIELDS.map(([field, value]) => `user:1:${field} ${value}`).join(' ')}`;
const MINUTE_MS = 60_000;

function asJson(changes: Partial<typeof USER> = {}): string {
  return `SET user:1:json '${JSON.stringify({ ...USER, ...changes })}'`;
}

function sizes(seen: Seen): { json: number; keys: number; hash: number } {
  const [json, ...rest] = integersReplied(seen, FIELDS.length + 2);
  const hash = rest.pop()!;
  return { json, keys: rest.reduce((sum, bytes) => sum + bytes), hash };
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'fields',
      stage: inside('user:1'),
      setup: ['HSET user:1 name Ana'],
      runs: {
        more: {
          script: ['HSET user:1 city Lima age 30', 'HGET user:1 city'],
          shows: replied('(integer) 2', '"Lima"'),
        },
        all: { script: ['HGETALL user:1'], shows: (seen) => stringsReplied(seen).includes('Ana Lee') },
      },
      prediction: {
        script: ['HSET user:1 name "Ana Lee"'],
        outcome: byReply({ ok: 'OK', one: '(integer) 1', zero: '(integer) 0' }),
        expected: 'zero',
      },
    },
    {
      id: 'memory',
      stage: inside('user:1'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [asJson(), AS_KEYS, AS_HASH],
      prediction: {
        script: ['user:1:json', ...FIELDS.map(([field]) => `user:1:${field}`), 'user:1'].map(
          (key) => `MEMORY USAGE ${key}`,
        ),
        outcome: (seen) => Object.entries(sizes(seen)).sort(([, a], [, b]) => a - b)[0][0],
        expected: 'hash',
        facts: sizes,
      },
    },
    {
      id: 'long-value',
      stage: inOrder(inside('user:1')),
      setup: [AS_HASH],
      facts: (_, rehearse) => ({ before: Number(rehearse(['MEMORY USAGE user:1']).replies[0]) }),
      prediction: {
        script: [`HSET user:1 bio ${'x'.repeat(65)}`, 'HDEL user:1 bio', 'MEMORY USAGE user:1'],
        outcome: (seen) => (seen.value('user:1')?.encoding === 'hashtable' ? 'more' : 'same'),
        expected: 'more',
        facts: (seen) => ({ after: integersReplied(seen, 1)[0] }),
      },
      runs: { encoding: { script: ['OBJECT ENCODING user:1'], shows: replied('"hashtable"') } },
    },
    {
      id: 'one-field',
      stage: LATEST_VALUE,
      stageBeforeGuess: inside('user:1:json'),
      setup: [asJson(), AS_HASH],
      prediction: {
        script: [
          'GET user:1:json',
          '2> GET user:1:json',
          asJson({ city: 'Oslo' }),
          `2> ${asJson({ points: 110 })}`,
          'GET user:1:json',
        ],
        outcome: (seen) => (seen.printed().includes('Oslo') ? 'both' : 'points'),
        expected: 'points',
      },
      runs: {
        hash: {
          script: ['HSET user:1 city Oslo', '2> HINCRBY user:1 points 10', 'HMGET user:1 city points'],
          shows: (seen) => stringsReplied(seen).join() === 'Oslo,110',
        },
      },
    },
    {
      id: 'login',
      stage: DEADLINES,
      stageBeforeGuess: inside('session:7f3a'),
      setup: ['HSET session:7f3a user 1 page /home'],
      prediction: {
        script: [
          'EXPIRE session:7f3a 1800',
          advance(10 * MINUTE_MS),
          '2> HSET session:7f3a page /cart',
          '2> TTL session:7f3a',
        ],
        outcome: byInteger({ renewed: 1800, running: 1200, cleared: -1 }),
        expected: 'running',
      },
      runs: {
        gone: { script: [advance(21 * MINUTE_MS), 'HGETALL session:7f3a'], shows: replied('(empty array)') },
      },
    },
    {
      id: 'cart',
      stage: inside('cart:ana'),
      setup: ['HSET cart:ana book 1 pen 2 mug 1'],
      task: guided({
        goals: {
          pens: (seen) => hashAt(seen, 'cart:ana').get('pen') === '5',
          mug: (seen) => hashAt(seen, 'cart:ana').has('book') && !hashAt(seen, 'cart:ana').has('mug'),
          login: (seen) => hashAt(seen, 'session:b2').get('user') === 'bo' && expires(seen, 'session:b2'),
        },
        misses: {
          pens: (seen) => hashAt(seen, 'cart:ana').get('pen') === '3',
          mug: (seen) => hashAt(seen, 'cart:ana').get('mug') === '0',
          login: (seen) => hashAt(seen, 'session:b2').has('user') && !expires(seen, 'session:b2'),
        },
        solution: [
          'HINCRBY cart:ana pen 3',
          'HDEL cart:ana mug',
          'HSET session:b2 user bo',
          'EXPIRE session:b2 1800',
        ],
        mistakes: [['HSET cart:ana pen 3 mug 0', 'HSET session:b2 user bo EX 1800'], ['DEL cart:ana']],
      }),
    },
  ],
};
