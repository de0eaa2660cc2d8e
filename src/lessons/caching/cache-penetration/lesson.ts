import { bloomOffsets } from '../../../engine/labs/traffic/app/bloom';
import type { BloomPicture, Totals } from '../../../engine/labs/traffic/picture';
import type { Lesson } from '../../format';
import { percent, replied, stageOn } from '../../kit';
import type { Seen } from '../../seen';
import {
  achieves,
  PLAIN,
  prepared,
  running,
  runsOf,
  showing,
  type Situation,
  totalsOf,
  TRAFFIC_LAB,
  tuned,
  using,
} from '../traffic';

const NEGATIVE: Situation = { failure: 'penetration', attack: 'negative' };
const REPEATED: Situation = { failure: 'penetration', attack: 'repeated' };
const RANDOM: Situation = { failure: 'penetration', attack: 'random' };
const BOTNET: Situation = { ...RANDOM, settings: { attackers: 10_000 } };
const SIZING: Situation = { ...RANDOM, offered: ['bloom'], opensOn: 'bloom' };

const leak = ({ madeUpQueries, madeUp }: Totals): number => madeUpQueries / madeUp;
const isStopped = (totals: Totals): boolean => leak(totals) < 0.1 && totals.errors === 0;
const isUnhindered = (totals: Totals): boolean => leak(totals) > 0.95 && totals.errors > 0;
const onlySecondStopsIt = showing((a, b) => isUnhindered(a) && isStopped(b));

// A filter small enough to read: 32 bits, 3 hashes and 3 products.
const PRODUCTS = [5, 6, 7];
const NEW_PRODUCT = 8;
const offsetsOf = (id: number): number[] => bloomOffsets(id, 32, 3);
const SET_BITS = new Set(PRODUCTS.flatMap(offsetsOf));
const add = (id: number): string[] => offsetsOf(id).map((offset) => `SETBIT bloom ${offset} 1`);
const check = (id: number): string[] => offsetsOf(id).map((offset) => `GETBIT bloom ${offset}`);
const allOnes = replied(...Array<string>(3).fill('(integer) 1'));

/** The first made-up id of which this many different bits are set. */
function madeUpIdWith(setBits: number): number {
  for (let id = NEW_PRODUCT + 1; ; id++) {
    if (new Set(offsetsOf(id).filter((offset) => SET_BITS.has(offset))).size === setBits) return id;
  }
}

const [STOPPED_ID, LUCKY_ID] = [madeUpIdWith(1), madeUpIdWith(3)];

function sized(bloomBitsPerId: number, bloomHashes: number): ReturnType<typeof running> {
  return running(SIZING, tuned({ bloomBitsPerId, bloomHashes }, 'bloom'));
}

function filtersWell(isWithinBudget: (bloom: BloomPicture) => boolean): (seen: Seen) => boolean {
  return achieves(
    SIZING,
    ({ bloom, totals }) => bloom !== null && leak(totals) < 0.02 && isWithinBudget(bloom),
  );
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'nothing-to-cache',
      stage: TRAFFIC_LAB,
      setup: prepared(REPEATED, PLAIN),
      prediction: {
        script: running(REPEATED, PLAIN),
        outcome: (seen) => ({ 0: 'none', 1: 'all' })[leak(totalsOf(seen)[0])] ?? 'hundred',
        expected: 'all',
        facts: (seen) => {
          const [{ totals, slices }] = runsOf(seen);
          const lowest = Math.min(...slices.map(({ hitRate }) => hitRate ?? 1));
          return { madeUp: totals.madeUp, errors: totals.errors, lowest: percent(lowest, 1) };
        },
      },
    },
    {
      id: 'nulls',
      stage: TRAFFIC_LAB,
      setup: prepared(REPEATED, PLAIN, using('cachedNulls')),
      runs: {
        repeated: { script: running(REPEATED, PLAIN, using('cachedNulls')), shows: onlySecondStopsIt },
      },
      prediction: {
        script: running(RANDOM, PLAIN, using('cachedNulls')),
        outcome: (seen) => {
          const [plain, nulls] = totalsOf(seen);
          if (isStopped(nulls)) return 'holds';
          return isUnhindered(nulls) && nulls.peakBytes > plain.peakBytes * 1.05 ? 'worse' : 'same';
        },
        expected: 'worse',
        facts: (seen) => {
          const [plain, nulls] = totalsOf(seen);
          return { kilobytes: Math.round((nulls.peakBytes - plain.peakBytes) / 1024) };
        },
      },
    },
    {
      id: 'door',
      stage: TRAFFIC_LAB,
      setup: prepared(NEGATIVE, PLAIN, using('validation')),
      runs: {
        negative: { script: running(NEGATIVE, PLAIN, using('validation')), shows: onlySecondStopsIt },
        plausible: {
          script: running(RANDOM, using('validation'), using('blacklist')),
          shows: onlySecondStopsIt,
        },
        botnet: { script: running(BOTNET, using('blacklist'), using('signedIds')), shows: onlySecondStopsIt },
      },
    },
    {
      id: 'mutex',
      stage: TRAFFIC_LAB,
      setup: prepared(RANDOM, PLAIN, using('mutex')),
      prediction: {
        script: running(RANDOM, PLAIN, using('mutex')),
        outcome: (seen) =>
          isUnhindered(totalsOf(seen)[1]) ? 'nothing' : isStopped(totalsOf(seen)[1]) ? 'cures' : 'slows',
        expected: 'nothing',
        facts: (seen) => ({
          without: totalsOf(seen)[0].madeUpQueries,
          with: totalsOf(seen)[1].madeUpQueries,
        }),
      },
    },
    {
      id: 'bloom',
      stage: stageOn('bloom'),
      setup: ['SETBIT bloom 31 0', ...PRODUCTS.flatMap(add)],
      facts: () => ({ stopped: STOPPED_ID, lucky: LUCKY_ID }),
      runs: {
        add: { script: add(NEW_PRODUCT), shows: (seen) => seen.writes === 3 },
        stopped: { script: check(STOPPED_ID), shows: (seen) => seen.printed(3).includes('(integer) 0') },
      },
      prediction: {
        script: check(LUCKY_ID),
        outcome: (seen) => (allOnes(seen) && !PRODUCTS.includes(LUCKY_ID) ? 'maybe' : 'exists'),
        expected: 'maybe',
      },
    },
    {
      id: 'bitmap',
      stage: TRAFFIC_LAB,
      setup: prepared(RANDOM, using('allowList'), using('bloom')),
      runs: {
        both: {
          script: running(RANDOM, using('allowList'), using('bloom')),
          shows: showing(
            (list, bloom) =>
              leak(list) === 0 &&
              leak(bloom) > 0 &&
              leak(bloom) < 0.01 &&
              list.peakBytes - bloom.peakBytes > 110 * 1024 &&
              bloom.redisCommands > 3 * list.redisCommands,
          ),
        },
      },
    },
    {
      id: 'sizing',
      stage: TRAFFIC_LAB,
      setup: sized(3, 7),
      facts: (seen) => ({ leak: percent(leak(totalsOf(seen)[0]), 1) }),
      task: {
        goals: {
          small: filtersWell(({ bits }) => bits / 8 <= 6 * 1024),
          quick: filtersWell(({ hashes }) => hashes <= 2),
        },
        solution: [...sized(16, 2), ...sized(9, 6)],
        mistakes: [sized(9, 16), sized(9, 2)],
      },
    },
  ],
};
