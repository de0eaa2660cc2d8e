import type { Reply } from '../../protocol/reply';
import type { Database } from './models/database';
import type { ZooKeeper } from './models/zookeeper';
import type { Datum, Target, Variables } from './program';
import type { RedisState } from './redis/redis-states';
import type { KeyContents } from './redis/rig';
import type { Turn } from './turn';

export interface Thread {
  readonly phase: 'new' | 'running' | 'done';
  /** The line that it runs next, from 0. */
  readonly line: number;
  /** What is left of the sleep at that line. */
  readonly sleepMs: number;
  /** The node that an `each` line asks next, from 0. */
  readonly node: number;
}

export interface Process {
  readonly health: 'up' | 'paused' | 'crashed';
  readonly variables: Variables;
  /** What is left on its own timer. */
  readonly timerMs: number;
}

/** Everything at one moment. Times are what is left of each, so that the same situation met later is the same. */
export interface State {
  readonly threads: readonly Thread[];
  readonly processes: Readonly<Record<string, Process>>;
  /** Null for a node that is down. A primary and its replica are one entry. */
  readonly redis: readonly (RedisState | null)[];
  readonly database: Database | null;
  readonly zookeeper: ZooKeeper;
  readonly isPartitioned: boolean;

  /* The rest is the onlooker's knowledge, for invariants. No program can read it. */
  /** Who last created the key `lock`. */
  readonly lockOwner: string | null;
  /** Who deleted that key while it was another's. */
  readonly thief: string | null;
  /** The first error that Redis has replied with. */
  readonly error: { client: string; text: string } | null;
}

export interface Exchange {
  target: Target;
  /** For an `each` line, from 1. */
  node: number | null;
  /** The request, with the variables' values. */
  text: string;
  /** Redis's reply, a model's value, or why there is neither. */
  answer: { reply: Reply } | { value: Datum } | { failure: 'unreachable' | 'session-expired' };
}

export interface Transition {
  turn: Turn;
  state: State;
  /** The line that a step was about, and what it asked there. */
  line?: number;
  exchange?: Exchange;
  passedMs?: number;
}

export const LOCK_KEY = 'lock';

/** A key of the first Redis node. */
export function keyIn({ redis }: State, name: string): KeyContents | undefined {
  return redis[0]?.nodes[0].keys.find(({ key }) => key === name);
}

export function withProcess(state: State, client: string, changes: Partial<Process>): State {
  return {
    ...state,
    processes: { ...state.processes, [client]: { ...state.processes[client], ...changes } },
  };
}
