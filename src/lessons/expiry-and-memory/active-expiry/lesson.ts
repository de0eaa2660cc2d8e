import type { Facts, Lesson, Move, Staging } from '../../format';
import { activeExpiry, advance, EXPIRES, expiringKeys, KEYSPACE_TABLE, TICK } from '../../kit';
import type { Seen } from '../../seen';

const stage: Staging = { view: 'expiry', subject: EXPIRES, pinned: true };
const CROWD = 50_000;

/** Dead keys among live ones, which no sweep has looked at yet. */
function backlog(dead: number, alive: number): Move[] {
  return [
    activeExpiry('off'),
    expiringKeys('old:', dead, 1000, 3000),
    expiringKeys('live:', alive, 60_000, 60_000),
    advance(20_000),
    activeExpiry('on'),
  ];
}

/** The whole crowd is dead, and no sweep has met it yet. */
const MASS_EXPIRY = [
  activeExpiry('off'),
  expiringKeys('item:', CROWD, 1000),
  advance(1010),
  activeExpiry('on'),
];

const warmUp = (jitterMs: number): Move[] => [expiringKeys('item:', CROWD, 1000, jitterMs), advance(8000)];
const expired = ({ server }: Seen): number => server.keyspace.stats.expiredKeys;
const overruns = ({ server }: Seen): number => server.keyspace.stats.expireCyclesOutOfTime;
const longestCycleMs = (seen: Seen): number =>
  seen.events('expiry', 'cycle').reduce((longest, { usedMicros }) => Math.max(longest, usedMicros / 1000), 0);
const crowdFacts = (seen: Seen): Facts => ({
  keys: seen.db.keys.size,
  longest: longestCycleMs(seen).toFixed(1),
});

export const lesson: Lesson = {
  steps: [
    {
      id: 'rounds',
      stage,
      setup: backlog(40, 20),
      prediction: {
        script: [TICK],
        outcome: (seen) => {
          const rounds = seen.events('expiry', 'round');
          const isByShare = rounds.at(-1)!.next === 'done' && rounds[0].stalePercentLimit === 10;
          return rounds.length === 1 ? 'once' : isByShare ? 'share' : 'budget';
        },
        expected: 'share',
        facts: (seen) => ({
          rounds: seen
            .events('expiry', 'round')
            .map(({ sample }) => `${sample.filter((key) => key.expired).length}/${sample.length}`)
            .join(' → '),
        }),
      },
    },
    {
      id: 'cursor',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: backlog(0, 100),
      liveFacts: ({ db }) => ({
        cursor: db.expiresCursor & Math.max(db.expires.table.mask, 0),
        buckets: db.expires.table.size,
      }),
      prediction: {
        script: [TICK, TICK],
        outcome: (seen) => {
          const [first, second] = seen.events('expiry', 'round');
          if (second.firstBucket === first.firstBucket) return 'start';
          const lastBucket = seen.server.runtime.hash(first.sample.at(-1)!.key) & seen.db.expires.table.mask;
          return second.firstBucket === lastBucket + 1 ? 'onward' : 'random';
        },
        expected: 'onward',
        facts: (seen) => ({ second: seen.events('expiry', 'round')[1].firstBucket }),
      },
      runs: { again: { script: [TICK], shows: (seen) => seen.events('expiry', 'round').length === 3 } },
    },
    {
      id: 'stragglers',
      stage,
      setup: backlog(20, 1000),
      liveFacts: (seen) => ({ deleted: expired(seen) }),
      prediction: {
        script: [advance(1000)],
        outcome: (seen) => (expired(seen) === 20 ? 'all' : expired(seen) === 0 ? 'none' : 'some'),
        expected: 'some',
      },
      runs: { wait: { script: [advance(5000)], shows: (seen) => expired(seen) === 20 } },
    },
    {
      id: 'stall',
      stage: { ...stage, skipsTo: 'cycle' },
      setup: MASS_EXPIRY,
      prediction: {
        script: [TICK],
        outcome: (seen) => {
          const [{ outOfTime, budgetMicros }] = seen.events('expiry', 'cycle');
          return outOfTime ? `ms-${budgetMicros / 1000}` : 'all';
        },
        expected: 'ms-25',
        facts: (seen) => ({ ...crowdFacts(seen), deleted: seen.events('expiry', 'cycle')[0].expired }),
      },
    },
    {
      id: 'jitter',
      stage: { ...stage, skipsTo: 'cycle' },
      liveFacts: (seen) => ({ deleted: expired(seen), overruns: overruns(seen) }),
      runs: {
        none: { script: warmUp(0), fresh: true, shows: (seen) => overruns(seen) > 0 },
        little: { script: warmUp(20), fresh: true, shows: (seen) => overruns(seen) > 0 },
        much: { script: warmUp(5000), fresh: true, shows: (seen) => overruns(seen) === 0 },
      },
      task: {
        goals: { smooth: (seen) => expired(seen) >= CROWD && overruns(seen) === 0 },
        solution: warmUp(5000),
        mistakes: [warmUp(20)],
      },
    },
    {
      id: 'budget',
      stage: { ...stage, skipsTo: 'cycle' },
      setup: MASS_EXPIRY,
      liveFacts: crowdFacts,
      runs: { wait: { script: [advance(1000)], shows: (seen) => longestCycleMs(seen) > 25 } },
      task: {
        goals: { short: (seen) => expired(seen) >= CROWD && longestCycleMs(seen) < 10 },
        solution: ['CONFIG SET hz 50', advance(1000)],
        mistakes: [['CONFIG SET active-expire-effort 10', advance(1000)], ['FLUSHALL']],
      },
    },
  ],
};
