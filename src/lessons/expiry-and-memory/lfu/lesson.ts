import type { Action } from '../../../engine/world/action';
import type { Facts, Lesson, Sample } from '../../format';
import { advance, KEY_LIST, numbered, replied } from '../../kit';
import type { Seen } from '../../seen';
import { EVICTION_STAGE as stage, evictions, IMAGE_BYTES, images, roomFor, survivors } from '../images';

const LFU = 'CONFIG SET maxmemory-policy allkeys-lfu';
const FREQ = 'OBJECT FREQ hot:0';
const HOT_KEYS = numbered('hot:', 6);
const REPORT_ROWS = 40;

function reads(requests: number, keys = 1): Action {
  return {
    kind: 'traffic',
    prefix: 'hot:',
    keys,
    requests,
    distribution: 'uniform',
    valueBytes: IMAGE_BYTES,
    gapMs: 0,
  };
}

const ONE_KEY = [LFU, 'MSET hot:0 a cold b'];
const VISITORS = reads(600, HOT_KEYS.length);
const REPORT = [images('row:', REPORT_ROWS, 1000), 'DBSIZE'];
const LRU_CACHE = [
  'CONFIG SET maxmemory-policy allkeys-lru',
  images('hot:', HOT_KEYS.length, 1000),
  VISITORS,
  roomFor(12),
];

function counter(seen: Seen): number {
  const value = seen.value('hot:0');
  return value === null ? 0 : seen.server.keyspace.usage.frequency(value);
}

const climb = (seen: Seen): Sample => ({
  reads: seen.server.commands.named('get')!.stats.calls,
  counter: counter(seen),
});
const hotKeysLeft = (seen: Seen): Facts => ({ left: survivors(seen, HOT_KEYS), evicted: evictions(seen) });

export const lesson: Lesson = {
  steps: [
    {
      id: 'pollution',
      stage,
      setup: LRU_CACHE,
      prediction: {
        script: REPORT,
        outcome: (seen) => ({ 0: 'none', 6: 'all' })[survivors(seen, HOT_KEYS)] ?? 'some',
        expected: 'none',
      },
    },
    {
      id: 'counter',
      stage: KEY_LIST,
      setup: [LFU, 'SET cold b'],
      runs: {
        born: { script: ['SET hot:0 a', FREQ], shows: replied('(integer) 5') },
        read: { script: ['GET hot:0', FREQ], shows: replied('(integer) 6') },
        idle: {
          script: ['OBJECT IDLETIME hot:0'],
          shows: (seen) => seen.printed().includes('idle time not tracked'),
        },
      },
    },
    {
      id: 'climb',
      stage: KEY_LIST,
      setup: ONE_KEY,
      sample: climb,
      prediction: {
        script: [reads(10), reads(90), reads(900), FREQ],
        outcome: (seen) => (counter(seen) === 255 ? 'full' : counter(seen) > 30 ? 'hundred' : 'twenty'),
        expected: 'twenty',
        facts: (seen) => ({ thousand: counter(seen) }),
      },
      runs: {
        more: {
          script: [reads(9000), reads(30_000), reads(60_000), FREQ],
          shows: (seen) => counter(seen) > 100 && counter(seen) < 255,
        },
      },
    },
    {
      id: 'decay',
      stage: KEY_LIST,
      setup: [...ONE_KEY, reads(1000)],
      facts: (seen) => ({ before: counter(seen) }),
      prediction: {
        script: [advance(5 * 60_000), FREQ],
        outcome: (seen) => {
          const stored = seen.value('hot:0')!.lru & 0xff;
          return { 0: 'same', 5: 'minus' }[stored - counter(seen)] ?? 'halved';
        },
        expected: 'minus',
      },
      runs: {
        overtaken: {
          script: [advance(30 * 60_000), 'SET fresh c', FREQ, 'OBJECT FREQ fresh'],
          shows: replied('(integer) 0', '(integer) 5'),
        },
      },
    },
    {
      id: 'protect',
      stage,
      setup: LRU_CACHE,
      liveFacts: hotKeysLeft,
      runs: {
        visitors: { script: [VISITORS], shows: (seen) => survivors(seen, HOT_KEYS) === HOT_KEYS.length },
        report: { script: REPORT, shows: (seen) => survivors(seen, HOT_KEYS) === 0 },
      },
      task: {
        goals: {
          survive: (seen) =>
            evictions(seen) >= REPORT_ROWS / 2 &&
            survivors(seen, HOT_KEYS) === HOT_KEYS.length &&
            seen.server.keyspace.stats.misses === 0,
        },
        solution: [LFU, VISITORS, ...REPORT],
        mistakes: [
          [VISITORS, ...REPORT, VISITORS],
          [LFU, ...REPORT],
          ['CONFIG SET maxmemory 0', ...REPORT],
        ],
      },
    },
  ],
};
