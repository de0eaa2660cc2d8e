import type { Facts, Lesson, Move, Run } from '../../format';
import { advance, byReply } from '../../kit';
import { attach, NETWORK, partition, preset, restart, shutDown } from '../../network-kit';
import type { Seen } from '../../seen';
import {
  BLACKOUT,
  bytesOnDisk,
  DISK,
  fileIn,
  KILL_AND_RESTART,
  startedWith,
  writeKeys,
  writingFor,
} from '../disk-kit';

const stage = DISK;
const KEYS = 5000;
const USERS = 'MSET user:1 ana user:2 bo user:3 cy';
const WITH_AOF = restart(1, 'appendonly yes');
const BY_COUNT = byReply({ all: '(integer) 3', none: '(integer) 0' });

/** Each is a redis.conf, and what tidies up once the keys are written. */
const SET_UPS = {
  none: [['save'], []],
  rdb: [[], ['BGSAVE']],
  commands: [['save', 'appendonly yes', 'aof-use-rdb-preamble no'], ['BGREWRITEAOF']],
  hybrid: [['save', 'appendonly yes'], ['BGREWRITEAOF']],
} satisfies Record<string, [string[], Move[]]>;

type SetUp = keyof typeof SET_UPS;

function dayOf(name: SetUp): Move[] {
  const [lines, upkeep] = SET_UPS[name];
  return [restart(1, ...lines), writeKeys(KEYS, 16), ...upkeep, ...writingFor(4900), ...BLACKOUT];
}

function scoreOf(seen: Seen): Facts {
  const load = [...seen.milestones('rdb-loaded'), ...seen.milestones('aof-loaded')].at(-1);
  return {
    Lost: seen.lost.count,
    Kilobytes: Math.round(bytesOnDisk(seen) / 1024),
    Ms: (Number(load?.details.micros ?? 0) / 1000).toFixed(1),
  };
}

function trial(name: SetUp, leastLost: number, mostLost: number): Run {
  return {
    script: dayOf(name),
    fresh: true,
    shows: ({ lost }) => lost.count >= leastLost && lost.count <= mostLost,
  };
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'defaults',
      stage,
      setup: startedWith(),
      prediction: { script: [USERS, 'SHUTDOWN', restart(1), 'DBSIZE'], outcome: BY_COUNT, expected: 'all' },
      runs: {
        crash: {
          script: [USERS, ...KILL_AND_RESTART, 'DBSIZE'],
          fresh: true,
          shows: (seen) => BY_COUNT(seen) === 'none',
        },
      },
    },
    {
      id: 'compare',
      stage,
      setup: startedWith(),
      facts: (_, rehearse) =>
        Object.fromEntries(
          (Object.keys(SET_UPS) as SetUp[]).flatMap((name) =>
            Object.entries(scoreOf(rehearse(dayOf(name)))).map(([figure, value]) => [name + figure, value]),
          ),
        ),
      runs: { rdb: trial('rdb', 400, 500), hybrid: trial('hybrid', 1, 100) },
    },
    {
      id: 'trap',
      stage,
      setup: [restart(1), USERS, 'SAVE'],
      prediction: {
        script: [shutDown(1), WITH_AOF, 'DBSIZE'],
        outcome: (seen) => (seen.node(1)?.state === 'up' ? BY_COUNT(seen) : 'error'),
        expected: 'none',
      },
      runs: {
        worse: {
          script: [shutDown(1), restart(1, 'appendonly no'), 'DBSIZE'],
          shows: (seen) => BY_COUNT(seen) === 'none' && fileIn(seen, 'dump.rdb').written > 0,
        },
      },
    },
    {
      id: 'switch',
      stage,
      setup: [restart(1), USERS, 'SAVE'],
      runs: { outage: { script: [advance(2000), ...BLACKOUT], shows: (seen) => seen.db.keys.size === 3 } },
      task: {
        goals: {
          base: (seen) => seen.server.settings.appendonly && seen.milestones('rewrite-done').length > 0,
          lasting: (seen) => seen.milestones('aof-loaded').some(({ details }) => Number(details.keys) >= 3),
        },
        solution: ['CONFIG SET appendonly yes', 'CONFIG REWRITE', advance(2000), ...BLACKOUT],
        mistakes: [
          ['CONFIG SET appendonly yes', advance(2000), ...BLACKOUT],
          [WITH_AOF, advance(2000)],
        ],
      },
    },
    {
      id: 'replica',
      stage: NETWORK,
      setup: [
        preset('replicas', { replicas: 1 }),
        'CONFIG SET save ""',
        'CONFIG REWRITE',
        USERS,
        advance(1000),
        attach(2, 2),
        '2> SAVE',
      ],
      prediction: {
        script: ['2> DBSIZE', ...KILL_AND_RESTART, advance(8000), '2> DBSIZE'],
        outcome: (seen) =>
          seen.serverOf(1)?.keyspace.keyCount === 3
            ? 'restored'
            : BY_COUNT(seen) === 'all'
              ? 'kept'
              : 'wiped',
        expected: 'wiped',
      },
      runs: {
        dump: {
          script: [partition([2]), restart(2), '2> DBSIZE'],
          shows: (seen) => BY_COUNT(seen) === 'none',
        },
      },
    },
  ],
};
