import type { RunPicture, Slice, Totals } from '../../../engine/labs/traffic/picture';
import type { Lesson } from '../../format';
import { percent } from '../../kit';
import {
  achieves,
  PLAIN,
  prepared,
  QUICK_MS,
  running,
  runsOf,
  showing,
  type Situation,
  totalsOf,
  TRAFFIC_LAB,
  tuned,
  using,
} from '../traffic';

const AVALANCHE: Situation = { failure: 'avalanche' };
/** Long enough to show the recovery. */
const CLIFF: Situation = { ...AVALANCHE, settings: { seconds: 15 } };
const SPREAD: Situation = { ...AVALANCHE, offered: ['jitter'] };
const SHORT_LIVED: Situation = { ...AVALANCHE, settings: { ttlSeconds: 6 } };
const REDIS_DOWN: Situation = {
  failure: 'redisDown',
  offered: ['jitter', 'backupCopy', 'localCache', 'rateLimit', 'degrade'],
};

const RELOADED = tuned({ warmPercent: 100 }, 'warming');

const jittered = (jitterSeconds: number): ReturnType<typeof running> =>
  running(SPREAD, PLAIN, tuned({ jitterSeconds }, 'jitter'));
const isSmooth = ({ errors, p99Ms }: Totals): boolean => errors === 0 && p99Ms < QUICK_MS;

function jammedSlices({ slices, connections }: RunPicture): Slice[] {
  return slices.filter(({ waitingForConnection }) => waitingForConnection > 5 * connections);
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'cliff',
      stage: TRAFFIC_LAB,
      setup: prepared(CLIFF, PLAIN),
      prediction: {
        script: running(CLIFF, PLAIN),
        outcome: (seen) => {
          const jammed = jammedSlices(runsOf(seen)[0]);
          return jammed.length < 10 ? 'blink' : jammed.at(-1)!.endMs === 15_000 ? 'never' : 'seconds';
        },
        expected: 'seconds',
        facts: (seen) => ({
          seconds: Math.round(jammedSlices(runsOf(seen)[0]).length * 0.15),
          errors: totalsOf(seen)[0].errors,
        }),
      },
    },
    {
      id: 'jitter',
      stage: TRAFFIC_LAB,
      setup: jittered(1),
      task: {
        goals: {
          errors: achieves(SPREAD, ({ totals }) => totals.errors === 0),
          smooth: achieves(SPREAD, ({ totals, tuning }) => isSmooth(totals) && tuning.jitterSeconds <= 15),
        },
        solution: jittered(10),
        mistakes: [jittered(3), jittered(6)],
      },
    },
    {
      id: 'queue',
      stage: TRAFFIC_LAB,
      setup: prepared(AVALANCHE, using('mutex'), using('queue')),
      prediction: {
        script: running(AVALANCHE, using('mutex'), using('queue')),
        outcome: (seen) => {
          const [mutex, queue] = totalsOf(seen).map(({ errors }) => errors === 0);
          return mutex ? (queue ? 'both' : 'mutex') : queue ? 'queue' : 'neither';
        },
        expected: 'queue',
        facts: (seen) => {
          const [mutex, queue] = totalsOf(seen);
          return {
            errors: mutex.errors,
            waiters: queue.waiters,
            longest: (queue.longestWaitMs / 1000).toFixed(1),
          };
        },
      },
    },
    {
      id: 'second-copy',
      stage: TRAFFIC_LAB,
      setup: prepared(AVALANCHE, PLAIN, using('backupCopy')),
      runs: {
        backup: {
          script: running(AVALANCHE, PLAIN, using('backupCopy')),
          shows: showing(
            (plain, backed) =>
              isSmooth(backed) &&
              backed.peakBytes > 1.75 * plain.peakBytes &&
              backed.staleReads > backed.customers / 3,
          ),
        },
      },
    },
    {
      id: 'warming',
      stage: TRAFFIC_LAB,
      setup: prepared(SHORT_LIVED, PLAIN, RELOADED),
      prediction: {
        script: running(SHORT_LIVED, PLAIN, RELOADED),
        outcome: (seen) => {
          const [first] = jammedSlices(runsOf(seen)[1]);
          return first === undefined
            ? 'gone'
            : first.endMs > 6000 && totalsOf(seen)[1].errors > 1000
              ? 'later'
              : 'smaller';
        },
        expected: 'later',
      },
      runs: {
        spread: {
          script: running(SHORT_LIVED, RELOADED, { ...RELOADED, remedies: ['jitter', 'warming'] }),
          shows: showing((warmed, spread) => warmed.errors > 0 && isSmooth(spread)),
        },
      },
    },
    {
      id: 'redis-down',
      stage: TRAFFIC_LAB,
      setup: running(REDIS_DOWN, PLAIN, using('jitter', 'backupCopy')),
      facts: (seen) => {
        const [, { errors, customers }] = totalsOf(seen);
        return { failed: percent(errors, customers) };
      },
      task: {
        goals: {
          shield: achieves(REDIS_DOWN, ({ totals }) => totals.p99Ms < QUICK_MS),
          answer: achieves(REDIS_DOWN, ({ totals }) => isSmooth(totals)),
          real: achieves(
            REDIS_DOWN,
            ({ totals }) => isSmooth(totals) && totals.degraded < totals.customers / 10,
          ),
        },
        solution: running(REDIS_DOWN, PLAIN, using('localCache', 'rateLimit', 'degrade')),
        mistakes: [
          running(REDIS_DOWN, using('localCache', 'degrade')),
          running(REDIS_DOWN, using('rateLimit', 'degrade')),
        ],
      },
    },
  ],
};
