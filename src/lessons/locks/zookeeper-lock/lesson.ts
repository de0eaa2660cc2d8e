import type { Lesson } from '../../format';
import {
  brokeByHand,
  holders,
  now,
  open,
  playing,
  race,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';
import type { Seen } from '../../seen';

/** A holds the lock, and B and C each watch the node before their own. */
const QUEUED = 'A A B B B C C C';

const statusOf = (seen: Seen, thread: number): string => now(seen).threads[thread].status;

export const lesson: Lesson = {
  steps: [
    {
      id: 'queue',
      stage,
      setup: [open('zookeeper'), turns(QUEUED)],
      prediction: {
        script: [turns('pass A A')],
        outcome: (seen) => {
          const woken = race(seen).threads.filter((_, index) => statusOf(seen, index) === 'ready');
          return ['nobody', woken[0]?.name === 'B' ? 'next' : 'last', 'both'][woken.length];
        },
        expected: 'next',
      },
    },
    {
      id: 'session',
      stage,
      setup: [open('zookeeper'), turns('A A B B B')],
      prediction: {
        script: [turns('crash:A pass B B')],
        outcome: (seen) =>
          holders(seen) !== 'B' ? 'never' : now(seen).elapsedMs === 10_000 ? 'timeout' : 'at-once',
        expected: 'timeout',
      },
      runs: { proof: searching('zookeeper', { crash: 1 }, 'none') },
    },
    {
      id: 'pause',
      stage,
      setup: [open('zookeeper')],
      task: {
        goals: { both: brokeByHand('zookeeper') },
        solution: [turns('A A pause:A pass B B')],
        mistakes: [[turns('A A crash:A pass B B')]],
      },
    },
    {
      id: 'partition',
      stage,
      setup: [open('failover')],
      prediction: {
        script: [turns('partition A B')],
        outcome: (seen) => ({ B: 'majority', 'A B': 'both', '': 'nobody' })[holders(seen)]!,
        expected: 'both',
      },
      runs: {
        zookeeper: playing(
          'zookeeper',
          'partition B B',
          (seen) => holders(seen) === 'B' && statusOf(seen, 0) === 'cut-off',
        ),
        database: playing(
          'database-lock',
          'partition B',
          (seen) => holders(seen) === 'B' && statusOf(seen, 0) === 'cut-off',
        ),
      },
    },
    {
      id: 'choose',
      stage,
      setup: [open('database-lock')],
      runs: {
        proof: searching('database-lock', { pause: 1, crash: 1, partition: 1 }, 'none'),
        stuck: playing(
          'database-lock',
          'A pause:A',
          (seen) => statusOf(seen, 1) === 'waiting' && now(seen).turns.every(({ kind }) => kind !== 'pass'),
        ),
      },
    },
  ],
};
