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
  proving,
  race,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';
import type { Seen } from '../../seen';

const ALWAYS_WRITES = `redis.call('MSET', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
return 1`;

const COMPARES_STRINGS = `if ARGV[2] <= redis.call('GET', KEYS[2]) then return 0 end
${ALWAYS_WRITES}`;

const stockIs = (stock: string) => (seen: Seen) => cached(seen, 'stock') === stock;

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
        locked: proving('locked-update', {}, 'A B A A A', stockIs('9')),
        paused: searching('locked-update', { pause: 1 }, 'found'),
        watched: playing('watch', 'A A B B B A A A A', stockIs('8')),
        versioned: proving('version', { pause: 2, crash: 1 }, 'A B B A A A', stockIs('8')),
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
        mistakes: [
          [find()],
          [edit('newer.lua', 'return 0'), find()],
          [edit('newer.lua', COMPARES_STRINGS), find()],
        ],
      },
    },
    {
      id: 'queue',
      stage,
      setup: [open('queue')],
      runs: { single: proving('queue', { pause: 1 }, 'A B W W W W W W', stockIs('8')) },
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
