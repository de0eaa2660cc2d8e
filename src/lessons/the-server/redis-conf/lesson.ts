import type { OptionName } from '../../../engine/server/config/config';
import type { Lesson, Move, Staging } from '../../format';
import { byReply, KEYSPACE, replied } from '../../kit';
import { NETWORK, network, restart, shutDown } from '../../network-kit';
import { DISK } from '../../persistence/disk-kit';
import type { Seen } from '../../seen';

const MEMORY_LIMIT: Staging = { view: 'eviction', subject: KEYSPACE, pinned: true };

function restartFrom(...lines: string[]): Move {
  return network({ kind: 'restart-from', node: 1, file: lines.join('\n') });
}

const STOPPED = ['SET cart:1 3', shutDown(1)];

const BROKEN = [
  '// Close idle clients after 5 minutes',
  'timeout 300;',
  'maxmemory 100 mb',
  'maxmemory-policy allkey-lru',
  'databases 16 # the default',
];
const REPAIRED = [
  '# Close idle clients after 5 minutes',
  'timeout 300',
  'maxmemory 100mb',
  'maxmemory-policy allkeys-lru',
  'databases 16',
];
const CACHE = ['# The cache', 'maxmemory 100mb', 'maxmemory-policy noeviction'];

/** Whether the running server has this value, and would have it again after a restart. */
function keeps(seen: Seen, name: OptionName, value: string): boolean {
  const isInFile = seen.node(1)?.directives.some(([each]) => each === name) ?? false;
  return isInFile && seen.serverOf(1)?.config.text(name) === value;
}

/** Where the running server got the LFU policy from, if it has it. */
function sourceOfLfu(seen: Seen): 'command' | 'file' | null {
  const server = seen.serverOf(1);
  if (server?.settings['maxmemory-policy'] !== 'allkeys-lfu') return null;
  return server.commands.calledBy(['config', 'set'])?.stats.calls ? 'command' : 'file';
}

const valueOf = (name: string, value: string): string => `1) "${name}"\n2) "${value}"`;

export const lesson: Lesson = {
  steps: [
    {
      id: 'refusal',
      stage: DISK,
      setup: STOPPED,
      prediction: {
        script: [restartFrom('port 6379', 'daemonize no;', 'timeout 300;')],
        outcome: (seen) => {
          if (seen.serverOf(1) !== null) return 'starts';
          return /at line 2\n.*\nargument must be 'yes' or 'no'$/.test(seen.printed()) ? 'first' : 'all';
        },
        expected: 'first',
      },
    },
    {
      id: 'repair',
      stage: DISK,
      setup: [...STOPPED, restartFrom(...BROKEN)],
      task: {
        goals: {
          starts: (seen) => seen.serverOf(1) !== null,
          idle: (seen) => keeps(seen, 'timeout', '300'),
          cache: (seen) =>
            keeps(seen, 'maxmemory', '104857600') && keeps(seen, 'maxmemory-policy', 'allkeys-lru'),
        },
        solution: [restartFrom(...REPAIRED), 'GET cart:1'],
        mistakes: [[restartFrom(...REPAIRED.slice(0, 2), ...BROKEN.slice(2))], [restartFrom('')]],
      },
    },
    {
      id: 'last-wins',
      stage: MEMORY_LIMIT,
      prediction: {
        script: [restartFrom('maxmemory 1gb', 'appendonly no', 'maxmemory 100m'), 'CONFIG GET maxmemory'],
        outcome: byReply({
          first: valueOf('maxmemory', '1073741824'),
          binary: valueOf('maxmemory', '104857600'),
          decimal: valueOf('maxmemory', '100000000'),
        }),
        expected: 'decimal',
      },
      runs: { defaults: { script: ['CONFIG GET timeout'], shows: replied(valueOf('timeout', '0')) } },
    },
    {
      id: 'config-set',
      stage: MEMORY_LIMIT,
      setup: [restartFrom(...CACHE)],
      prediction: {
        script: ['CONFIG SET maxmemory 200mb', shutDown(1), restart(1), 'CONFIG GET maxmemory'],
        outcome: byReply({
          kept: valueOf('maxmemory', '209715200'),
          file: valueOf('maxmemory', '104857600'),
          none: valueOf('maxmemory', '0'),
        }),
        expected: 'file',
      },
      runs: {
        immutable: {
          script: ['CONFIG SET databases 32'],
          shows: (seen) => seen.printed().endsWith("can't set immutable config"),
        },
      },
    },
    {
      id: 'rewrite',
      stage: MEMORY_LIMIT,
      setup: [restartFrom(...CACHE)],
      task: {
        goals: {
          live: (seen) => sourceOfLfu(seen) === 'command',
          lasting: (seen) => sourceOfLfu(seen) === 'file',
        },
        solution: ['CONFIG SET maxmemory-policy allkeys-lfu', 'CONFIG REWRITE', shutDown(1), restart(1)],
        mistakes: [
          ['CONFIG SET maxmemory-policy allkeys-lfu', shutDown(1), restart(1)],
          [restartFrom('maxmemory-policy allkeys-lfu')],
        ],
      },
    },
    {
      id: 'production',
      stage: NETWORK,
      setup: ['SET cart:1 3'],
      runs: {
        locked: {
          script: [
            restartFrom('user default off', 'user shop on >s3cret ~* +@all -@dangerous'),
            'GET cart:1',
          ],
          shows: replied('(error) NOAUTH Authentication required.'),
        },
        limited: {
          script: ['AUTH shop s3cret', 'GET cart:1', 'FLUSHALL'],
          shows: (seen) => /^OK \| "3" \| \(error\) NOPERM/.test(seen.printed(3)),
        },
      },
    },
  ],
};
