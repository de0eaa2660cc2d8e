import { expires } from '../../data-types/contents';
import type { Lesson } from '../../format';
import { KEY_LIST, replied } from '../../kit';
import {
  brokeByHand,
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
      id: 'promises',
      stage: KEY_LIST,
      runs: {
        take: { script: ['SETNX lock A', '2> SETNX lock B'], shows: replied('(integer) 1', '(integer) 0') },
        release: { script: ['DEL lock', '2> SETNX lock B'], shows: replied('(integer) 1') },
      },
    },
    {
      id: 'look-first',
      stage,
      setup: [open('check-then-set')],
      task: {
        goals: { both: brokeByHand('check-then-set') },
        solution: [turns('A B A B')],
        mistakes: [[turns('A A B')]],
      },
    },
    {
      id: 'dead-holder',
      stage,
      setup: [open('setnx')],
      prediction: {
        script: [turns('A crash:A B')],
        outcome: (seen) => {
          if (holders(seen) === 'B') return 'at-once';
          return now(seen).violation?.invariant === 'no-deadlock' ? 'never' : 'timeout';
        },
        expected: 'never',
      },
      runs: { expiring: playing('setnx-expire', 'A A crash:A pass B B', (seen) => holders(seen) === 'B') },
    },
    {
      id: 'the-gap',
      stage,
      setup: [open('setnx-expire')],
      task: {
        goals: {
          deadlock: (seen) =>
            brokeByHand('setnx-expire')(seen) && now(seen).violation?.invariant === 'no-deadlock',
        },
        solution: [turns('A crash:A')],
        mistakes: [[turns('A A crash:A')], [find({ crash: 1 })]],
      },
    },
    {
      id: 'one-command',
      stage: KEY_LIST,
      setup: ['SET lock:mail B PX 30000'],
      runs: {
        refused: {
          script: ['SETNX lock:report A PX 10000', 'SET lock:report A NX EX 10 PX 10000'],
          shows: replied(
            "(error) ERR wrong number of arguments for 'setnx' command",
            '(error) ERR syntax error',
          ),
        },
      },
      task: {
        goals: {
          taken: (seen) =>
            seen.printed() === 'OK' &&
            seen
              .events('expiry', 'set', { since: seen.actionCount })
              .some(({ key }) => key === 'lock:report'),
          refused: (seen) =>
            expires(seen, 'lock:mail') &&
            seen.printed() === '(nil)' &&
            [...seen.server.clients.values()].some(({ lastCommand }) => lastCommand?.name === 'set'),
        },
        solution: ['SET lock:report A NX PX 10000', 'SET lock:mail A NX PX 10000'],
        mistakes: [['SETNX lock:report A', 'EXPIRE lock:report 10', 'SET lock:mail A PX 10000', 'GET none']],
      },
    },
    {
      id: 'proof',
      stage,
      setup: [open('set-nx-px')],
      runs: {
        crashes: proving('set-nx-px', { crash: 2 }, 'A crash:A pass B', (seen) => holders(seen) === 'B'),
        pause: searching('set-nx-px', { pause: 1 }, 'found'),
      },
    },
  ],
};
