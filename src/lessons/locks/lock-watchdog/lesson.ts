import { SCRIPTS } from '../../../engine/labs/race/scripts';
import type { Lesson } from '../../format';
import { CLIENTS } from '../../kit';
import {
  brokeByHand,
  cached,
  cleared,
  draft,
  edit,
  find,
  holders,
  isBroken,
  now,
  open,
  playing,
  RACES as stage,
  searching,
  turns,
} from '../../race-kit';

const CHANNEL = 'redisson_lock__channel:{lock}';
const LEAVE_AT_ONCE = `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  return 0
end
redis.call('DEL', KEYS[1])
return 1`;

export const lesson: Lesson = {
  steps: [
    {
      id: 'outlast',
      stage,
      setup: [open('long-job')],
      prediction: {
        script: [turns('A pass B')],
        outcome: (seen) => ({ A: 'waits', B: 'stopped', 'A B': 'both' })[holders(seen)]!,
        expected: 'both',
      },
    },
    {
      id: 'renew',
      stage,
      setup: [open('watchdog')],
      runs: {
        renewed: playing(
          'watchdog',
          'A pass pass pass pass B',
          (seen) => holders(seen) === 'A' && now(seen).elapsedMs === 40_000,
        ),
      },
    },
    {
      id: 'crash',
      stage,
      setup: [open('watchdog')],
      prediction: {
        script: [turns('A pass W W crash:A pass B')],
        outcome: (seen) =>
          holders(seen) === 'B' ? `after${Math.round(now(seen).elapsedMs / 1000) - 10}` : 'never',
        expected: 'after30',
      },
      runs: { proof: searching('watchdog', { crash: 1 }, 'none') },
    },
    {
      id: 'frozen',
      stage,
      setup: [open('watchdog')],
      task: {
        goals: { both: brokeByHand('watchdog') },
        solution: [turns('A pause:A pass B')],
        mistakes: [[turns('A crash:A pass B')], [turns('A pass pass pass B')]],
      },
    },
    {
      id: 'twice',
      stage,
      setup: [open('not-reentrant')],
      runs: {
        refused: playing('not-reentrant', 'A A', isBroken),
        counted: playing(
          'reentrant',
          'A A B',
          (seen) => cached(seen, 'lock') === '{A: 2}' && holders(seen) === 'A',
        ),
      },
    },
    {
      id: 'count-down',
      stage,
      setup: [open('reentrant'), draft('leave.lua', LEAVE_AT_ONCE)],
      task: {
        goals: { counted: cleared('reentrant') },
        solution: [edit('leave.lua', SCRIPTS['leave.lua']), find()],
        mistakes: [
          [find()],
          [edit('leave.lua', "return redis.call('HINCRBY', KEYS[1], ARGV[1], -1)"), find()],
        ],
      },
    },
    {
      id: 'redisson',
      stage: CLIENTS,
      setup: ['HSET lock 9f1c:42 1', 'PEXPIRE lock 30000'],
      runs: {
        woken: {
          script: ['HGETALL lock', `2> SUBSCRIBE ${CHANNEL}`, 'DEL lock', `PUBLISH ${CHANNEL} 0`],
          shows: (seen) => JSON.stringify(seen.received(2)).includes('message'),
        },
      },
    },
  ],
};
