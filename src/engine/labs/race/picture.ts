import { formatReply } from '../../protocol/format-reply';
import { isArrayReply } from '../../protocol/reply';
import type { Actor, Cast } from './cast';
import { believers, type InvariantName, type Violation, violationIn } from './invariants';
import type { Database } from './models/database';
import type { Znode } from './models/zookeeper';
import type { Target, Variables } from './program';
import type { NodeContents } from './redis/rig';
import { datumOfReply } from './requests';
import type { Role, Scenario } from './scenario';
import type { GroupName, ScenarioName } from './scenarios';
import type { ScriptName } from './scripts';
import type { SearchReport } from './search';
import type { Exchange, State, Transition } from './state';
import { step } from './step';
import { take, transitionsFrom } from './transitions';
import type { Bounds, Fault, Turn } from './turn';

export interface ThreadPicture {
  status: 'new' | 'ready' | 'sleeping' | 'waiting' | 'cut-off' | 'paused' | 'crashed' | 'done';
  line: number;
  sleepMs: number;
  /** The node that an `each` line asks next, from 1. */
  node: number;
  variables: Variables;
}

/** What a turn did. */
export interface Happening {
  turn: Turn;
  line: number | null;
  exchange: (Omit<Exchange, 'answer'> & { reply: string; failure: string | null }) | null;
  passedMs: number;
  /** The keys and znodes that went as time passed. */
  expired: string[];
}

export interface Moment {
  /** Null at the start. */
  happening: Happening | null;
  elapsedMs: number;
  threads: ThreadPicture[];
  nodes: NodeContents[];
  database: Database | null;
  znodes: readonly Znode[] | null;
  isPartitioned: boolean;
  /** The clients that believe that they hold the lock. */
  believers: string[];
  violation: Violation | null;
  /** What the scheduler can do next. */
  turns: Turn[];
}

export interface ScriptPicture {
  name: ScriptName;
  source: string;
  original: string;
  /** Whether a lesson has set it to be repaired. */
  isDraft: boolean;
  /** Why it does not compile. */
  error: string | null;
}

export interface RacePicture {
  groups: Record<GroupName, ScenarioName[]>;
  scenario: ScenarioName;
  threads: { name: string; client: string; role: Role; program: readonly string[] }[];
  hasLock: boolean;
  invariants: readonly InvariantName[];
  faults: Fault[];
  cutOff: Scenario['cutOff'] | null;
  /** The scenario's own bounds, or those of the latest search. */
  bounds: Bounds;
  scripts: ScriptPicture[];
  /** The start, and the moment after each turn of the schedule. */
  moments: Moment[];
  /** The first moment that the latest move made. The page plays from there. */
  playFrom: number;
  /** Whether the schedule is a search's, and not the learner's. */
  isFound: boolean;
  search: SearchReport | null;
  limits: { turns: number; faults: number; scriptLength: number; states: number };
}

const DOWN: NodeContents = { role: 'single', isDown: true, keys: [], watches: [], unreplicated: [] };
const USES_REDIS: readonly Target[] = ['redis', 'each'];

function statusOf(cast: Cast, state: State, actor: Actor): ThreadPicture['status'] {
  const { phase, sleepMs, line } = state.threads[actor.index];
  const { health } = state.processes[actor.client];
  if (phase === 'done') return 'done';
  if (health !== 'up') return health;
  if (sleepMs > 0) return 'sleeping';
  if (step(cast, state, actor) !== null) return phase === 'new' ? 'new' : 'ready';
  const { statement } = actor.lines[line];
  return statement.kind === 'request' && cast.isCutOff(state, actor.client, statement.target)
    ? 'cut-off'
    : 'waiting';
}

function exchangeOf({ answer, ...request }: Exchange): Happening['exchange'] {
  if ('failure' in answer) return { ...request, reply: '', failure: answer.failure };
  if ('value' in answer) return { ...request, reply: String(answer.value ?? 'nil'), failure: null };
  const reply = isArrayReply(answer.reply) ? datumOfReply(answer.reply) : formatReply(answer.reply, 2);
  return { ...request, reply: String(reply).replace(/^\(integer\) /, ''), failure: null };
}

function namesIn({ redis, zookeeper }: State): string[] {
  const keys = redis.flatMap(
    (state) => state?.nodes.flatMap((node) => node.keys.map(({ key }) => key)) ?? [],
  );
  return [...keys, ...zookeeper.children.map(({ name }) => name)];
}

function happeningOf(before: State, { turn, state, line, exchange, passedMs }: Transition): Happening {
  const [had, has] = [namesIn(before), namesIn(state)];
  const countIn = (names: string[], name: string): number => names.filter((each) => each === name).length;
  return {
    turn,
    line: line ?? null,
    exchange: exchange ? exchangeOf(exchange) : null,
    passedMs: passedMs ?? 0,
    expired: passedMs ? [...new Set(had)].filter((name) => countIn(has, name) < countIn(had, name)) : [],
  };
}

export interface Entry {
  state: State;
  moment: Moment;
}

function entryOf(cast: Cast, state: State, happening: Happening | null, elapsedMs: number): Entry {
  const turns = transitionsFrom(cast, state)
    .map(({ turn }) => turn)
    .filter(({ kind }) => kind !== 'pass');
  if (take(cast, state, { kind: 'pass' }).length > 0) turns.push({ kind: 'pass' });
  const threads = cast.actors.map((actor) => {
    const { line, sleepMs, node } = state.threads[actor.index];
    const { variables } = state.processes[actor.client];
    return { status: statusOf(cast, state, actor), line, sleepMs, node: node + 1, variables };
  });
  const usesRedis = USES_REDIS.some((target) => cast.uses(target));
  const moment: Moment = {
    happening,
    elapsedMs,
    threads,
    nodes: usesRedis ? state.redis.flatMap((redis) => redis?.nodes ?? [DOWN]) : [],
    database: state.database,
    znodes: cast.uses('zk') ? state.zookeeper.children : null,
    isPartitioned: state.isPartitioned,
    believers: believers(state),
    violation: violationIn(cast, state),
    turns,
  };
  return { state, moment };
}

export function firstEntry(cast: Cast): Entry {
  return entryOf(cast, cast.start, null, 0);
}

export function entryAfter(cast: Cast, { state, moment }: Entry, transition: Transition): Entry {
  const happening = happeningOf(state, transition);
  return entryOf(cast, transition.state, happening, moment.elapsedMs + happening.passedMs);
}
