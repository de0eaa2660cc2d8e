import { textAt } from '../../data-types/contents';
import type { Lesson, Move } from '../../format';
import { advance, byReply, KEYSPACE, numbered, percent, replied, setKeys, TICK } from '../../kit';
import { network, restart } from '../../network-kit';
import type { Seen } from '../../seen';
import {
  DISK,
  fileIn,
  hasLogged,
  KILL_AND_RESTART,
  persistenceIn,
  startedWith,
  writeKeys,
} from '../disk-kit';

const stage = DISK;
const KEYS = 20_000;

/** A real child would be done before anyone could look. */
const slowChild = (microsPerKey: number): Move => restart(1, `rdb-key-save-delay ${microsPerKey}`);
const disk = (isFull: boolean): Move => network({ kind: 'set-disk', node: 1, isFull });

function copiedPercent(seen: Seen): number {
  const data = persistenceIn(seen).child?.pages.areas.find(({ name }) => name === 'data');
  return data
    ? percent(
        data.copiedByCell.reduce((sum, copied) => sum + copied, 0),
        data.pages,
      )
    : 0;
}

const bucketsOf = ({ db: { keys } }: Seen): number => (keys.target ?? keys.table).size;

export const lesson: Lesson = {
  steps: [
    {
      id: 'file',
      stage,
      setup: startedWith(),
      liveFacts: (seen) => ({ bytes: fileIn(seen, 'dump.rdb').written, lost: seen.lost.count }),
      runs: {
        save: {
          script: ['SET name ana', 'SET visits 42', 'SAVE'],
          shows: (seen) => fileIn(seen, 'dump.rdb').synced > 0,
        },
        crash: {
          script: ['SET city oslo', ...KILL_AND_RESTART, 'MGET name visits city'],
          shows: (seen) => seen.lost.count === 1 && seen.db.keys.size === 2,
        },
      },
    },
    {
      id: 'fork',
      stage,
      setup: [restart(1), 'DEBUG POPULATE 100000'],
      facts: (_, rehearse) => ({ saveMs: Math.round(rehearse(['SAVE']).longestCommandMs) }),
      prediction: {
        script: ['BGSAVE'],
        outcome: ({ longestCommandMs: ms }) => (ms < 0.01 ? 'never' : ms < 1 ? 'briefly' : 'same'),
        expected: 'briefly',
        facts: (seen) => ({ forkMs: seen.longestCommandMs.toFixed(2) }),
      },
      runs: {
        serve: {
          script: [advance(30), 'GET key:7'],
          shows: (seen) => seen.printed() === '"value:7"' && fileIn(seen, 'temp-2.rdb').written > 0,
        },
        finish: {
          script: [advance(200)],
          shows: (seen) =>
            seen.disk
              .files()
              .map(({ path }) => path)
              .join() === 'dump.rdb',
        },
      },
    },
    {
      id: 'instant',
      stage,
      setup: [slowChild(1_000_000), 'SET price 100', 'SET stock 7'],
      prediction: {
        script: ['BGSAVE', 'SET price 200', advance(3000), ...KILL_AND_RESTART, 'GET price'],
        outcome: byReply({ old: '"100"', new: '"200"', none: '(nil)' }),
        expected: 'old',
      },
    },
    {
      id: 'pages',
      stage,
      setup: [slowChild(10_000), writeKeys(KEYS, 100), TICK, 'BGSAVE'],
      sample: (seen) => ({
        writes: seen.writes,
        copied: copiedPercent(seen),
        changed: Math.min(100, (seen.writes * 100) / KEYS),
      }),
      prediction: {
        script: [0, 1, 2, 3].map((batch) => writeKeys(250, 100, batch * 250)),
        outcome: (seen) =>
          copiedPercent(seen) < 10
            ? 'five'
            : copiedPercent(seen) > 95
              ? 'all'
              : copiedPercent(seen) > 50
                ? 'most'
                : 'some',
        expected: 'most',
        facts: (seen) => ({ copied: copiedPercent(seen) }),
      },
      runs: {
        more: {
          script: [1, 2, 3, 4].map((batch) => writeKeys(1000, 100, batch * 1000)),
          shows: (seen) => copiedPercent(seen) >= 98,
        },
      },
    },
    {
      id: 'table',
      stage: { view: 'dict', subject: KEYSPACE, pinned: true },
      setup: [slowChild(1_000_000), setKeys(numbered('k', 4))],
      liveFacts: (seen) => ({ keys: seen.db.keys.size, buckets: bucketsOf(seen) }),
      runs: {
        crowd: {
          script: ['BGSAVE', setKeys(numbered('k', 8, 4))],
          shows: (seen) => seen.db.keys.size === 12 && bucketsOf(seen) === 4,
        },
        release: { script: [advance(5000), 'SET one more'], shows: (seen) => bucketsOf(seen) === 16 },
      },
    },
    {
      id: 'points',
      stage,
      setup: startedWith(),
      runs: {
        quiet: {
          script: ['CONFIG GET save', 'SET order:1 paid', advance(1_800_000)],
          shows: (seen) =>
            seen.disk.files().length === 0 && seen.printed(2).includes('3600 1 300 100 60 10000'),
        },
      },
      task: {
        goals: {
          saved: (seen) =>
            hasLogged(seen, 'seconds. Saving...') &&
            fileIn(seen, 'dump.rdb').synced > 0 &&
            persistenceIn(seen).savePoints.some(({ seconds, changes }) => seconds <= 10 && changes <= 1),
        },
        solution: ['CONFIG SET save "10 1"', 'SET order:2 paid', advance(12_000)],
        mistakes: [
          ['SET order:2 paid', 'BGSAVE', advance(1000)],
          ['CONFIG SET save "1 10"', 'SET order:2 paid', advance(12_000)],
        ],
      },
    },
    {
      id: 'full',
      stage,
      setup: [restart(1), 'SET name ana'],
      runs: {
        fail: {
          script: [disk(true), 'BGSAVE', advance(200), 'GET name', 'SET name bo'],
          shows: (seen) => /^"ana" \| \(error\) MISCONF /.test(seen.printed(2)),
        },
        mend: {
          script: [disk(false), 'BGSAVE', advance(200), 'SET name bo'],
          shows: (seen) => replied('OK')(seen) && textAt(seen, 'name') === 'bo',
        },
      },
    },
  ],
};
