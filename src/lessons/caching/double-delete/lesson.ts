import type { Lesson } from '../../format';
import {
  brokeByOrder,
  cached,
  cleared,
  find,
  foundRace,
  isBroken,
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
      id: 'second-delete',
      stage,
      setup: [open('double-delete')],
      prediction: {
        script: [turns('A B B B A pass A A')],
        outcome: (seen) => ({ 10: 'old', 20: 'new' })[cached(seen, 'price')!] ?? 'empty',
        expected: 'empty',
      },
      runs: { prompt: searching('double-delete', {}, 'none') },
    },
    {
      id: 'slow-reader',
      stage,
      setup: [open('double-delete')],
      task: {
        goals: { stale: brokeByOrder('double-delete') },
        solution: [turns('A B B pause:B A pass A A resume:B B')],
        mistakes: [[turns('A B B A pass A A')], [turns('A B B B A crash:A')]],
      },
    },
    {
      id: 'replica',
      stage,
      setup: [open('replica-lag')],
      prediction: {
        script: [turns('A A B B B R')],
        outcome: (seen) => (isBroken(seen) ? 'stale' : 'fresh'),
        expected: 'stale',
      },
      runs: {
        listening: proving(
          'replica-binlog',
          { pause: 1 },
          'A B R L L L',
          (seen) => cached(seen, 'price') === null,
        ),
      },
    },
    {
      id: 'binlog',
      stage,
      setup: [open('binlog-no-retry')],
      runs: {
        lost: playing('binlog-no-retry', 'A partition L L L heal', isBroken),
        retried: playing(
          'binlog-retry',
          'A partition L L pass heal L L L',
          (seen) => cached(seen, 'price') === null && now(seen).database!.binlog!.length === 0,
        ),
        slow: searching('binlog-cold', {}, 'found'),
      },
    },
    {
      id: 'ttl',
      stage,
      setup: [open('cache-ttl')],
      runs: {
        expires: playing(
          'cache-ttl',
          'B B A A B pass',
          (seen) => cached(seen, 'price') === null && Math.round(now(seen).elapsedMs / 1000) === 60,
        ),
      },
    },
    {
      id: 'lease',
      stage,
      setup: [open('cache-lease')],
      task: {
        goals: { pause: cleared('cache-lease', { pause: 1 }), crash: foundRace('cache-lease') },
        solution: [find({ pause: 1 }), find({ crash: 1 })],
        mistakes: [[find()]],
      },
    },
  ],
};
