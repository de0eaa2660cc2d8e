import type { Lesson, LessonStep, Move } from '../../format';
import { advance, KEYSPACE_TABLE, percent, replied, TICK } from '../../kit';
import type { Seen } from '../../seen';
import { EVICTION_STAGE as stage, evictions, IMAGE_BYTES, images, roomFor, write } from '../images';

const LRU = 'CONFIG SET maxmemory-policy allkeys-lru';

const victims = (seen: Seen): string[] => seen.events('eviction', 'evict').map(({ victim }) => victim.key);

const FULL_CACHE: NonNullable<LessonStep['setup']> = [LRU, images('img:', 18, 5000), roomFor(0.5)];
const BIG_UPLOAD = [write('video', 8), 'DBSIZE'];

const THOUSAND_KEYS: Move[] = [
  LRU,
  { kind: 'fill', prefix: 'k:', count: 1000, valueBytes: 1000, gapMs: 1000 },
];
/** An empty server, and half of those keys. */
const LIMIT_FOR_HALF = 1_495_700;

function halve(samples: number): Move[] {
  return [`CONFIG SET maxmemory-samples ${samples}`, `CONFIG SET maxmemory ${LIMIT_FOR_HALF}`, TICK];
}

/** The share of the victims that exact LRU would also have taken. */
function agreement(seen: Seen): number {
  const tallies = seen.events('eviction', 'tally');
  const sum = (field: 'agreed' | 'evicted'): number =>
    tallies.reduce((total, tally) => total + tally[field], 0);
  return percent(sum('agreed'), sum('evicted'));
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'stamp',
      stage,
      setup: [LRU, 'SET ana a', advance(20_000), 'SET bo b', advance(10_000), 'SET cy c', advance(10_000)],
      runs: {
        idle: { script: ['OBJECT IDLETIME ana'], shows: replied('(integer) 40') },
        touch: { script: ['GET ana', 'OBJECT IDLETIME ana'], shows: replied('(integer) 0') },
        blur: {
          script: [
            'GET bo',
            advance(300),
            'GET cy',
            advance(2000),
            'OBJECT IDLETIME bo',
            'OBJECT IDLETIME cy',
          ],
          fresh: true,
          shows: replied('(integer) 2', '(integer) 2'),
        },
      },
    },
    {
      id: 'victim',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: FULL_CACHE,
      prediction: {
        script: [write('new:1'), 'DBSIZE'],
        outcome: (seen) => {
          const [{ sample }] = seen.events('eviction', 'sample');
          const idlest = sample.reduce((a, b) => (b.measure > a.measure ? b : a));
          const [victim] = victims(seen);
          if (victim === 'img:0') return 'oldest';
          return sample.length === 5 && victim === idlest.key ? 'sampled' : 'random';
        },
        expected: 'sampled',
        facts: (seen) => ({
          sample: seen
            .events('eviction', 'sample')[0]
            .sample.map(({ key }) => key)
            .join(', '),
          victim: victims(seen)[0],
        }),
      },
    },
    {
      id: 'pool',
      stage,
      setup: [...FULL_CACHE, write('new:1'), 'DBSIZE'],
      liveFacts: (seen) => ({
        pooled: seen.server.keyspace.eviction.pool.entries.length,
        evicted: evictions(seen),
      }),
      runs: {
        more: {
          script: (seen) => [write(`new:${evictions(seen) + 1}`), 'DBSIZE'],
          shows: (seen) => evictions(seen) === 2 && seen.server.keyspace.eviction.pool.entries.length > 4,
        },
      },
    },
    {
      id: 'rescue',
      stage,
      setup: FULL_CACHE,
      runs: { upload: { script: BIG_UPLOAD, shows: (seen) => victims(seen).includes('img:0') } },
      task: {
        goals: {
          rescue: (seen) =>
            evictions(seen) >= 7 &&
            seen.value('img:0')?.length === IMAGE_BYTES &&
            !victims(seen).includes('img:0'),
        },
        solution: ['TOUCH img:0', ...BIG_UPLOAD],
        mistakes: [
          ['EXISTS img:0', ...BIG_UPLOAD],
          ['PERSIST img:1', 'TTL img:0', ...BIG_UPLOAD],
          ['CONFIG SET maxmemory 0', ...BIG_UPLOAD],
        ],
      },
    },
    {
      id: 'samples',
      stage: { ...stage, skipsTo: 'tally' },
      setup: THOUSAND_KEYS,
      facts: (_, rehearse) => ({
        one: agreement(rehearse(halve(1))),
        three: agreement(rehearse(halve(3))),
        ten: agreement(rehearse(halve(10))),
      }),
      prediction: {
        script: halve(5),
        outcome: (seen) => (agreement(seen) > 98 ? 'all' : agreement(seen) > 80 ? 'most' : 'half'),
        expected: 'most',
        facts: (seen) => ({ five: agreement(seen) }),
      },
      runs: {
        one: {
          script: halve(1),
          fresh: true,
          shows: (seen) => evictions(seen) === 500 && Math.abs(agreement(seen) - 50) < 5,
        },
        ten: { script: halve(10), fresh: true, shows: (seen) => agreement(seen) > 92 },
      },
    },
  ],
};
