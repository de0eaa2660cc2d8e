import type { Summary } from '../../../engine/labs/loop/picture';
import type { Lesson } from '../../format';
import type { Seen } from '../../seen';
import { type Changes, failuresOf, isOn, latest, LOOP, phasesOf, run, runsOf, worstMs } from '../loop-kit';

const CALLERS: Changes = { connections: 'fresh' };
const BLOCKING: Changes = { ...CALLERS, waitsWith: 'blocking' };
const SILENT: Changes = { guest: 'silent' };
const ONE_CLIENT: Changes = { clients: 1, connections: 'fresh', roundTripMs: 0.02, durationMs: 2 };
const CROWD: Changes = { idleConnections: 9000 };
const BUDGET_MS = 1;
const SHOP: Changes = { keys: 50_000, bigMembers: 30_000, durationMs: 40, slowlogMicros: BUDGET_MS * 1000 };

const medianMicros = ({ latency }: Summary): number => Math.round(latency!.p50);

/** The runs of the clean-up job in which no client waited too long, nor would have, had the load gone on. */
function gentleRuns(seen: Seen): Summary[] {
  return runsOf(seen).filter(
    (each) =>
      isOn(each, SHOP, 'guestCommands', 'guest', 'durationMs') &&
      each.settings.durationMs >= SHOP.durationMs! &&
      each.slowLog.length === 0 &&
      worstMs(each) <= BUDGET_MS,
  );
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'blocking',
      stage: LOOP,
      setup: [run(BLOCKING)],
      prediction: {
        script: [run(BLOCKING, SILENT)],
        outcome: (seen) => (latest(seen).failures.unanswered === 4 ? 'stops' : 'nothing'),
        expected: 'stops',
      },
    },
    {
      id: 'multiplexing',
      stage: LOOP,
      setup: [run(BLOCKING, SILENT)],
      runs: {
        redis: {
          script: [run(CALLERS, SILENT)],
          shows: (seen) => failuresOf(latest(seen)) === 0 && worstMs(latest(seen)) < 1,
        },
      },
    },
    {
      id: 'reactor',
      stage: LOOP,
      runs: {
        one: {
          script: [run(ONE_CLIENT)],
          shows: (seen) =>
            phasesOf(seen)
              .map(({ kind }) => kind)
              .join(' ')
              .startsWith('sleep poll accept before-sleep poll read parse execute before-sleep write'),
        },
      },
    },
    {
      id: 'reply',
      stage: LOOP,
      prediction: {
        script: [run({ clients: 1, roundTripMs: 0.01, durationMs: 1 })],
        outcome: (seen) =>
          phasesOf(seen).some(({ note }) => note === 'rest-of-reply') ? 'handler' : 'before',
        expected: 'before',
      },
      runs: {
        large: {
          script: [run({ clients: 1, roundTripMs: 0.01, durationMs: 1, valueBytes: 65_536, pipeline: 4 })],
          shows: (seen) => phasesOf(seen).some(({ note }) => note === 'rest-of-reply'),
        },
      },
    },
    {
      id: 'epoll',
      stage: LOOP,
      setup: [run()],
      prediction: {
        script: [run(CROWD), run(CROWD, { waitsWith: 'poll' })],
        outcome: (seen) => {
          const [withPoll, withEpoll, alone] = [0, 1, 2].map((back) => medianMicros(latest(seen, back)));
          return withEpoll > alone ? 'both' : withPoll > 2 * alone ? 'poll' : 'neither';
        },
        expected: 'poll',
        facts: (seen) => ({ poll: medianMicros(latest(seen)), epoll: medianMicros(latest(seen, 1)) }),
      },
    },
    {
      id: 'threads',
      stage: LOOP,
      runs: {
        others: {
          script: [
            run({
              request: 'SET key:{n} {value}',
              appendfsync: 'everysec',
              keys: 10_000,
              bigMembers: 30_000,
              guestCommands: 'UNLINK big\nBGSAVE',
              guestAtMs: 8,
              durationMs: 30,
            }),
          ],
          shows: (seen) =>
            Object.keys(latest(seen).elsewhere).sort().join() === 'child,free,fsync' &&
            worstMs(latest(seen)) < 2,
        },
      },
    },
    {
      id: 'clean-up',
      stage: LOOP,
      setup: [run(SHOP, { guestCommands: 'KEYS tmp:*\nDEL big' })],
      task: {
        goals: {
          gone: (seen) => gentleRuns(seen).some(({ keysLeft }) => keysLeft === SHOP.keys),
          searched: (seen) =>
            gentleRuns(seen).some(({ guestReplies }) =>
              guestReplies.some(
                ({ argv, printed, calls }) =>
                  /^scan$/i.test(argv[0]) && calls > 1 && printed?.startsWith('1) "0"'),
              ),
            ),
        },
        solution: [run(SHOP, { guestCommands: 'SCAN 0 MATCH tmp:* COUNT 1000\nUNLINK big' })],
        mistakes: [
          [run(SHOP, { guestCommands: 'SCAN 0 MATCH tmp:* COUNT 1000\nDEL big' })],
          [run(SHOP, { guestCommands: 'SCAN 0 MATCH tmp:* COUNT 100000\nUNLINK big' })],
          [run(SHOP, { guestCommands: 'SCAN 0 MATCH tmp:* COUNT 100\nDEL big' })],
        ],
      },
    },
  ],
};
