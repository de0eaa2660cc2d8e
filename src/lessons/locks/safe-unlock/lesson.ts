import { SCRIPTS } from '../../../engine/labs/race/scripts';
import type { Lesson } from '../../format';
import {
  brokeByHand,
  cached,
  cleared,
  draft,
  edit,
  find,
  holders,
  isBroken,
  open,
  playing,
  race,
  RACES as stage,
  turns,
} from '../../race-kit';

/** A stalls until its lease has run out, B takes the lock, and A finishes its job. */
const OVERTAKEN = 'A pause:A pass B resume:A A';

export const lesson: Lesson = {
  steps: [
    {
      id: 'wrong-lock',
      stage,
      setup: [open('plain-del')],
      prediction: {
        script: [turns(`${OVERTAKEN} A`)],
        outcome: (seen) => (cached(seen, 'lock') === null ? 'deleted' : 'kept'),
        expected: 'deleted',
      },
    },
    {
      id: 'token',
      stage,
      setup: [open('get-then-del')],
      runs: {
        spared: playing(
          'get-then-del',
          `${OVERTAKEN} A`,
          (seen) => cached(seen, 'lock') === 'B' && !isBroken(seen),
        ),
      },
    },
    {
      id: 'between',
      stage,
      setup: [open('get-then-del')],
      task: {
        goals: { stolen: brokeByHand('get-then-del') },
        solution: [turns('A pass A A pause:A pass B resume:A A')],
        mistakes: [[turns(`${OVERTAKEN} A`)]],
      },
    },
    {
      id: 'script',
      stage,
      setup: [open('lua-release'), draft('release.lua', "return redis.call('DEL', KEYS[1])")],
      task: {
        goals: { safe: cleared('lua-release', { pause: 1 }) },
        solution: [edit('release.lua', SCRIPTS['release.lua']), find({ pause: 1 })],
        mistakes: [
          [find()],
          [edit('release.lua', 'return 0'), find({ pause: 1 })],
          [edit('release.lua', 'if then'), find({ pause: 1 })],
        ],
      },
    },
    {
      id: 'too-late',
      stage,
      setup: [open('lua-release')],
      prediction: {
        script: [turns(`${OVERTAKEN} A`)],
        outcome: (seen) => {
          const didOverlap = race(seen).moments.some(({ believers }) => believers.length === 2);
          return didOverlap && holders(seen) === 'B' && cached(seen, 'lock') === 'B' ? 'overlap' : 'safe';
        },
        expected: 'overlap',
      },
    },
  ],
};
