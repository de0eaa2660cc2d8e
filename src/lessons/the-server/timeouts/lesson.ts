import type { Summary } from '../../../engine/labs/loop/picture';
import type { Lesson } from '../../format';
import { percent } from '../../kit';
import type { Seen } from '../../seen';
import { type Changes, failuresOf, isOn, latest, LOOP, run, runsOf } from '../loop-kit';

const SMALL_POOL: Changes = {
  clients: 40,
  roundTripMs: 1,
  connections: 'pool',
  poolSize: 2,
  clientTimeoutMs: 10,
  durationMs: 40,
};
const LEAK: Changes = { maxclients: 100, idleConnections: 100, pauseMs: 200, durationMs: 4000 };
const INCIDENT: Changes = { ...SMALL_POOL, maxclients: 20, bigMembers: 120_000, guestCommands: 'DEL big' };

const counter = (seen: Seen): number => Number(latest(seen).guestReplies[1].printed!.replaceAll('"', ''));

/** The runs in which the set was still deleted, and only what the learner may change was changed. */
function repairs(seen: Seen): Summary[] {
  return runsOf(seen).filter(
    (each) =>
      isOn(each, INCIDENT, 'poolSize', 'guestCommands', 'guest') && each.keysLeft === each.settings.keys,
  );
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'culprit',
      stage: LOOP,
      prediction: {
        script: [run({ keys: 200_000, clientTimeoutMs: 10, guestCommands: 'KEYS order:*', durationMs: 30 })],
        outcome: (seen) => {
          const logged = latest(seen).slowLog.map(({ argv }) => argv[0]);
          return latest(seen).failures.timeout === 4 && logged.join() === 'KEYS' ? 'keys' : 'all';
        },
        expected: 'keys',
      },
    },
    {
      id: 'ran-anyway',
      stage: LOOP,
      prediction: {
        script: [
          run({
            request: 'INCR orders',
            clientTimeoutMs: 10,
            guestCommands: 'DEBUG SLEEP 0.015\nGET orders',
            durationMs: 15,
          }),
        ],
        outcome: (seen) => (counter(seen) === latest(seen).commandsAnswered + 4 ? 'more' : 'equal'),
        expected: 'more',
        facts: (seen) => ({ counter: counter(seen), answered: latest(seen).commandsAnswered }),
      },
    },
    {
      id: 'pool',
      stage: LOOP,
      prediction: {
        script: [run(SMALL_POOL)],
        outcome: (seen) =>
          latest(seen).failures['no-connection'] && latest(seen).busyShare < 0.05 ? 'idle' : 'busy',
        expected: 'idle',
        facts: (seen) => ({ busy: percent(latest(seen).busyShare, 1), failed: failuresOf(latest(seen)) }),
      },
      runs: {
        none: {
          script: [run(SMALL_POOL, { connections: 'fresh' })],
          shows: (seen) => {
            const { latency, mainThread, busyShare, endedAt } = latest(seen);
            return latency!.p50 > 2000 && mainThread.accept! + mainThread.close! > (busyShare * endedAt) / 2;
          },
        },
      },
    },
    {
      id: 'maxclients',
      stage: LOOP,
      runs: {
        full: {
          script: [run(LEAK)],
          shows: (seen) => latest(seen).commandsAnswered === 0 && latest(seen).failures.rejected! > 0,
        },
        reaped: { script: [run(LEAK, { timeout: 1 })], shows: (seen) => latest(seen).clientsAnswered === 4 },
        stale: {
          script: [run({ timeout: 1, pauseMs: 2500, durationMs: 8000 })],
          shows: (seen) => latest(seen).failures.closed! > 0,
        },
      },
    },
    {
      id: 'incident',
      stage: LOOP,
      setup: [run(INCIDENT)],
      task: {
        goals: {
          stall: (seen) => repairs(seen).some(({ failures }) => failures.timeout === undefined),
          quiet: (seen) => repairs(seen).some((each) => failuresOf(each) === 0),
        },
        solution: [run(INCIDENT, { guestCommands: 'UNLINK big', poolSize: 10 })],
        mistakes: [
          [run(INCIDENT, { poolSize: 10 })],
          [run(INCIDENT, { guestCommands: 'UNLINK big' })],
          [run(INCIDENT, { guestCommands: 'UNLINK big', poolSize: 40 })],
        ],
      },
    },
  ],
};
