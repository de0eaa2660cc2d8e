import type { Lesson, Staging } from '../../format';
import { activeExpiry, advance, byReply, EXPIRES, expiringKeys, replied } from '../../kit';
import type { Seen } from '../../seen';

const stage: Staging = { view: 'expiry', subject: EXPIRES, pinned: true };
const DEAD = ['otp:ana', 'otp:bo', 'otp:cy'];
const ALIVE = ['cart:ana', 'cart:bo'];

const lazyDeletions = (seen: Seen): string[] => seen.events('expiry', 'lazy').map(({ key }) => key);
const dataKilobytes = (seen: Seen): number => {
  const { usedBytes, baselineBytes } = seen.picture('eviction', EXPIRES)!;
  return Math.round((usedBytes - baselineBytes) / 1024);
};

export const lesson: Lesson = {
  steps: [
    {
      id: 'deadline',
      stage,
      setup: ['SET cart 3 EX 8', 'SET name ana'],
      runs: {
        set: {
          script: ['SET otp 4821 EX 5'],
          shows: ({ db }) => db.expires.size === 2 && db.keys.size === 3,
        },
        wait: { script: [advance(2000), 'TTL otp'], shows: replied('(integer) 3') },
        others: { script: ['TTL name', 'TTL nobody'], shows: replied('(integer) -1', '(integer) -2') },
      },
    },
    {
      id: 'dead',
      stage,
      setup: [activeExpiry('off'), 'SET otp 4821 EX 2'],
      prediction: {
        script: [advance(3000), 'DBSIZE'],
        outcome: byReply({ gone: '(integer) 0', there: '(integer) 1' }),
        expected: 'there',
      },
    },
    {
      id: 'read',
      stage: { ...stage, playsEveryMove: true },
      setup: [activeExpiry('off'), 'SET otp 4821 EX 2', advance(3000)],
      prediction: {
        script: ['GET otp'],
        outcome: (seen) => {
          if (seen.printed() !== '(nil)') return 'stale';
          return seen.value('otp') ? 'hidden' : 'deleted';
        },
        expected: 'deleted',
      },
      runs: {
        count: { script: ['DBSIZE'], shows: replied('(integer) 0') },
        write: {
          script: ['INCR otp', 'TTL otp'],
          fresh: true,
          shows: replied('(integer) 1', '(integer) -1'),
        },
      },
    },
    {
      id: 'tidy',
      stage,
      setup: [
        activeExpiry('off'),
        ...DEAD.map((key, index) => `SET ${key} 4821 EX ${index + 1}`),
        ...ALIVE.map((key, index) => `SET ${key} 3 EX ${20 + 10 * index}`),
        advance(4000),
      ],
      liveFacts: (seen) => ({ keys: seen.db.keys.size, lazy: lazyDeletions(seen).length }),
      task: {
        goals: {
          tidy: (seen) =>
            seen.writes === 0 &&
            DEAD.every((key) => lazyDeletions(seen).includes(key)) &&
            ALIVE.every((key) => seen.value(key)),
        },
        solution: ['TTL otp:ana', 'EXISTS otp:bo', 'SCAN 0'],
        mistakes: [['KEYS *'], ['FLUSHALL'], [activeExpiry('on'), advance(200)], ['GET otp:ana']],
      },
    },
    {
      id: 'unread',
      stage,
      setup: [activeExpiry('off'), expiringKeys('otp:', 5000, 1000, 4000)],
      liveFacts: (seen) => ({ keys: seen.db.keys.size, kilobytes: dataKilobytes(seen) }),
      runs: {
        wait: { script: [advance(60_000)], shows: ({ db }) => db.keys.size === 5000 },
        sweep: { script: [activeExpiry('on'), advance(300)], shows: ({ db }) => db.keys.size === 0 },
      },
    },
  ],
};
