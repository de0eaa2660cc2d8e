import { LATEST_VALUE, textAt } from '../../data-types/contents';
import type { Facts, Lesson, Move } from '../../format';
import { adding, advance, KEY_LIST, replied } from '../../kit';
import type { Seen } from '../../seen';
import { latest, LOOP, run, worstMs } from '../../the-server/loop-kit';

const stage = KEY_LIST;
const FANS = 100_000;

const setOf = (key: string, members: number): Move => adding([`SADD ${key}`], 'user:', members);
const BIG_SET = ['SET name ana', setOf('fans', FANS)];
const MANY_KEYS: Move[] = [{ kind: 'fill', prefix: 'k:', count: FANS, valueBytes: 8 }];
const NIGHTLY_JOB = ['DEL old', 'SET replaced none', 'PEXPIRE expiring 100', advance(1000)];

const underLoad = (guestCommands: string): Move[] => [run({ bigMembers: FANS, guestCommands })];

const inBackground = ({ server }: Seen): number => server.keyspace.stats.lazyFreedObjects;
const cost = (seen: Seen): Facts => ({
  ms: seen.longestCommandMs.toFixed(seen.longestCommandMs < 1 ? 3 : 1),
  background: inBackground(seen),
});
const lazily = (...occasions: string[]): string =>
  `CONFIG SET ${occasions.map((occasion) => `lazyfree-lazy-${occasion} yes`).join(' ')}`;

export const lesson: Lesson = {
  steps: [
    {
      id: 'find',
      stage: LATEST_VALUE,
      setup: [
        'SETRANGE page 49999 x',
        setOf('likes', 300),
        setOf('fans', 1500),
        adding(['RPUSH log'], 'e', 2000),
      ],
      runs: {
        sizes: {
          script: ['STRLEN page', 'LLEN log', 'SCARD fans', 'SCARD likes'],
          shows: replied('(integer) 50000', '(integer) 2000', '(integer) 1500', '(integer) 300'),
        },
      },
      task: {
        goals: {
          name: (seen) => {
            const bytes = (key: string): number => seen.value(key)?.bytes ?? 0;
            const named = bytes(textAt(seen, 'biggest') ?? '');
            return named > 0 && ['page', 'log', 'fans', 'likes'].every((key) => bytes(key) <= named);
          },
        },
        solution: ['MEMORY USAGE page', 'MEMORY USAGE log', 'MEMORY USAGE fans', 'SET biggest fans'],
        mistakes: [['SET biggest page'], ['SET biggest log']],
      },
    },
    {
      id: 'del',
      stage,
      setup: BIG_SET,
      facts: (_, rehearse) => ({ small: (rehearse(['DEL name']).longestCommandMs * 1000).toFixed(1) }),
      prediction: {
        script: ['DEL fans'],
        outcome: (seen) => (seen.longestCommandMs > 10 ? 'long' : inBackground(seen) > 0 ? 'thread' : 'same'),
        expected: 'long',
        facts: (seen) => ({ ms: Math.round(seen.longestCommandMs) }),
      },
      runs: { log: { script: ['SLOWLOG GET 1'], shows: (seen) => seen.printed().includes('"fans"') } },
    },
    {
      id: 'unlink',
      stage,
      setup: BIG_SET,
      liveFacts: cost,
      runs: {
        unlink: {
          script: ['UNLINK fans', '2> EXISTS fans'],
          shows: (seen) =>
            seen.printed() === '(integer) 0' && seen.longestCommandMs < 0.01 && inBackground(seen) === 1,
        },
        del: { script: ['DEL fans'], fresh: true, shows: (seen) => seen.longestCommandMs > 10 },
      },
    },
    {
      id: 'lanes',
      stage: LOOP,
      runs: {
        del: { script: underLoad('DEL big'), shows: (seen) => worstMs(latest(seen)) > 10 },
        unlink: {
          script: underLoad('UNLINK big'),
          shows: (seen) => worstMs(latest(seen)) < 0.5 && latest(seen).elsewhere.free! > 10_000,
        },
      },
    },
    {
      id: 'effort',
      stage,
      setup: ['SET name ana', 'SETRANGE text 999999 x', setOf('set64', 64), setOf('set65', 65)],
      facts: (_, rehearse) => ({
        text: inBackground(rehearse(['UNLINK text'])),
        smaller: inBackground(rehearse(['UNLINK set64'])),
        larger: inBackground(rehearse(['UNLINK set65'])),
      }),
      prediction: {
        script: ['UNLINK text set64 set65'],
        outcome: (seen) => ['none', 'one', 'two', 'all'][inBackground(seen)],
        expected: 'one',
      },
    },
    {
      id: 'hidden',
      stage,
      setup: [adding(['SADD old', 'SADD replaced', 'SADD expiring'], 'user:', 10_000)],
      liveFacts: cost,
      runs: {
        job: { script: NIGHTLY_JOB, shows: (seen) => seen.db.keys.size === 1 && inBackground(seen) === 0 },
      },
      task: {
        goals: { background: (seen) => inBackground(seen) >= 3 && textAt(seen, 'replaced') === 'none' },
        solution: [lazily('user-del', 'server-del', 'expire'), ...NIGHTLY_JOB],
        mistakes: [
          [lazily('user-del'), ...NIGHTLY_JOB],
          [lazily('user-del', 'expire', 'eviction'), ...NIGHTLY_JOB],
        ],
      },
    },
    {
      id: 'flush',
      stage,
      setup: ['CONFIG SET save ""', ...MANY_KEYS],
      liveFacts: cost,
      runs: {
        sync: { script: ['FLUSHALL'], fresh: true, shows: (seen) => seen.longestCommandMs > 10 },
        async: {
          script: ['FLUSHALL ASYNC', 'DBSIZE'],
          fresh: true,
          shows: (seen) => seen.longestCommandMs < 0.01 && inBackground(seen) === FANS,
        },
      },
    },
  ],
};
