import type { Facts, Lesson } from '../../format';
import { advance, KEYSPACE_TABLE, numbered, percent, setKeys, TICK } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const stage = KEYSPACE_TABLE;
const EIGHT_KEYS = ['ana', 'bo', 'cy', 'dee', 'eli', 'fay', 'gus', 'hal'];
const FULL_TABLE = [setKeys(EIGHT_KEYS), TICK];
const MID_REHASH = [...FULL_TABLE, 'SET ivy 9'];
const FILLERS = numbered('tmp:', 25);

const movedKeys = (seen: Seen): string[] =>
  seen.events('dict', 'move').flatMap(({ moved }) => moved.map(({ key }) => key));

const tableCounts = ({ db }: Seen): Facts => ({ old: db.keys.table.used, new: db.keys.target?.used ?? 0 });

export const lesson: Lesson = {
  steps: [
    {
      id: 'trigger',
      stage,
      setup: FULL_TABLE,
      facts: ({ db }) => ({
        keys: db.keys.size,
        buckets: db.keys.table.size,
        chain: db.keys.table.collect(4).length,
      }),
      prediction: {
        script: ['SET ivy 9'],
        outcome: (seen) => {
          if (seen.events('dict', 'resize').length === 0) return 'squeeze';
          return seen.events('dict', 'move').length === 1 ? 'both' : 'all';
        },
        expected: 'both',
        facts: ({ db }) => ({ size: db.keys.target!.size, left: db.keys.table.used }),
      },
    },
    {
      id: 'reads',
      stage,
      setup: MID_REHASH,
      prediction: {
        script: ['GET cy'],
        outcome: (seen) => {
          const moves = seen.events('dict', 'move').length;
          if (movedKeys(seen).includes('cy')) return 'own';
          return ['nothing', 'bucket'][moves];
        },
        expected: 'bucket',
        facts: (seen) => ({
          bucket: seen.events('dict', 'move')[0].bucket,
          moved: movedKeys(seen).join(', '),
        }),
      },
      runs: {
        ping: { script: ['PING'], shows: (seen) => seen.events('dict', 'move', { since: 2 }).length === 0 },
        write: {
          script: ['SET fay 60'],
          shows: (seen) => seen.events('dict', 'move', { since: 3 }).length === 3,
        },
      },
    },
    {
      id: 'new-keys',
      stage,
      setup: MID_REHASH,
      prediction: {
        script: ['SETNX tom 10'],
        outcome: (seen) => {
          const tables = seen.events('dict', 'add').map(({ place }) => place.table);
          return tables.length > 1 ? 'both' : ['old', 'new'][tables[0]];
        },
        expected: 'new',
      },
    },
    {
      id: 'finish',
      stage,
      setup: MID_REHASH,
      liveFacts: tableCounts,
      task: guided({
        goals: {
          finish: (seen) =>
            seen.writes === 0 &&
            seen.events('dict', 'finish', { of: 'keyspace' }).length > 0 &&
            seen.events('dict', 'move').every(({ cause }) => cause !== 'cron'),
        },
        misses: {
          finish: (seen) =>
            seen.writes > 0 || seen.events('dict', 'move').some(({ cause }) => cause === 'cron'),
        },
        solution: ['GET ana', 'GET nobody', 'EXISTS bo', 'TYPE cy'],
        mistakes: [['PING', 'DBSIZE', 'KEYS *', 'SCAN 0'], ['SET a 1', 'SET b 2'], [TICK]],
      }),
    },
    {
      id: 'cron',
      stage,
      setup: ['DEBUG POPULATE 65536', 'SET one more'],
      facts: ({ db }) => ({ keys: db.keys.size }),
      liveFacts: tableCounts,
      prediction: {
        script: [TICK],
        outcome: (seen) => {
          if (movedKeys(seen).length === 0) return 'nothing';
          return seen.db.keys.target ? 'slice' : 'all';
        },
        expected: 'slice',
        facts: ({ db }) => ({ share: percent(db.keys.target!.used, db.keys.size) }),
      },
      runs: { wait: { script: [advance(1000)], shows: ({ db }) => db.keys.target === null } },
    },
    {
      id: 'shrink',
      stage,
      setup: [setKeys([...EIGHT_KEYS, ...FILLERS]), TICK, `DEL ${FILLERS.join(' ')}`, TICK],
      liveFacts: ({ db: { keys } }) => ({
        keys: keys.size,
        buckets: keys.bucketCount,
        fill: percent(keys.size, keys.bucketCount),
      }),
      task: guided({
        goals: {
          sparse: ({ db }) => db.keys.size > 0 && db.keys.isSparse,
          shrunk: (seen) =>
            seen.db.keys.size > 0 &&
            seen.events('dict', 'finish', { of: 'keyspace' }).some(({ from, to }) => to < from),
        },
        misses: {
          shrunk: ({ db }) => db.keys.size > 0 && db.keys.isSparse,
        },
        solution: ['DEL ana bo', TICK],
        mistakes: [['DEL ana', TICK], ['DEL ana bo'], ['FLUSHALL', TICK]],
      }),
    },
  ],
};
