import { EMPTY_ZOOKEEPER } from './models/zookeeper';
import { isPausing, type Line, parseLine, type Target } from './program';
import { LoneNode } from './redis/lone-node';
import { RedisStates } from './redis/redis-states';
import { ReplicatedPair } from './redis/replicated-pair';
import type { Scenario, ThreadPlan } from './scenario';
import type { Scripts } from './scripts';
import type { Process, State, Thread } from './state';

export interface Actor extends ThreadPlan {
  /** Its place in `State.threads`. */
  index: number;
  /** The name of its process. */
  client: string;
  lines: readonly Line[];
}

/** A scenario made ready to run: what stays the same through all its schedules. */
export class Cast {
  readonly actors: readonly Actor[];
  readonly clients: readonly string[];
  readonly redis: RedisStates;
  readonly start: State;

  constructor(
    readonly scenario: Scenario,
    readonly scripts: Scripts,
  ) {
    this.actors = scenario.threads.map((plan, index) => ({
      ...plan,
      index,
      client: plan.of ?? plan.name,
      lines: plan.program.map(parseLine),
    }));
    this.clients = [...new Set(this.actors.map(({ client }) => client))];
    this.redis = new RedisStates(
      this.isReplicated ? new ReplicatedPair(scripts, scenario.cutOff!.client) : new LoneNode(scripts),
    );
    this.start = this.firstState();
  }

  get isReplicated(): boolean {
    return this.scenario.redis === 'replicated';
  }

  uses(target: Target): boolean {
    return this.actors.some(({ lines }) =>
      lines.some(({ statement }) => statement.kind === 'request' && statement.target === target),
    );
  }

  isCutOff({ isPartitioned }: State, client: string, target: Target): boolean {
    const { cutOff } = this.scenario;
    return isPartitioned && !this.isReplicated && cutOff?.client === client && cutOff.from === target;
  }

  private firstState(): State {
    const { redis = 1, setup = [], row } = this.scenario;
    const node = setup.reduce(
      (state, text) => this.redis.after(state, { kind: 'request', client: 'setup', text }).state,
      this.redis.empty,
    );
    const processOf = (client: string): Process => ({ health: 'up', variables: { $me: client }, timerMs: 0 });
    return {
      threads: this.actors.map(freshThread),
      processes: Object.fromEntries(this.clients.map((client) => [client, processOf(client)])),
      redis: Array.from({ length: redis === 'replicated' ? 1 : redis }, () => node),
      database:
        row === undefined
          ? null
          : {
              row,
              lockedBy: null,
              replica: this.uses('replica') ? row : null,
              unapplied: [],
              binlog: this.uses('binlog') ? [] : null,
            },
      zookeeper: EMPTY_ZOOKEEPER,
      isPartitioned: false,
      lockOwner: null,
      thief: null,
      error: null,
    };
  }
}

export function freshThread(actor: Actor): Thread {
  const first = actor.lines.findIndex(({ statement }) => isPausing(statement));
  return actor.isService || actor.of !== undefined
    ? threadAt(actor, first)
    : { phase: 'new', line: 0, sleepMs: 0, node: 0 };
}

/** A sleep begins as soon as its line is reached. */
export function threadAt({ lines }: Actor, line: number): Thread {
  if (line >= lines.length) return { phase: 'done', line: lines.length, sleepMs: 0, node: 0 };
  const { statement } = lines[line];
  return { phase: 'running', line, sleepMs: statement.kind === 'sleep' ? statement.ms : 0, node: 0 };
}
