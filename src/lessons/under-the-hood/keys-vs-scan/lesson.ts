import type { ScanCall } from '../../../engine/frames/scan';
import type { Reply } from '../../../engine/protocol/reply';
import type { Lesson, LessonStep } from '../../format';
import { KEYSPACE, KEYSPACE_TABLE, microsFor, numbered, setKeys, stageOn, TICK } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const COUPONS = ['coupon:tea', 'coupon:jam', 'coupon:pie'];
const FIND_ALL = 'KEYS coupon:*';
const BUDGET_MICROS = 400;

const scanning = { view: 'scan', subject: KEYSPACE, pinned: true, skipsTo: 'reply' } as const;
const SMALL_SHOP = [setKeys([...COUPONS, ...numbered('user:', 9)]), TICK];
const BUSY_SHOP: Omit<LessonStep, 'id'> = {
  stage: scanning,
  setup: [
    'DEBUG POPULATE 20000 user',
    setKeys(COUPONS),
    TICK,
    'CONFIG SET slowlog-log-slower-than 0',
    'SLOWLOG RESET',
  ],
};

const findSome = (count: number, cursor = 0): string => `SCAN ${cursor} MATCH coupon:* COUNT ${count}`;
const latestCall = (seen: Seen): ScanCall => seen.events('scan', 'reply').at(-1)!;

function couponsIn(replies: Reply[]): number {
  const texts = new Set((replies as unknown[]).flat(2));
  return COUPONS.filter((coupon) => texts.has(coupon)).length;
}

const durations = (seen: Seen): number[] => seen.server.slowLog.entries.map(({ micros }) => micros);
const longestWait = (seen: Seen): number => Math.round(Math.max(0, ...durations(seen)));

export const lesson: Lesson = {
  steps: [
    {
      id: 'keys',
      stage: { ...KEYSPACE_TABLE, pinned: true },
      setup: [setKeys([...COUPONS, ...numbered('user:', 5)]), TICK],
      runs: { find: { script: [FIND_ALL], shows: (seen) => couponsIn(seen.replies) === COUPONS.length } },
    },
    {
      id: 'million',
      stage: { ...KEYSPACE_TABLE, pinned: true },
      setup: [setKeys(COUPONS)],
      prediction: {
        script: ['DEBUG POPULATE 1000000 user', '2> SET lock mine PX 50', FIND_ALL, '2> GET lock'],
        outcome: (seen) => (seen.printed() === '(nil)' ? 'lost' : 'held'),
        expected: 'lost',
        facts: (seen) => ({ ms: Math.round(durations(seen).at(-1)! / 1000) }),
      },
    },
    {
      id: 'empty',
      ...BUSY_SHOP,
      prediction: {
        script: ['SCAN 0 MATCH coupon:*'],
        outcome: (seen) => {
          const { returned, cursor } = latestCall(seen);
          return returned > 0 ? 'three' : cursor === 0 ? 'over' : 'empty';
        },
        expected: 'empty',
        facts: (seen) => ({ collected: latestCall(seen).collected, cursor: String(latestCall(seen).cursor) }),
      },
    },
    {
      id: 'count',
      stage: { view: 'scan', subject: KEYSPACE },
      setup: ['HSET cart tea 1 jam 2 pie 3', ...SMALL_SHOP],
      prediction: {
        script: ['HSCAN cart 0 COUNT 1'],
        outcome: (seen) => ((seen.replies[0] as Reply[][])[1].length === 6 ? 'all' : 'one'),
        expected: 'all',
      },
      runs: { over: { script: ['SCAN 0 COUNT 2'], shows: (seen) => latestCall(seen).returned > 2 } },
    },
    {
      id: 'greedy',
      ...BUSY_SHOP,
      facts: (seen, rehearse) => ({
        ten: microsFor(findSome(10), seen, rehearse),
        thousand: microsFor(findSome(1000), seen, rehearse),
      }),
      prediction: {
        script: [FIND_ALL, findSome(1_000_000)],
        outcome: (seen) => (durations(seen).at(-1)! < 0.9 * durations(seen).at(-2)! ? 'short' : 'long'),
        expected: 'long',
        facts: (seen) => ({
          keys: Math.round(durations(seen).at(-2)!),
          scan: Math.round(durations(seen).at(-1)!),
        }),
      },
    },
    {
      id: 'sweep',
      ...BUSY_SHOP,
      liveFacts: (seen) => ({ found: couponsIn(seen.replies), longest: longestWait(seen) }),
      runs: {
        first: {
          script: [findSome(1000)],
          fresh: true,
          shows: (seen) => longestWait(seen) < BUDGET_MICROS / 2,
        },
      },
      task: guided({
        goals: {
          all: (seen) => couponsIn(seen.replies) === COUPONS.length,
          gentle: (seen) =>
            couponsIn(seen.replies) === COUPONS.length &&
            seen.events('scan', 'reply').at(-1)?.cursor === 0 &&
            longestWait(seen) <= BUDGET_MICROS,
        },
        misses: {
          gentle: (seen) => longestWait(seen) > BUDGET_MICROS,
        },
        solution: [0, 888, 3132, 30170, 6494, 15001, 18925, 16235, 6063].map((cursor) =>
          findSome(2400, cursor),
        ),
        mistakes: [[FIND_ALL], [findSome(100_000)], [findSome(10), findSome(10)]],
      }),
    },
    {
      id: 'index',
      stage: stageOn('coupons'),
      setup: [`SADD coupons ${COUPONS.join(' ')}`, ...BUSY_SHOP.setup!],
      facts: (seen, rehearse) => ({
        members: microsFor('SMEMBERS coupons', seen, rehearse),
        keys: microsFor(FIND_ALL, seen, rehearse),
      }),
      runs: { read: { script: ['SMEMBERS coupons'], shows: (seen) => /tea/.test(seen.printed()) } },
    },
  ],
};
