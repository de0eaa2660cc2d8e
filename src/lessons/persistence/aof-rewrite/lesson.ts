import { textAt } from '../../data-types/contents';
import type { Lesson, Move } from '../../format';
import { adding, advance, byReply } from '../../kit';
import { cutPower, network, restart, shutDown } from '../../network-kit';
import type { Seen } from '../../seen';
import {
  BLACKOUT,
  commandsIn,
  DISK,
  fileIn,
  hasLogged,
  persistenceIn,
  startedWith,
  writeKeys,
} from '../disk-kit';

const stage = DISK;
const AOF_ON = 'appendonly yes';
const COMMAND_BASE = 'aof-use-rdb-preamble no';
const REWRITE: Move[] = ['BGREWRITEAOF', advance(200)];
const DROP_LAST: Move = network({ kind: 'drop-last-command', node: 1 });
const TORN: Move[] = ['SET order:2 paid', cutPower(1, 0.6)];

/** `INCRBY score 1`, `INCRBY score 2`… */
const scoring = (count: number): Move => adding(['INCRBY score'], '', count, 1);
const aofBytes = (seen: Seen): number => persistenceIn(seen).aof.bytes;
const namesIn = (seen: Seen): string =>
  seen.disk
    .files()
    .flatMap(({ path }) => /\d\.(base|incr)/.exec(path)?.[0] ?? [])
    .join(' ');

export const lesson: Lesson = {
  steps: [
    {
      id: 'shrink',
      stage,
      setup: [restart(1, AOF_ON, COMMAND_BASE), scoring(1000), 'SET draft hello', 'DEL draft'],
      facts: (seen) => ({ before: aofBytes(seen) }),
      prediction: {
        script: REWRITE,
        outcome: (seen) => (commandsIn(seen, '.base.aof').join() === 'SET score 500500' ? 'set' : 'other'),
        expected: 'set',
        facts: (seen) => ({ after: aofBytes(seen) }),
      },
    },
    {
      id: 'meanwhile',
      stage,
      setup: [restart(1, AOF_ON, 'rdb-key-save-delay 5000000'), scoring(4)],
      prediction: {
        script: ['BGREWRITEAOF', 'INCR score', advance(2000), ...BLACKOUT, 'GET score'],
        outcome: byReply({ both: '"11"', old: '"10"', none: '(nil)' }),
        expected: 'both',
      },
      runs: {
        begin: {
          script: ['BGREWRITEAOF', 'INCR score', advance(2000)],
          fresh: true,
          shows: (seen) => namesIn(seen) === '1.base 1.incr 2.incr',
        },
        end: { script: [advance(4000)], shows: (seen) => namesIn(seen) === '2.base 2.incr' },
      },
    },
    {
      id: 'hybrid',
      stage,
      setup: [restart(1, AOF_ON), writeKeys(1000, 16)],
      facts: (_, rehearse) => ({
        asCommands: aofBytes(rehearse([`CONFIG SET ${COMMAND_BASE}`, ...REWRITE])),
        asRdb: aofBytes(rehearse(REWRITE)),
      }),
      runs: {
        rewrite: {
          script: [...REWRITE, 'SET after rewrite'],
          shows: (seen) =>
            fileIn(seen, '2.base.rdb').written > 0 &&
            commandsIn(seen, '.incr.aof').join() === 'SET after rewrite',
        },
      },
    },
    {
      id: 'automatic',
      stage,
      setup: startedWith(AOF_ON, 'auto-aof-rewrite-min-size 16kb'),
      sample: (seen) => ({ ms: Math.round(seen.elapsedMs * 10) / 10, bytes: aofBytes(seen) }),
      runs: {
        load: {
          script: Array.from({ length: 4 }, () => [writeKeys(200, 16), advance(300)]).flat(),
          shows: (seen) => seen.milestones('rewrite-done').length === 2,
        },
      },
    },
    {
      id: 'torn',
      stage,
      setup: [restart(1, AOF_ON), 'SET order:1 paid', advance(1200)],
      runs: {
        tear: {
          script: TORN,
          shows: (seen) =>
            fileIn(seen, '.incr.aof').written > 56 && commandsIn(seen, '.incr.aof').length === 1,
        },
        strict: {
          script: [restart(1, AOF_ON, 'aof-load-truncated no')],
          shows: (seen) => seen.node(1)?.startupError?.startsWith('Unexpected end of file') === true,
        },
        lenient: {
          script: [restart(1, AOF_ON), 'KEYS *'],
          shows: (seen) => hasLogged(seen, 'Truncating the AOF') && seen.printed() === '1) "order:1"',
        },
      },
    },
    {
      id: 'rescue',
      stage,
      setup: [restart(1, AOF_ON), 'SET order:1 paid', 'SET order:2 paid', 'SAVE', 'FLUSHALL', 'INCR visits'],
      runs: {
        stop: { script: ['SHUTDOWN'], shows: (seen) => seen.node(1)?.state === 'down' },
        edit: { script: [DROP_LAST], shows: (seen) => commandsIn(seen, '.incr.aof').at(-1) === 'FLUSHALL' },
        start: {
          script: [restart(1)],
          shows: (seen) => seen.node(1)?.state === 'up' && seen.db.keys.size === 0,
        },
      },
      task: {
        goals: {
          back: (seen) =>
            seen.milestones('aof-loaded').some(({ details }) => Number(details.keys) >= 2) &&
            textAt(seen, 'order:2') === 'paid',
        },
        solution: [shutDown(1), DROP_LAST, DROP_LAST, restart(1)],
        mistakes: [
          [shutDown(1), DROP_LAST, restart(1)],
          [...REWRITE, shutDown(1), DROP_LAST, DROP_LAST, restart(1)],
          ['SET order:2 paid'],
        ],
      },
    },
  ],
};
