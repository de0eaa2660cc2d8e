import { Random } from '../../base/random';
import { Agenda } from './agenda';
import { traceBackground } from './background';
import { BlockingServer } from './blocking-server';
import { BudgetSpent } from './budget';
import { Guest } from './guest';
import { Handlers } from './handlers';
import { Kernel } from './kernel';
import { Line } from './line';
import { Load } from './load';
import type { Machine } from './machine';
import { nodeFor } from './node';
import type { Phase, PhaseKind, Summary, Trace } from './picture';
import { Reactor } from './reactor';
import type { Settings } from './settings';
import { Tracer } from './tracer';

const MOST_SLOWLOG_ENTRIES = 5;

const IDLE_KINDS: PhaseKind[] = ['sleep', 'blocked-accept', 'blocked-read'];

export interface RunResult {
  summary: Omit<Summary, 'number'>;
  trace: Trace;
}

function timeByKind(phases: Phase[]): Summary['mainThread'] {
  const totals: Summary['mainThread'] = {};
  for (const { kind, start, end } of phases) totals[kind] = (totals[kind] ?? 0) + end - start;
  return totals;
}

function assemble(settings: Settings, seed: number): Machine {
  const node = nodeFor(settings, seed);
  const agenda = new Agenda();
  const kernel = new Kernel(agenda, settings.roundTripMs * 1000);
  const tracer = new Tracer(node.clock.work);
  const handlers = new Handlers(node.server, kernel, tracer, settings);
  for (let count = 0; count < settings.idleConnections; count++) new Line(kernel, 'idle').openAtOnce();
  traceBackground(node, tracer);
  return { settings, node, agenda, kernel, handlers, tracer };
}

function serve(machine: Machine): Summary['cutShort'] {
  const { settings, node } = machine;
  const loop = settings.waitsWith === 'blocking' ? new BlockingServer(machine) : new Reactor(machine);
  try {
    while (!node.hasExited && loop.turn()) continue;
  } catch (error) {
    if (error instanceof BudgetSpent) return 'too-much-work';
    throw error;
  }
  return node.hasExited ? 'server-exited' : null;
}

/** Puts a load on a new node. The same settings and seed always give the same result. */
export function run(settings: Settings, seed: number): RunResult {
  const machine = assemble(settings, seed);
  const { node, agenda, kernel, handlers, tracer } = machine;
  const load = new Load(settings, agenda, kernel, new Random(seed));
  const guest = new Guest(settings, agenda, kernel);

  const cutShort = serve(machine);
  if (cutShort === null) tracer.waitUntil('sleep', Math.max(agenda.now, settings.durationMs * 1000));
  const endedAt = tracer.now;
  agenda.runUntil(endedAt);
  agenda.now = endedAt;
  const figures = load.finish(endedAt, cutShort === 'too-much-work');
  guest.finish();

  const phases = tracer.phases.sort((first, second) => first.start - second.start);
  const mainThread = timeByKind(phases.filter(({ thread }) => thread === 0));
  const idleMicros = IDLE_KINDS.reduce((sum, kind) => sum + (mainThread[kind] ?? 0), 0);
  const countOf = (wanted: PhaseKind): number => phases.filter(({ kind }) => kind === wanted).length;
  return {
    summary: {
      settings,
      endedAt,
      cutShort,
      ...figures,
      mainThread,
      busyShare: 1 - idleMicros / endedAt,
      elsewhere: timeByKind(phases.filter(({ thread }) => thread !== 0)),
      calls: { read: countOf('read'), write: countOf('write'), accept: countOf('accept') },
      commandsExecuted: handlers.budget.commands,
      guestReplies: guest.replies,
      slowLog: node.server.slowLog.entries.slice(-MOST_SLOWLOG_ENTRIES).reverse(),
      keysLeft: node.server.keyspace.databases[0].keys.size,
    },
    trace: {
      phases,
      turns: tracer.turns,
      requests: [...load.drawnRequests, ...guest.requests],
      threadsActive: tracer.threadsActive.map(([start, end]) => [start, Math.min(end, endedAt)]),
    },
  };
}
