import { loopLab } from '../../../engine/labs/loop/lab';
import type { Phase, Summary } from '../../../engine/labs/loop/picture';
import type { Lesson } from '../../format';
import type { Seen } from '../../seen';
import {
  type Changes,
  CONNECT,
  send,
  isOn,
  latest,
  LOOP,
  phasesOf,
  rateOf,
  run,
  runsOf,
  speedUp,
  worstMs,
} from '../loop-kit';

const SWAMPED: Changes = { clients: 100, roundTripMs: 0.1, durationMs: 10 };
const WRITING: Changes = { ioThreads: 4 };
const READING_TOO: Changes = { ioThreads: 4, ioThreadsDoReads: 'yes' };

const answer = (seen: Seen): string => seen.lab(loopLab).exchanges.at(-1)!.received;
const onIoThreads = (seen: Seen): Phase[] => phasesOf(seen).filter(({ thread }) => thread !== 0);
const threadsIn = (phases: Phase[]): number => new Set(phases.map(({ thread }) => thread)).size;
const workElsewhere = (summary: Summary): string => Object.keys(summary.elsewhere).sort().join();

/** The gain of each run in which I/O threads worked, over a run of the same load without them. */
function gains(seen: Seen): number[] {
  const runs = runsOf(seen);
  const plainRuns = runs.filter(
    ({ settings, commandsAnswered }) => settings.ioThreads === 1 && commandsAnswered > 0,
  );
  return runs
    .filter(({ elsewhere }) => elsewhere.write !== undefined)
    .flatMap((threaded) =>
      plainRuns
        .filter((plain) => isOn(threaded, plain.settings, 'ioThreads', 'ioThreadsDoReads'))
        .map((plain) => threaded.commandsPerSecond / plain.commandsPerSecond),
    );
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'count',
      stage: LOOP,
      setup: [run(SWAMPED)],
      prediction: {
        script: [run(SWAMPED, WRITING)],
        outcome: (seen) => (threadsIn(onIoThreads(seen)) === 3 ? 'three' : 'four'),
        expected: 'three',
        facts: (seen) => ({ before: rateOf(latest(seen, 1)), after: rateOf(latest(seen)) }),
      },
    },
    {
      id: 'phases',
      stage: LOOP,
      setup: [run(SWAMPED), run(SWAMPED, WRITING)],
      prediction: {
        script: [run(SWAMPED, READING_TOO)],
        outcome: (seen) =>
          workElsewhere(latest(seen, 1)) === 'write' && workElsewhere(latest(seen)) === 'parse,read,write'
            ? 'reads'
            : 'commands',
        expected: 'reads',
        facts: (seen) => ({
          rate: rateOf(latest(seen)),
          threads: threadsIn(phasesOf(seen).filter(({ client, kind }) => client === 1 && kind === 'write')),
        }),
      },
    },
    {
      id: 'serial',
      stage: LOOP,
      runs: {
        keys: {
          script: [run(SWAMPED, READING_TOO, { keys: 80_000, guestCommands: 'KEYS coupon:*', guestAtMs: 3 })],
          shows: (seen) => worstMs(latest(seen)) > 4,
        },
      },
    },
    {
      id: 'parked',
      stage: LOOP,
      setup: [run({ clients: 7, roundTripMs: 0.01, durationMs: 10 })],
      prediction: {
        script: [run({ clients: 7, roundTripMs: 0.01, durationMs: 10 }, READING_TOO)],
        outcome: (seen) => (speedUp(seen) === 1 && onIoThreads(seen).length === 0 ? 'same' : 'faster'),
        expected: 'same',
      },
    },
    {
      id: 'no-gain',
      stage: LOOP,
      setup: [run(SWAMPED)],
      task: {
        goals: {
          double: (seen) => gains(seen).some((gain) => gain >= 2),
          useless: (seen) => gains(seen).some((gain) => gain < 1.15),
        },
        solution: [
          run(SWAMPED, READING_TOO),
          run(SWAMPED, { pipeline: 50 }),
          run(SWAMPED, { pipeline: 50 }, READING_TOO),
        ],
        mistakes: [
          [run(SWAMPED, WRITING)],
          [run(SWAMPED, { clients: 2 }), run(SWAMPED, { clients: 2 }, READING_TOO)],
        ],
      },
    },
    {
      id: 'turn-on',
      stage: LOOP,
      setup: [CONNECT],
      runs: {
        set: { script: [send('CONFIG SET io-threads 4')], shows: (seen) => /immutable/.test(answer(seen)) },
        spelling: {
          script: [send('CONFIG GET io-thread*-do-reads')],
          shows: (seen) => answer(seen) === '*2\r\n$19\r\nio-threads-do-reads\r\n$2\r\nno\r\n',
        },
      },
    },
  ],
};
