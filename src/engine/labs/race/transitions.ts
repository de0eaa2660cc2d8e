import { type Cast, freshThread } from './cast';
import { disconnected } from './models/database';
import { type State, type Transition, withProcess } from './state';
import { step } from './step';
import { passTime, withHeartbeats } from './time';
import type { Fault, Turn } from './turn';

/* The rules of scheduling. The learner and the search both choose from what `transitionsFrom` offers. */

function crash(cast: Cast, state: State, client: string): State {
  const own = cast.actors.filter((actor) => actor.client === client);
  const database = state.database && disconnected(state.database, client);
  if (!own[0].isService) return withProcess({ ...state, database }, client, { health: 'crashed' });
  const threads = own.reduce((all, actor) => all.with(actor.index, freshThread(actor)), state.threads);
  return withProcess({ ...state, database, threads }, client, { health: 'up' });
}

function inRedis(cast: Cast, state: State, kind: 'replicate' | 'failover' | 'partition'): State {
  return { ...state, redis: [cast.redis.after(state.redis[0]!, { kind }).state] };
}

function* clientFaults(cast: Cast, state: State, mayCause: (fault: Fault) => boolean): Generator<Transition> {
  for (const { index, client, of } of cast.actors) {
    const { health } = state.processes[client];
    if (of !== undefined || health === 'crashed' || state.threads[index].phase !== 'running') continue;
    if (health === 'paused') {
      const resumed = withProcess(state, client, { health: 'up' });
      yield { turn: { kind: 'resume', client }, state: withHeartbeats(cast, resumed) };
    } else if (mayCause('pause')) {
      yield { turn: { kind: 'pause', client }, state: withProcess(state, client, { health: 'paused' }) };
    }
    if (mayCause('crash')) yield { turn: { kind: 'crash', client }, state: crash(cast, state, client) };
  }
}

function* serverFaults(cast: Cast, state: State, mayCause: (fault: Fault) => boolean): Generator<Transition> {
  const may = (fault: Fault): boolean => (cast.scenario.faults?.includes(fault) ?? false) && mayCause(fault);
  if (cast.isReplicated) {
    if (state.redis[0]!.nodes[1].role === 'promoted') return;
    for (const kind of ['failover', 'partition'] as const) {
      const isPartitioned = kind === 'partition';
      if (may(kind)) yield { turn: { kind }, state: { ...inRedis(cast, state, kind), isPartitioned } };
    }
    return;
  }
  for (const [index, node] of state.redis.entries()) {
    for (const kind of ['stop', 'restart'] as const) {
      const after = kind === 'stop' ? null : cast.redis.empty;
      if (!may(kind) || node === after) continue;
      yield { turn: { kind, node: index + 1 }, state: { ...state, redis: state.redis.with(index, after) } };
    }
  }
  if (state.isPartitioned) {
    yield { turn: { kind: 'heal' }, state: withHeartbeats(cast, { ...state, isPartitioned: false }) };
  } else if (may('partition'))
    yield { turn: { kind: 'partition' }, state: { ...state, isPartitioned: true } };
}

/** What happens before any time can pass: a client that has begun does not dawdle unless it is paused. */
function urgentTransitions(cast: Cast, state: State): Transition[] {
  const steps = cast.actors
    .filter(
      ({ index, client }) =>
        state.threads[index].phase === 'running' && state.processes[client].health === 'up',
    )
    .flatMap((actor) => step(cast, state, actor) ?? []);
  if (!cast.isReplicated || state.redis[0]!.nodes[0].unreplicated.length === 0) return steps;
  return [...steps, { turn: { kind: 'replicate' }, state: inRedis(cast, state, 'replicate') }];
}

export function transitionsFrom(
  cast: Cast,
  state: State,
  mayCause: (fault: Fault) => boolean = () => true,
): Transition[] {
  const urgent = urgentTransitions(cast, state);
  const arrivals = cast.actors
    .filter(({ index }) => state.threads[index].phase === 'new')
    .flatMap((actor) => step(cast, state, actor) ?? []);
  const passing = urgent.length === 0 ? passTime(cast, state) : null;
  return [
    ...urgent,
    ...arrivals,
    ...(passing ? [passing] : []),
    ...clientFaults(cast, state, mayCause),
    ...serverFaults(cast, state, mayCause),
  ];
}

function isSameTurn(a: Turn, b: Turn): boolean {
  const subjectOf = (turn: Turn): unknown =>
    'thread' in turn ? turn.thread : 'client' in turn ? turn.client : 'node' in turn ? turn.node : null;
  return a.kind === b.kind && subjectOf(a) === subjectOf(b);
}

/** Far more than any program here takes between two waits. */
const MOST_STEPS_BEFORE_TIME_PASSES = 60;

/**
 * A learner's turn, or nothing if it cannot be taken. Asked to let time pass, the running clients first get on
 * with whatever they can do now, a step each in turn.
 */
export function take(cast: Cast, state: State, turn: Turn): Transition[] {
  if (turn.kind !== 'pass') return transitionsFrom(cast, state).filter((each) => isSameTurn(each.turn, turn));
  const taken: Transition[] = [];
  while (taken.length < MOST_STEPS_BEFORE_TIME_PASSES) {
    const present = taken.at(-1)?.state ?? state;
    const urgent = urgentTransitions(cast, present);
    if (urgent.length === 0) {
      const passing = passTime(cast, present);
      return passing === null ? [] : [...taken, passing];
    }
    taken.push(urgent[taken.length % urgent.length]);
  }
  return [];
}
