import type { Lesson } from '../../format';
import { inBinary, KEYSPACE_TABLE, percent, replied, setKeys, TICK } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const stage = KEYSPACE_TABLE;
const SIX_KEYS = [setKeys(['ana', 'bo', 'cy', 'dee', 'fay', 'hal']), TICK];

const hashOf = ({ server }: Seen, key: string): number => server.runtime.hash(key);

function chainHolding({ db }: Seen, wanted: string): string[] {
  const hash = db.keys.peek(wanted)?.hash ?? 0;
  const chains = db.keys.tables
    .filter((table) => table.size > 0)
    .map((table) => table.collect(hash & table.mask).map(({ key }) => key));
  return chains.find((chain) => chain.includes(wanted)) ?? [];
}

function chainLengths({ db: { keys } }: Seen): number[] {
  return keys.table.buckets.map((_, index) => keys.table.collect(index).length);
}

const longest = (lengths: number[]): number => lengths.reduce((a, b) => Math.max(a, b));

export const lesson: Lesson = {
  steps: [
    {
      id: 'lookup',
      stage,
      setup: SIX_KEYS,
      facts: (seen) => ({
        buckets: seen.db.keys.table.size,
        bits: inBinary(hashOf(seen, 'dee'), 3),
        bucket: hashOf(seen, 'dee') & seen.db.keys.table.mask,
      }),
      runs: {
        hit: { script: ['GET dee'], shows: (seen) => seen.events('dict', 'find')[0].compared === 1 },
        miss: { script: ['GET liv'], shows: (seen) => seen.events('dict', 'find')[1].compared === 0 },
      },
    },
    {
      id: 'bucket',
      stage,
      setup: SIX_KEYS,
      facts: (seen) => ({ bits: inBinary(hashOf(seen, 'wes'), 8) }),
      prediction: {
        script: ['SET wes 7'],
        outcome: (seen) => `bucket-${seen.events('dict', 'add')[0].place.bucket}`,
        expected: 'bucket-3',
      },
    },
    {
      id: 'collision',
      stage,
      setup: SIX_KEYS,
      prediction: {
        script: ['SET kit 7'],
        outcome: (seen) => {
          const chain = chainHolding(seen, 'kit').join();
          return { 'kit,dee': 'head', 'dee,kit': 'tail' }[chain] ?? 'elsewhere';
        },
        expected: 'head',
      },
      runs: {
        walk: { script: ['GET dee'], shows: (seen) => seen.events('dict', 'find').at(-1)!.compared === 2 },
      },
    },
    {
      id: 'collide',
      stage,
      setup: SIX_KEYS,
      task: guided({
        goals: {
          share: (seen) => chainHolding(seen, 'cy').length > 1,
          walk: (seen) =>
            seen
              .events('dict', 'find')
              .some(({ entry, found, compared }) => entry.key === 'cy' && found && compared > 1),
        },
        misses: {
          share: (seen) => seen.events('dict', 'add').length > 0,
        },
        solution: ['GET sam', 'GET tom', 'SET tom 1', 'GET cy'],
        mistakes: [['SET cy2 1', 'GET cy'], ['SET cy again'], ['SET tom 1', 'GET tom']],
      }),
    },
    {
      id: 'scale',
      stage: { ...stage, skipsTo: 'present' },
      prediction: {
        script: ['DEBUG POPULATE 100000'],
        outcome: (seen) =>
          ['under-ten', 'tens', 'hundreds'][Math.floor(Math.log10(longest(chainLengths(seen))))],
        expected: 'under-ten',
        facts: (seen) => {
          const lengths = chainLengths(seen);
          const short = lengths.filter((length) => length <= 2).length;
          return {
            longest: longest(lengths),
            buckets: lengths.length,
            short: percent(short, lengths.length),
          };
        },
      },
      runs: {
        stats: { script: ['DEBUG HTSTATS 0'], shows: (seen) => seen.printed().includes('max chain length') },
      },
    },
    {
      id: 'many-dicts',
      stage: { view: 'dict', pinned: true },
      setup: SIX_KEYS,
      runs: {
        deadline: {
          script: ['EXPIRE dee 600'],
          shows: ({ db }) => db.expires.size === 1 && db.keys.size === 6,
        },
        database: { script: ['SELECT 1', 'GET dee'], shows: replied('OK', '(nil)') },
      },
    },
  ],
};
