import { SCRIPTS } from '../../../engine/labs/race/scripts';
import type { Lesson } from '../../format';
import {
  brokeByHand,
  cached,
  cleared,
  draft,
  edit,
  find,
  open,
  playing,
  race,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';

const ALWAYS_WRITES = `redis.call('MSET', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
return 1`;

export const lesson: Lesson = {
  steps: [
    {
      id: 'lost-update',
      stage,
      setup: [open('read-then-write')],
      task: {
        goals: { lost: brokeByHand('read-then-write') },
        solution: [turns('A B A B')],
        mistakes: [[turns('A A B B')]],
      },
    },
    {
      id: 'lock-or-check',
      stage,
      setup: [open('locked-update')],
      runs: {
        locked: searching('locked-update', {}, 'none'),
        paused: searching('locked-update', { pause: 1 }, 'found'),
        watched: playing('watch', 'A A B B B A A A A', (seen) => cached(seen, 'stock') === '8'),
        versioned: searching('version', { pause: 2, crash: 1 }, 'none'),
      },
    },
    {
      id: 'order',
      stage,
      setup: [open('late-write')],
      prediction: {
        script: [turns('B B B A A A')],
        outcome: (seen) => cached(seen, 'status')!,
        expected: 'paid',
      },
    },
    {
      id: 'newer-only',
      stage,
      setup: [open('newer-only'), draft('newer.lua', ALWAYS_WRITES)],
      task: {
        goals: { ordered: cleared('newer-only') },
        solution: [edit('newer.lua', SCRIPTS['newer.lua']), find()],
        mistakes: [[find()], [edit('newer.lua', 'return 0'), find()]],
      },
    },
    {
      id: 'queue',
      stage,
      setup: [open('queue')],
      runs: { single: searching('queue', { pause: 1 }, 'none') },
    },
    {
      id: 'two-workers',
      stage,
      setup: [open('queue-two-workers')],
      prediction: {
        script: [find()],
        outcome: (seen) => race(seen).moments.at(-1)!.violation?.invariant ?? 'safe',
        expected: 'stock-adds-up',
      },
    },
  ],
};
