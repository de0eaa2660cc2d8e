import type { Lesson } from '../../format';
import {
  brokeByOrder,
  bySearch,
  cached,
  find,
  isBroken,
  now,
  open,
  playing,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';

export const lesson: Lesson = {
  steps: [
    {
      id: 'two-writers',
      stage,
      setup: [open('db-then-cache')],
      prediction: {
        script: [turns('A B B A')],
        outcome: (seen) => `cache${cached(seen, 'price')}-db${now(seen).database!.row.price}`,
        expected: 'cache20-db30',
      },
      runs: { swapped: searching('cache-then-db', {}, 'found') },
    },
    {
      id: 'delete-first',
      stage,
      setup: [open('delete-then-db')],
      task: {
        goals: { stale: brokeByOrder('delete-then-db') },
        solution: [turns('A B B B A')],
        mistakes: [[turns('B A A')], [turns('A B A B B')], [find()]],
      },
    },
    {
      id: 'delete-last',
      stage,
      setup: [open('db-then-delete')],
      prediction: { script: [find()], outcome: bySearch, expected: 'none' },
      runs: {
        between: playing(
          'db-then-delete',
          'A B A',
          (seen) => now(seen).threads[1].variables.$price === 10 && !isBroken(seen),
        ),
      },
    },
    {
      id: 'empty-cache',
      stage,
      setup: [open('db-then-delete-cold')],
      task: {
        goals: { stale: brokeByOrder('db-then-delete-cold') },
        solution: [turns('B B A A B')],
        mistakes: [[turns('B B A B A')], [turns('B A A B B')]],
      },
    },
    {
      id: 'half-done',
      stage,
      setup: [open('db-then-delete')],
      runs: { crash: searching('db-then-delete', { crash: 1 }, 'found') },
    },
    {
      id: 'write-behind',
      stage,
      setup: [open('write-behind')],
      prediction: {
        script: [turns('A restart:1 pass F F')],
        outcome: (seen) =>
          now(seen).database!.row.price === 20 ? 'saved' : isBroken(seen) ? 'lost' : 'told',
        expected: 'lost',
      },
      runs: {
        flushed: playing('write-behind', 'A pass F F F', (seen) => now(seen).database!.row.price === 20),
      },
    },
  ],
};
