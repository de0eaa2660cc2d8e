import { describe, test } from 'vitest';
import { encodeReply } from '../../src/engine/protocol/encode-reply';
import { Attempt } from '../../src/lessons/attempt';
import { draftOf } from '../../src/lessons/drill/pose';
import { PUZZLE_NAMES } from '../../src/lessons/drill/puzzle-list';
import { CLAIMS } from '../../src/lessons/drill/questions';
import { numbered } from '../../src/lessons/kit';
import { LESSON_IDS, loadLesson } from '../../src/lessons/library';
import { loadScriptingFromDisk } from '../lua-wasm';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import { withServer } from '../oracle/server';
import { readReply } from '../oracle/wire-reply';

const LONGEST_WAIT_MS = 5000;
const MOST_SENT_SINGLY = 500;
/** Long enough for real cron to tick at least once. */
const TICK_MS = 250;
/** Their replies depend on the exact moment, so only a reply's type and sign are compared. */
const READS_THE_CLOCK = /^(P?TTL|OBJECT IDLETIME) /i;
/** They pick at random, make an ID from the clock, or report real timings. */
const DEPENDS_ON_CHANCE = /^(SPOP|SRANDMEMBER|SLOWLOG|XADD .* \*) /i;
/** Lets a command that gets no reply reach the server before the next client's. */
const BLOCKING_MS = 100;

/** A workload draws random numbers, and a limit on memory is relative to the engine's own baseline. */
function isRepeatable(action) {
  if (action.kind === 'command' && DEPENDS_ON_CHANCE.test(action.argv.join(' '))) return false;
  if (action.kind === 'command') return !/^CONFIG SET maxmemory /i.test(action.argv.join(' '));
  if (action.kind === 'fill') return action.addWith !== undefined;
  return action.kind === 'tick' || (action.kind === 'advance' && action.ms <= LONGEST_WAIT_MS);
}

/** Each way through a step that starts from its set-up, as a list of scripts. */
function routesOf({ runs = {}, prediction, task }) {
  const start = prediction ? [prediction.script] : [];
  const scripts = (fresh) =>
    Object.values(runs).flatMap((run) => (!!run.fresh === fresh ? [run.script] : []));
  return [
    [...start, ...scripts(false)],
    ...scripts(true).map((script) => [script]),
    ...(task ? [task.solution, ...task.mistakes].map((script) => [...start, script]) : []),
  ].filter((route) => route.length > 0);
}

/** The route's actions with the engine's replies, as far as real Redis can be expected to follow. */
function transcript(step, route) {
  const attempt = new Attempt({ ...step, setup: [], prediction: undefined, task: undefined });
  const setup = (step.setup ?? []).map((move) => (seen) => [typeof move === 'function' ? move(seen) : move]);
  const played = [];
  for (const script of [...setup, ...route]) {
    for (const { action } of attempt.cues(script)) {
      if (!isRepeatable(action)) return played;
      const outcome = attempt.world.perform(action);
      attempt.record(outcome);
      played.push({ action, deliveries: outcome.deliveries, isSetup: setup.includes(script) });
    }
  }
  return played;
}

function comparable(argv, reply) {
  return READS_THE_CLOCK.test(argv.join(' ')) && Number(reply.text) >= 0 ? { type: reply.type } : reply;
}

async function replayOnRealRedis(played, expect) {
  await withServer(startRealRedis(), async (server) => {
    const control = await Client.connect(server);
    const clients = new Map();
    await control.call('DEBUG', 'PAUSE-CRON', '1');
    for (const { action, deliveries } of played) {
      const { argv = [], client } = action;
      if (action.kind === 'fill') {
        const names = numbered(action.prefix, action.count, action.first);
        // Not every command takes many names at once, so only a long run is sent that way.
        const batches = names.length > MOST_SENT_SINGLY ? [names] : names.map((name) => [name]);
        for (const batch of batches) {
          for (const command of action.addWith) await control.call(...command, ...batch);
        }
      } else if (action.kind === 'command') {
        if (!clients.has(client)) clients.set(client, await Client.connect(server));
        clients.get(client).send(argv);
        if (deliveries.length === 0) await server.wait(BLOCKING_MS);
      } else {
        await control.call('DEBUG', 'PAUSE-CRON', '0');
        await server.wait(action.kind === 'tick' ? TICK_MS : action.ms);
        await control.call('DEBUG', 'PAUSE-CRON', '1');
      }
      // One action may answer several clients: the blocked ones that it wakes, and subscribers.
      for (const delivery of deliveries) {
        const real = await clients.get(delivery.client).receive();
        const ours = readReply(encodeReply(delivery.reply, 2), 0).reply;
        expect(comparable(argv, ours), argv.join(' ').slice(0, 80)).toEqual(comparable(argv, real));
      }
      if (argv[0] === 'QUIT') clients.delete(client);
    }
    for (const [number, client] of clients) expect(client.take(), `unread by client ${number}`).toBeNull();
  });
}

await loadScriptingFromDisk();

const lessons = await Promise.all(LESSON_IDS.map(async (id) => ({ id, ...(await loadLesson(id)) })));

/** INFO's figures differ from server to server. */
const isComparable = (move) => !/^INFO /.test(move);

/** The drill's experiments and a few of each generated question, as steps. */
const drillSteps = [
  ...CLAIMS.filter(({ proof }) => proof).map(({ id, proof }) => ({ id, prediction: proof })),
  ...PUZZLE_NAMES.flatMap((name) =>
    [1, 2, 3, 4, 5].map((seed) => {
      const { setup, script, probe = [] } = draftOf(name, seed);
      return {
        id: `${name} ${seed}`,
        seed,
        setup,
        prediction: { script: [...script, ...probe.filter(isComparable)] },
      };
    }),
  ),
];

describe.concurrent('real Redis answers the lessons as the engine does', () => {
  for (const { id, steps } of [...lessons, { id: 'drill', steps: drillSteps }]) {
    for (const step of steps) {
      routesOf(step).forEach((route, index) => {
        const played = transcript(step, route);
        if (!played.some(({ action, isSetup }) => action.kind === 'command' && !isSetup)) return;
        test(`${id}/${step.id}, route ${index + 1}`, ({ expect }) => replayOnRealRedis(played, expect));
      });
    }
  }
});
