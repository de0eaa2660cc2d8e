import { isArrayReply, NULL_ARRAY } from '../../../engine/protocol/reply';
import { textAt } from '../../data-types/contents';
import type { Facts, Lesson } from '../../format';
import { advance, byReply, CLIENTS, replied } from '../../kit';
import type { Seen } from '../../seen';

const stage = CLIENTS;
const LAST_ONE = ['SET stock 1', '2> PING'];
const LOOK = ['WATCH stock', 'GET stock'];
const BUY = ['MULTI', 'DECR stock', 'EXEC'];
const RIVAL = '2> DECR stock';
const BUYERS = [1, 2, 3];

const stock = (seen: Seen): Facts => ({ stock: textAt(seen, 'stock') ?? '(nil)' });
const wasRefused = (seen: Seen): boolean => seen.received(1).includes(NULL_ARRAY);
const watches = ({ server }: Seen): number => server.commands.named('watch')?.stats.calls ?? 0;

export const lesson: Lesson = {
  steps: [
    {
      id: 'oversell',
      stage,
      setup: LAST_ONE,
      prediction: {
        script: ['GET stock', '2> GET stock', 'DECR stock', RIVAL],
        outcome: byReply({ zero: '(integer) 0', negative: '(integer) -1' }),
        expected: 'negative',
      },
    },
    {
      id: 'check-and-set',
      stage,
      setup: LAST_ONE,
      liveFacts: stock,
      prediction: {
        script: [...LOOK, RIVAL, ...BUY],
        outcome: (seen) => {
          if (seen.received(2)[0] !== 0) return 'rival';
          return wasRefused(seen) ? 'watcher' : 'neither';
        },
        expected: 'watcher',
      },
      runs: { alone: { script: [...LOOK, ...BUY], fresh: true, shows: replied('1) (integer) 0') } },
    },
    {
      id: 'touched',
      stage,
      setup: LAST_ONE,
      prediction: {
        script: ['WATCH stock', RIVAL, '2> INCR stock', ...BUY],
        outcome: byReply({ runs: '1) (integer) 0', refused: '(nil)' }),
        expected: 'refused',
      },
      runs: {
        own: { script: ['WATCH stock', 'SET stock 1', ...BUY], fresh: true, shows: wasRefused },
        expiry: {
          script: ['EXPIRE stock 1', 'WATCH stock', advance(2000), ...BUY],
          fresh: true,
          shows: wasRefused,
        },
      },
    },
    {
      id: 'retry',
      stage,
      setup: ['SET stock 2', '2> PING'],
      liveFacts: stock,
      runs: { rival: { script: [RIVAL], shows: replied('(integer) 1') } },
      task: {
        goals: {
          refused: (seen) => wasRefused(seen) && textAt(seen, 'stock') === '1',
          bought: (seen) =>
            wasRefused(seen) &&
            watches(seen) >= 2 &&
            seen.latestWrites > 0 &&
            isArrayReply(seen.received(1).at(-1)!) &&
            textAt(seen, 'stock') === '0',
        },
        solution: [...LOOK, RIVAL, ...BUY, ...LOOK, ...BUY],
        mistakes: [
          [RIVAL, ...LOOK, ...BUY],
          [...LOOK, RIVAL, ...BUY, ...BUY],
        ],
      },
    },
    {
      id: 'crowd',
      stage,
      setup: [
        'SET stock 100',
        ...BUYERS.flatMap((buyer) =>
          ['WATCH stock', 'MULTI', 'DECR stock'].map((line) => `${buyer}> ${line}`),
        ),
      ],
      prediction: {
        script: BUYERS.map((buyer) => `${buyer}> EXEC`),
        outcome: (seen) => ['none', 'one', 'two', 'all'][seen.writes],
        expected: 'one',
      },
      runs: {
        lock: {
          script: ['SET lock a NX EX 10', '2> SET lock b NX EX 10'],
          shows: replied('OK', '(nil)'),
        },
      },
    },
  ],
};
