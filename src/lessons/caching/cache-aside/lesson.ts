import { trafficLab } from '../../../engine/labs/traffic/lab';
import type { Lesson } from '../../format';
import { advance, KEY_LIST, percent, replied } from '../../kit';
import type { Seen } from '../../seen';
import {
  achieves,
  PLAIN,
  prepared,
  QUICK_MS,
  running,
  runsOf,
  type Situation,
  totalsOf,
  TRAFFIC_LAB,
  tuned,
  using,
} from '../traffic';

const READ = 'GET product:42';
const CACHE_OLD_PRICE = 'SET product:42 "kettle, $30" EX 60';

const NORMAL_DAY: Situation = { failure: 'none' };
/** The cache begins full, so the load takes a TTL or two to settle. */
const SHORT_TTL: Situation = { failure: 'none', settings: { ttlSeconds: 15, seconds: 30 } };
const COLD_START: Situation = { failure: 'coldStart', offered: ['warming'] };
const DATABASE_DOWN: Situation = {
  failure: 'databaseDown',
  offered: ['mutex', 'queue', 'breaker', 'degrade'],
};

const queriesPerSecond = (seen: Seen): number =>
  Math.round(totalsOf(seen).at(-1)!.queries / seen.lab(trafficLab).settings.seconds);
const hitPercent = (seen: Seen): number => percent(totalsOf(seen).at(-1)!.hitRate!, 1);

/** Of the requests in the four seconds of the outage. */
function failedPercent(seen: Seen): number {
  const [{ errors, customers }] = totalsOf(seen);
  return percent(errors, customers * 0.4);
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'read',
      stage: KEY_LIST,
      runs: {
        miss: { script: [READ], shows: replied('(nil)') },
        fill: { script: [CACHE_OLD_PRICE, READ], shows: replied('"kettle, $30"') },
      },
    },
    {
      id: 'write',
      stage: KEY_LIST,
      setup: [CACHE_OLD_PRICE],
      runs: {
        stale: { script: [advance(20_000), READ], shows: replied('"kettle, $30"') },
        deleted: { script: ['DEL product:42', READ], shows: replied('(integer) 1', '(nil)') },
        forgotten: {
          script: [advance(59_000), READ, advance(2000), READ],
          fresh: true,
          shows: replied('"kettle, $30"', '(nil)'),
        },
      },
    },
    {
      id: 'load',
      stage: TRAFFIC_LAB,
      setup: prepared(NORMAL_DAY, using('noCache'), PLAIN),
      prediction: {
        script: running(NORMAL_DAY, using('noCache'), PLAIN),
        outcome: (seen) =>
          queriesPerSecond(seen) < 100 ? 'trickle' : queriesPerSecond(seen) < 750 ? 'full' : 'half',
        expected: 'trickle',
        facts: (seen) => {
          const [{ errors, customers }] = totalsOf(seen);
          return {
            queries: queriesPerSecond(seen),
            hits: hitPercent(seen),
            failed: percent(errors, customers),
          };
        },
      },
    },
    {
      id: 'misses',
      stage: TRAFFIC_LAB,
      setup: running(NORMAL_DAY, PLAIN),
      facts: (seen) => ({ hitsBefore: hitPercent(seen), queriesBefore: queriesPerSecond(seen) }),
      prediction: {
        script: running(SHORT_TTL, PLAIN),
        outcome: (seen) => {
          if (hitPercent(seen) !== 88) return 'another hit rate';
          return queriesPerSecond(seen) > 200
            ? 'fourfold'
            : queriesPerSecond(seen) > 100
              ? 'double'
              : 'tenth';
        },
        expected: 'fourfold',
        facts: (seen) => ({ queries: queriesPerSecond(seen) }),
      },
    },
    {
      id: 'warming',
      stage: TRAFFIC_LAB,
      setup: running(COLD_START, PLAIN, PLAIN),
      facts: (seen) => ({ errors: totalsOf(seen)[0].errors }),
      task: {
        goals: {
          open: achieves(COLD_START, ({ totals }) => totals.errors === 0),
          frugal: achieves(COLD_START, ({ totals }) => totals.p99Ms < QUICK_MS && totals.warmedRows <= 2500),
        },
        solution: running(COLD_START, PLAIN, tuned({ warmPercent: 45 }, 'warming')),
        mistakes: [
          running(COLD_START, PLAIN, tuned({ warmPercent: 5 }, 'warming')),
          running({ ...COLD_START, settings: { connections: 200 } }, PLAIN),
        ],
      },
    },
    {
      id: 'outage',
      stage: TRAFFIC_LAB,
      setup: prepared({ failure: 'databaseDown' }, PLAIN),
      prediction: {
        script: running(DATABASE_DOWN, PLAIN, PLAIN),
        outcome: (seen) => (failedPercent(seen) === 0 ? 'none' : failedPercent(seen) < 10 ? 'few' : 'all'),
        expected: 'few',
        facts: (seen) => ({
          failed: failedPercent(seen),
          stuck: Math.max(...runsOf(seen)[0].slices.map((slice) => slice.waitingForConnection)),
        }),
      },
      task: {
        goals: {
          answer: achieves(DATABASE_DOWN, ({ totals }) => totals.errors === 0),
          promptly: achieves(DATABASE_DOWN, ({ totals }) => totals.errors === 0 && totals.p99Ms < QUICK_MS),
        },
        solution: running(DATABASE_DOWN, using('degrade'), using('breaker', 'degrade')),
        mistakes: [running(DATABASE_DOWN, using('breaker')), running(DATABASE_DOWN, using('degrade'))],
      },
    },
  ],
};
