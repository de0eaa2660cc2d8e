import { trafficLab } from '../../../engine/labs/traffic/lab';
import type { Totals } from '../../../engine/labs/traffic/picture';
import type { Action } from '../../../engine/world/action';
import type { Lesson } from '../../format';
import { KEY_LIST } from '../../kit';
import type { Seen } from '../../seen';
import {
  achieves,
  PLAIN,
  prepared,
  running,
  runsOf,
  type Situation,
  totalsOf,
  TRAFFIC_LAB,
  using,
} from '../traffic';

const BREAKDOWN: Situation = { failure: 'breakdown', settings: { seconds: 5 } };
const TRACED: Situation = { ...BREAKDOWN, opensOn: 'traces' };
const CHOICE: Situation = {
  ...BREAKDOWN,
  offered: ['bloom', 'jitter', 'localCache', 'mutex', 'logicalExpiry', 'earlyRefresh'],
};

const KEYS = [1, 2, 3, 4, 5].map((number) => `product:${number}0`);
const HOT_KEY = 'product:40';

/** A workload's only key ends in 0. */
function readsOf(key: string): Action {
  const requests = key === HOT_KEY ? 5000 : 40;
  return {
    kind: 'traffic',
    prefix: key.slice(0, -1),
    keys: 1,
    requests,
    distribution: 'uniform',
    valueBytes: 16,
    gapMs: 0,
    ttlMs: 60_000,
  };
}

const isPinned = (seen: Seen, key: string): boolean => seen.value(key) !== null && !seen.db.expires.peek(key);
const rebuildsOnce = ({ hotQueries, errors }: Totals): boolean => hotQueries === 1 && errors === 0;

export const lesson: Lesson = {
  steps: [
    {
      id: 'stampede',
      stage: TRAFFIC_LAB,
      setup: prepared(BREAKDOWN, PLAIN),
      prediction: {
        script: running(BREAKDOWN, PLAIN),
        outcome: (seen) => {
          const [{ hotQueries }] = totalsOf(seen);
          return hotQueries === 1 ? 'one' : hotQueries < 200 ? 'ten' : 'hundreds';
        },
        expected: 'hundreds',
        facts: (seen) => {
          const [{ hotQueries, errors, hitRate }] = totalsOf(seen);
          return { queries: hotQueries, errors, hits: Math.round(hitRate! * 100) };
        },
      },
    },
    {
      id: 'find',
      stage: TRAFFIC_LAB,
      setup: running({ ...BREAKDOWN, opensOn: 'hotKeys' }, PLAIN),
      runs: {
        scan: {
          script: [trafficLab.action({ kind: 'findHotKeys' })],
          shows: (seen) => {
            const [first, second] = runsOf(seen)[0].hotKeys!;
            return first.requests > 10 * second.requests && first.frequency < 5 * second.frequency;
          },
        },
      },
    },
    {
      id: 'pin',
      stage: KEY_LIST,
      setup: ['CONFIG SET maxmemory-policy allkeys-lfu', ...KEYS.map(readsOf)],
      task: {
        goals: { pinned: (seen) => KEYS.every((key) => isPinned(seen, key) === (key === HOT_KEY)) },
        solution: [...KEYS.map((key) => `OBJECT FREQ ${key}`), `PERSIST ${HOT_KEY}`],
        mistakes: [KEYS.map((key) => `PERSIST ${key}`), [`EXPIRE ${HOT_KEY} 3600`]],
      },
    },
    {
      id: 'mutex',
      stage: TRAFFIC_LAB,
      setup: prepared(BREAKDOWN, PLAIN, using('mutex')),
      prediction: {
        script: running(TRACED, PLAIN, using('mutex')),
        outcome: (seen) => {
          const [, locked] = totalsOf(seen);
          return !rebuildsOnce(locked) ? 'turns' : locked.waiters > 200 ? 'wait' : 'old';
        },
        expected: 'wait',
        facts: (seen) => ({ waiters: totalsOf(seen)[1].waiters, longest: totalsOf(seen)[1].longestWaitMs }),
      },
    },
    {
      id: 'logical',
      stage: TRAFFIC_LAB,
      setup: prepared(BREAKDOWN, using('mutex'), using('logicalExpiry')),
      prediction: {
        script: running(BREAKDOWN, using('mutex'), using('logicalExpiry')),
        outcome: (seen) => {
          const [locked, logical] = totalsOf(seen);
          if (logical.waiters > 0) return 'waiting';
          return rebuildsOnce(logical) && logical.staleReads > locked.waiters ? 'stale' : 'nothing';
        },
        expected: 'stale',
        facts: (seen) => ({ stale: totalsOf(seen)[1].staleReads }),
      },
    },
    {
      id: 'choose',
      stage: TRAFFIC_LAB,
      setup: running(CHOICE, PLAIN, PLAIN),
      task: {
        goals: {
          once: achieves(CHOICE, ({ totals }) => rebuildsOnce(totals)),
          unnoticed: achieves(
            CHOICE,
            ({ totals }) => rebuildsOnce(totals) && totals.waiters === 0 && totals.staleReads === 0,
          ),
        },
        solution: running(CHOICE, using('mutex'), using('earlyRefresh')),
        mistakes: [
          running(CHOICE, using('jitter'), using('localCache')),
          running(CHOICE, using('mutex'), using('logicalExpiry')),
        ],
      },
    },
  ],
};
