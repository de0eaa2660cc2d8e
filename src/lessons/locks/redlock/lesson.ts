import type { Lesson } from '../../format';
import {
  brokeByHand,
  bySearch,
  find,
  holders,
  now,
  open,
  playing,
  proving,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';

export const lesson: Lesson = {
  steps: [
    {
      id: 'failover',
      stage,
      setup: [open('failover')],
      task: {
        goals: { both: (seen) => brokeByHand('failover')(seen) && now(seen).nodes[1].role === 'promoted' },
        solution: [turns('A failover B')],
        mistakes: [[turns('A replicate failover B')]],
      },
      runs: {
        waited: playing('failover-wait', 'A failover A B B', (seen) => holders(seen) === ''),
      },
    },
    {
      id: 'majority',
      stage,
      setup: [open('redlock')],
      runs: {
        two: playing('redlock', 'stop:1 stop:2 A A A A A B B B B B', (seen) => holders(seen) === 'A'),
        proof: searching('redlock', { stop: 1 }, 'none'),
      },
    },
    {
      id: 'restart',
      stage,
      setup: [open('redlock')],
      prediction: {
        script: [turns('A A A B B restart:3 B B B A A')],
        outcome: (seen) => ({ A: 'first', B: 'second', 'A B': 'both' })[holders(seen)]!,
        expected: 'both',
      },
    },
    {
      id: 'pause',
      stage,
      setup: [open('redlock')],
      task: {
        goals: {
          both: (seen) => brokeByHand('redlock')(seen) && now(seen).elapsedMs >= 10_000,
        },
        solution: [turns('A A A A A pause:A pass B B B B B')],
        mistakes: [[turns('A A A A pause:A pass B B B B B resume:A A')]],
      },
    },
    {
      id: 'token',
      stage,
      setup: [open('unfenced')],
      runs: {
        damage: searching('unfenced', { pause: 1 }, 'found'),
        refused: playing('fenced-write', 'A A pause:A pass B B B resume:A A', (seen) => {
          const { threads, violation } = now(seen);
          return threads[0].variables.$sold === 0 && violation === null;
        }),
      },
    },
    {
      id: 'fence-reads',
      stage,
      setup: [open('fenced-write')],
      prediction: { script: [find({ pause: 1 })], outcome: bySearch, expected: 'found' },
      runs: {
        stamped: proving(
          'fencing',
          { pause: 2, crash: 1 },
          'A A A pause:A pass B B B resume:A A B',
          (seen) =>
            now(seen)
              .threads.map(({ variables }) => variables.$sold)
              .join() === '0,1',
        ),
      },
    },
  ],
};
