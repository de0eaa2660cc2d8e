import type { Summary } from '../../../engine/labs/loop/picture';
import type { Lesson } from '../../format';
import { percent } from '../../kit';
import { type Changes, isOn, latest, LOOP, rateOf, run, runsOf, speedUp, worstMs } from '../loop-kit';

const BUSY: Changes = { clients: 50, keys: 100_000 };
const IN_A_LIST: Changes = { ...BUSY, lookup: 'linear' };

const onSockets = ({ mainThread: { read = 0, write = 0, poll = 0 } }: Summary): number => read + write + poll;
const isListRun = (summary: Summary): boolean => isOn(summary, IN_A_LIST, 'keys', 'durationMs');

export const lesson: Lesson = {
  steps: [
    {
      id: 'whole',
      stage: LOOP,
      prediction: {
        script: [run(BUSY)],
        outcome: (seen) =>
          onSockets(latest(seen)) > latest(seen).mainThread.execute! ? 'sockets' : 'commands',
        expected: 'sockets',
        facts: (seen) => ({
          rate: rateOf(latest(seen)),
          sockets: percent(onSockets(latest(seen)), latest(seen).endedAt),
          commands: percent(latest(seen).mainThread.execute!, latest(seen).endedAt),
        }),
      },
    },
    {
      id: 'memory',
      stage: LOOP,
      setup: [run(BUSY)],
      runs: {
        disk: {
          script: [run(BUSY, { storage: 'disk' })],
          shows: (seen) => speedUp(seen) < 1 / 20 && rateOf(latest(seen)) < 10_000,
        },
      },
    },
    {
      id: 'structures',
      stage: LOOP,
      setup: [run(BUSY), run(BUSY, { storage: 'disk' })],
      prediction: {
        script: [run(IN_A_LIST)],
        outcome: (seen) => (speedUp(seen) < 1 ? 'ssd' : 'list'),
        expected: 'ssd',
        facts: (seen) => ({ list: rateOf(latest(seen)), ssd: rateOf(latest(seen, 1)) }),
      },
    },
    {
      id: 'small',
      stage: LOOP,
      setup: [run(BUSY), run(IN_A_LIST)],
      task: {
        goals: {
          half: (seen) =>
            runsOf(seen).some((each) => isListRun(each) && rateOf(each) >= 50_000 && rateOf(each) <= 150_000),
          keeps: (seen) =>
            runsOf(seen).some(
              (each) => isListRun(each) && each.settings.keys >= 100 && rateOf(each) >= 180_000,
            ),
        },
        solution: [run(IN_A_LIST, { keys: 1000 }), run(IN_A_LIST, { keys: 128 })],
        mistakes: [[run(BUSY, { keys: 128 })], [run(IN_A_LIST, { keys: 10_000 })]],
      },
    },
    {
      id: 'multiplexing',
      stage: LOOP,
      setup: [run(BUSY)],
      prediction: {
        script: [run(BUSY, { waitsWith: 'blocking' })],
        outcome: (seen) => (latest(seen).clientsAnswered === 1 ? 'one' : 'all'),
        expected: 'one',
        facts: (seen) => ({ rate: rateOf(latest(seen)), idle: 100 - percent(latest(seen).busyShare, 1) }),
      },
    },
    {
      id: 'price',
      stage: LOOP,
      setup: [run(BUSY)],
      runs: {
        keys: {
          script: [run(BUSY, { guestCommands: 'KEYS coupon:*', durationMs: 30 })],
          shows: (seen) =>
            worstMs(latest(seen)) > 20 * worstMs(latest(seen, 1)) && worstMs(latest(seen, 1)) < 0.5,
        },
      },
    },
  ],
};
