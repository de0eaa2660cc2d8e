import type { Lesson } from '../../format';
import {
  byReply,
  bytesOf,
  inOrder,
  KEYSPACE_TABLE,
  numbered,
  replied,
  stageOn,
  TICK,
  valueOf,
} from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const LONG_TEXT = 'x'.repeat(65);
const BUDGET_BYTES = 13_000;
/** An object, and 500 integers of two bytes in an allocation of 1,024. */
const PACKED_IDS_BYTES = 1040;
const HIGHEST_LIMIT = 1024;
/** The keys that must fit into the budget, with their lengths. */
const SHOP = { fans: 1000, stock: 600, reviews: 50 };
const TUNED = ['set-max-intset-entries', 'hash-max-listpack-entries', 'hash-max-listpack-value'] as const;

const addNumbers = (key: string, count: number): string => `SADD ${key} ${numbered('', count).join(' ')}`;
const setFields = (key: string, count: number, value = '1'): string =>
  `HSET ${key} ${numbered('f', count).join(` ${value} `)} ${value}`;
const tune = (...limits: number[]): string[] =>
  limits.map((limit, index) => `CONFIG SET ${TUNED[index]} ${limit}`);

const encodingOf = (seen: Seen, key: string): string | undefined => seen.value(key)?.encoding;
const hasConverted = (seen: Seen, setting: string): boolean =>
  seen.events('value', 'convert').some((event) => event.setting === setting);

function widthOfIds(seen: Seen): number {
  const picture = seen.picture('value', valueOf('ids'));
  return picture?.kind === 'intset' ? picture.width : 0;
}

const shopBytes = (seen: Seen): number => Object.keys(SHOP).reduce((sum, key) => sum + bytesOf(seen, key), 0);
const fitsBudget = (seen: Seen): boolean =>
  shopBytes(seen) <= BUDGET_BYTES &&
  Object.entries(SHOP).every(([key, length]) => (seen.value(key)?.length ?? 0) >= length);

export const lesson: Lesson = {
  steps: [
    {
      id: 'sorted',
      stage: inOrder(stageOn('ids')),
      stageBeforeGuess: KEYSPACE_TABLE,
      prediction: {
        script: ['SADD ids 30 10 20', 'SMEMBERS ids'],
        outcome: byReply({ given: '1) "30"\n2) "10"\n3) "20"', sorted: '1) "10"\n2) "20"\n3) "30"' }),
        expected: 'sorted',
      },
      runs: {
        insert: {
          script: ['SADD ids 15'],
          shows: (seen) => seen.events('value', 'edit').at(-1)?.shiftedBytes === 4,
        },
      },
    },
    {
      id: 'widen',
      stage: stageOn('ids'),
      setup: ['SADD ids 10 20 30 32767'],
      prediction: {
        script: ['SADD ids 32768'],
        outcome: (seen) => (widthOfIds(seen) === 4 ? 'all' : 'table'),
        expected: 'all',
      },
      runs: { remove: { script: ['SREM ids 32768'], shows: (seen) => widthOfIds(seen) === 4 } },
    },
    {
      id: 'guest',
      stage: stageOn('ids'),
      setup: [addNumbers('ids', 500)],
      facts: (seen) => ({ before: bytesOf(seen, 'ids') }),
      prediction: {
        script: ['SADD ids guest'],
        outcome: (seen) => {
          const growth = bytesOf(seen, 'ids') / PACKED_IDS_BYTES;
          return growth > 10 ? 'tenfold' : growth > 1.5 ? 'double' : 'little';
        },
        expected: 'tenfold',
        facts: (seen) => ({ after: bytesOf(seen, 'ids') }),
      },
      runs: {
        undo: { script: ['SREM ids guest', 'OBJECT ENCODING ids'], shows: replied('"hashtable"') },
      },
    },
    {
      id: 'hash',
      stage: stageOn('stock'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [setFields('stock', 512)],
      prediction: {
        script: ['HLEN stock', 'OBJECT ENCODING stock'],
        outcome: byReply({ hashtable: '"hashtable"', int: '"int"', listpack: '"listpack"' }),
        expected: 'listpack',
      },
      runs: {
        over: {
          script: ['HSET stock one-more 1'],
          shows: (seen) => encodingOf(seen, 'stock') === 'hashtable',
        },
      },
    },
    {
      id: 'cross',
      stage: { view: 'value', subject: valueOf('user') },
      setup: ['HSET user name ana', addNumbers('ids', 512), `ZADD board 1 ${numbered('p', 128).join(' 1 ')}`],
      task: guided({
        goals: {
          hash: (seen) => hasConverted(seen, 'hash-max-listpack-value'),
          set: (seen) => hasConverted(seen, 'set-max-intset-entries'),
          zset: (seen) => encodingOf(seen, 'board') === 'skiplist',
        },
        misses: {
          set: (seen) => encodingOf(seen, 'ids') === 'hashtable',
        },
        solution: ['SADD ids 512', 'ZADD board 2 newcomer', `HSET user bio ${LONG_TEXT}`],
        mistakes: [
          ['SADD ids 511', 'ZADD board 2 p0', `HSET user bio ${LONG_TEXT.slice(1)}`],
          ['SADD ids guest'],
        ],
      }),
    },
    {
      id: 'budget',
      stage: { view: 'value', subject: valueOf('stock') },
      setup: [
        addNumbers('fans', SHOP.fans),
        setFields('stock', SHOP.stock),
        setFields('reviews', SHOP.reviews, 'x'.repeat(80)),
        TICK,
      ],
      liveFacts: (seen) => ({
        ...Object.fromEntries(
          Object.keys(SHOP).flatMap((key) => [
            [`${key}Encoding`, encodingOf(seen, key) ?? '-'],
            [`${key}Bytes`, bytesOf(seen, key)],
          ]),
        ),
        total: shopBytes(seen),
      }),
      task: guided({
        goals: {
          fit: fitsBudget,
          modest: (seen) =>
            fitsBudget(seen) && TUNED.every((name) => seen.server.keyspace.settings[name] <= HIGHEST_LIMIT),
        },
        misses: {
          fit: (seen) => seen.server.keyspace.settings['set-max-intset-entries'] >= SHOP.fans,
          modest: fitsBudget,
        },
        solution: [...tune(1024, 1024, 128), 'DEBUG RELOAD'],
        mistakes: [
          tune(1024, 1024, 128),
          [...tune(1024, 1024), 'DEBUG RELOAD'],
          [...tune(100_000, 100_000, 100_000), 'DEBUG RELOAD'],
          ['DEL fans stock'],
        ],
      }),
    },
  ],
};
