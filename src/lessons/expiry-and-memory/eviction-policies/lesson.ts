import type { Lesson } from '../../format';
import { KEYSPACE_TABLE, numbered, replied } from '../../kit';
import type { Seen } from '../../seen';
import { EVICTION_STAGE as stage, evictions, images, roomFor, survivors, write } from '../images';

const HOUR_MS = 3_600_000;
const ORDERS = numbered('order:', 6);
const OVER_THE_LIMIT = [images('img:', 12, 5000), roomFor(-0.5)];
const UPLOAD = [write('video', 5), 'SET saved yes'];

const policy = (name: string): string => `CONFIG SET maxmemory-policy ${name}`;
const isRefused = (seen: Seen): boolean => seen.printed().startsWith('(error) OOM');
const fate = (seen: Seen): string => (isRefused(seen) ? 'refused' : evictions(seen) > 0 ? 'evicts' : 'grows');

export const lesson: Lesson = {
  steps: [
    {
      id: 'full',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: OVER_THE_LIMIT,
      prediction: { script: ['SET name ana'], outcome: fate, expected: 'refused' },
      runs: {
        others: {
          script: ['STRLEN img:0', 'EXPIRE img:0 600'],
          shows: replied('(integer) 16000', '(integer) 1'),
        },
        room: { script: ['DEL img:1', 'SET name ana'], shows: replied('(integer) 1', 'OK') },
      },
    },
    {
      id: 'eight',
      stage,
      setup: [images('img:', 8, 5000), images('tmp:', 4, 5000, HOUR_MS), roomFor(0.5)],
      runs: {
        list: {
          script: [policy('best')],
          shows: (seen) => seen.printed().match(/volatile-|allkeys-|noeviction/g)?.length === 8,
        },
        all: {
          script: [policy('allkeys-lru'), write('new'), 'DBSIZE'],
          fresh: true,
          shows: (seen) => survivors(seen, numbered('img:', 8)) === 7,
        },
        volatile: {
          script: [policy('volatile-ttl'), write('new'), 'DBSIZE'],
          fresh: true,
          shows: (seen) => survivors(seen, numbered('tmp:', 4)) === 3,
        },
      },
    },
    {
      id: 'volatile',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: OVER_THE_LIMIT,
      prediction: { script: [policy('volatile-lru'), 'SET name ana'], outcome: fate, expected: 'refused' },
      runs: {
        offer: {
          script: ['EXPIRE img:11 86400', 'SET name ana'],
          shows: (seen) => seen.printed() === 'OK' && seen.value('img:11') === null,
        },
      },
    },
    {
      id: 'choose',
      stage,
      setup: [images('order:', ORDERS.length, 5000), images('page:', 10, 5000, HOUR_MS), roomFor(0.5)],
      liveFacts: (seen) => ({ orders: survivors(seen, ORDERS), evicted: evictions(seen) }),
      runs: { upload: { script: UPLOAD, shows: isRefused } },
      task: {
        goals: {
          fits: (seen) => seen.value('saved') !== null && evictions(seen) > 0,
          safe: (seen) =>
            seen.value('saved') !== null && evictions(seen) > 0 && survivors(seen, ORDERS) === ORDERS.length,
        },
        solution: [policy('volatile-lru'), ...UPLOAD],
        mistakes: [
          [policy('allkeys-lru'), ...UPLOAD],
          ['CONFIG SET maxmemory 0', ...UPLOAD],
        ],
      },
    },
    { id: 'race', stage, setup: [policy('allkeys-lru'), images('img:', 12, 5000), roomFor(0.5)] },
  ],
};
