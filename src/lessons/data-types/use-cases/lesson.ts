import type { Lesson } from '../../format';
import { advance, byReply, KEY_LIST, replied } from '../../kit';
import { guided } from '../../near-misses';
import {
  bitsAt,
  byInteger,
  byNames,
  DEADLINES,
  estimateAt,
  hashAt,
  isOtherThan,
  LATEST_VALUE,
  listAt,
  namesReplied,
  scoresAt,
  setAt,
  textAt,
} from '../contents';

const stage = LATEST_VALUE;
const PRODUCT = `SET product:7 '{"name":"mug","price":12}'`;

export const lesson: Lesson = {
  steps: [
    {
      id: 'cache',
      stage: DEADLINES,
      setup: [`${PRODUCT} EX 300`],
      prediction: {
        script: [`SET product:7 '{"name":"mug","price":9}'`, 'TTL product:7'],
        outcome: byInteger({ kept: 300, never: -1 }),
        expected: 'never',
      },
      runs: {
        expire: {
          script: [`SET product:7 '{"name":"mug","price":9}' EX 300`, advance(360_000), 'GET product:7'],
          shows: replied('(nil)'),
        },
      },
    },
    {
      id: 'product-page',
      stage: { ...stage, panel: 'keys' },
      setup: [PRODUCT],
      task: guided({
        goals: {
          views: (seen) => textAt(seen, 'views:7') === '1',
          cart: (seen) =>
            hashAt(seen, 'cart:ana').get('mug') === '2' && hashAt(seen, 'cart:ana').get('pen') === '1',
          likes: (seen) => setAt(seen, 'likes:7').join() === 'ana,bo',
        },
        misses: {
          views: isOtherThan('string', 'views:7'),
          cart: isOtherThan('hash', 'cart:ana'),
          likes: isOtherThan('set', 'likes:7'),
        },
        solution: ['INCR views:7', 'HSET cart:ana mug 2 pen 1', 'SADD likes:7 ana bo'],
        mistakes: [['SADD views:7 ana', 'RPUSH cart:ana mug mug pen', 'RPUSH likes:7 ana bo']],
      }),
    },
    {
      id: 'recent',
      stage,
      stageBeforeGuess: KEY_LIST,
      setup: [PRODUCT],
      prediction: {
        script: ['LPUSH seen mug', 'LPUSH seen pen', 'LPUSH seen mug', 'LRANGE seen 0 -1'],
        outcome: byNames({ moved: 'mug pen', stays: 'pen mug', twice: 'mug pen mug' }),
        expected: 'twice',
      },
      runs: {
        sorted: {
          script: ['ZADD recent 1 mug', 'ZADD recent 2 pen', 'ZADD recent 3 mug', 'ZRANGE recent 0 -1 REV'],
          shows: (seen) => namesReplied(seen) === 'mug pen',
        },
      },
    },
    {
      id: 'checkout',
      stage,
      stageBeforeGuess: KEY_LIST,
      setup: [PRODUCT],
      prediction: {
        script: ['SET lock:order:9 server1 NX EX 30', '2> SET lock:order:9 server2 NX EX 30'],
        outcome: byReply({ takes: 'OK', refused: '(nil)' }),
        expected: 'refused',
      },
      runs: {
        queue: {
          script: ['RPUSH emails order:9', '2> BLPOP emails 5'],
          shows: (seen) => namesReplied(seen) === 'emails order:9',
        },
      },
    },
    {
      id: 'front-page',
      stage: { ...stage, panel: 'keys' },
      setup: [PRODUCT],
      task: guided({
        goals: {
          sales: (seen) => [...scoresAt(seen, 'sales')].join(' ') === 'mug,30 pen,45',
          reviews: (seen) => listAt(seen, 'reviews').sort().join() === 'r1,r2',
          visitors: (seen) => estimateAt(seen, 'visitors') === 2,
          active: (seen) => bitsAt(seen, 'active').join() === '42',
        },
        misses: {
          sales: isOtherThan('zset', 'sales'),
          reviews: isOtherThan('list', 'reviews'),
          visitors: isOtherThan('string', 'visitors'),
          active: isOtherThan('string', 'active'),
        },
        solution: [
          'ZADD sales 30 mug 45 pen',
          'LPUSH reviews r1 r2',
          'PFADD visitors ana bo',
          'SETBIT active 42 1',
        ],
        mistakes: [
          ['HSET sales mug 30 pen 45', 'SADD reviews r1 r2', 'SADD visitors ana bo', 'SADD active 42'],
        ],
      }),
    },
  ],
};
