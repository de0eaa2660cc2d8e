import { loopLab } from '../../../engine/labs/loop/lab';
import type { Summary } from '../../../engine/labs/loop/picture';
import type { Lesson, Sample } from '../../format';
import { percent } from '../../kit';
import type { Seen } from '../../seen';
import { type Changes, isOn, latest, LOOP, phasesOf, rateOf, run, runsOf, speedUp } from '../loop-kit';

const FAR: Changes = { clients: 1, roundTripMs: 1, durationMs: 50 };
const NEAR: Changes = { clients: 50, roundTripMs: 0.02, durationMs: 10 };
const IMPORT: Changes = { clients: 10, roundTripMs: 1, durationMs: 50 };
const DEPTHS = [10, 100, 1000, 2000];

const writesPerCommand = ({ calls, commandsExecuted }: Summary): number => calls.write / commandsExecuted;
const fastImports = (seen: Seen): Summary[] =>
  runsOf(seen).filter((each) => isOn(each, IMPORT, 'pipeline') && each.commandsPerSecond >= 800_000);

function depthSample(seen: Seen): Sample | null {
  const summary = runsOf(seen).at(-1);
  return summary && isOn(summary, FAR, 'pipeline')
    ? { depth: summary.settings.pipeline, rate: rateOf(summary) }
    : null;
}

/** Whether another client's commands ran between two parts of one of client 1's pipelines. */
function isInterleaved(seen: Seen): boolean {
  const executions = phasesOf(seen).filter(({ kind }) => kind === 'execute');
  return seen.lab(loopLab).shown!.trace.requests.some(({ client, start, end }) => {
    const order = executions
      .filter((phase) => phase.start > start && phase.end < end)
      .map((phase) => phase.client);
    return client === 1 && order.slice(order.indexOf(1), order.lastIndexOf(1)).includes(2);
  });
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'round-trip',
      stage: LOOP,
      prediction: {
        script: [run(FAR)],
        outcome: (seen) => (rateOf(latest(seen)) <= 1000 ? 'thousand' : 'many'),
        expected: 'thousand',
        facts: (seen) => ({ rate: rateOf(latest(seen)), busy: percent(latest(seen).busyShare, 1) }),
      },
      runs: {
        farther: {
          script: [run(FAR, { roundTripMs: 30, durationMs: 600 })],
          shows: (seen) => Math.round(latest(seen).commandsPerSecond) === 33,
        },
      },
    },
    {
      id: 'batches',
      stage: LOOP,
      sample: depthSample,
      runs: {
        deeper: {
          script: [run(FAR), ...DEPTHS.map((pipeline) => run(FAR, { pipeline }))],
          shows: (seen) =>
            latest(seen, 3).commandsPerSecond > 9.5 * latest(seen, 4).commandsPerSecond &&
            speedUp(seen) < 1.5,
        },
      },
    },
    {
      id: 'system-calls',
      stage: LOOP,
      setup: [run(NEAR)],
      prediction: {
        script: [run(NEAR, { pipeline: 16 })],
        outcome: (seen) =>
          speedUp(seen) > 3 && writesPerCommand(latest(seen)) === 1 / 16 ? 'helps' : 'nothing',
        expected: 'helps',
        facts: (seen) => ({ before: rateOf(latest(seen, 1)), after: rateOf(latest(seen)) }),
      },
    },
    {
      id: 'order',
      stage: LOOP,
      prediction: {
        script: [
          run({
            clients: 1,
            guest: 'pipelined',
            guestCommands: 'SET p 1\nINCR p\nLPUSH p x\nGET p',
            guestAtMs: 0,
            durationMs: 1,
          }),
        ],
        outcome: (seen) => {
          const [, , push, get] = latest(seen).guestReplies.map(({ printed }) => printed);
          return get === '"2"' && push!.includes('WRONGTYPE') ? 'two' : get === '(nil)' ? 'nil' : 'error';
        },
        expected: 'two',
      },
    },
    {
      id: 'no-transaction',
      stage: LOOP,
      prediction: {
        script: [run({ clients: 2, request: 'INCR stock', pipeline: 2000, durationMs: 1 })],
        outcome: (seen) => (isInterleaved(seen) ? 'mixed' : 'whole'),
        expected: 'mixed',
      },
    },
    {
      id: 'size',
      stage: LOOP,
      setup: [run(IMPORT)],
      task: {
        goals: {
          fast: (seen) => fastImports(seen).length > 0,
          prompt: (seen) => fastImports(seen).some(({ latency }) => latency!.p99 <= 2000),
        },
        solution: [run(IMPORT, { pipeline: 100 })],
        mistakes: [[run(IMPORT, { pipeline: 1000 })], [run(IMPORT, { pipeline: 10 })]],
      },
    },
  ],
};
