import { errorReply, type Reply } from '../../../protocol/reply';
import { type NodeContents, type RedisEvent, type Rig, TooMuchData } from './rig';

export interface RedisOutcome {
  state: RedisState;
  /** Undefined if the client would be left waiting. */
  reply: Reply | undefined;
}

/** A state that Redis has been seen in. There is one object for each, so it can stand in many schedules. */
export class RedisState {
  readonly outcomes = new Map<string, RedisOutcome>();

  constructor(
    readonly id: number,
    readonly nodes: readonly NodeContents[],
    /** A way to get here from the start. */
    readonly history: readonly RedisEvent[],
  ) {}

  toJSON(): number {
    return this.id;
  }
}

function nameOf(event: RedisEvent): string {
  if (event.kind === 'request') return `${event.client} ${event.text}`;
  return event.kind === 'pass' ? `pass ${event.ms}` : event.kind;
}

/**
 * Lets a real engine go back and forth in time. Thousands of schedules meet only dozens of states of Redis, so
 * the engine is asked once about each event in each state, and its answer is remembered.
 */
export class RedisStates {
  readonly empty: RedisState;
  private readonly known = new Map<string, RedisState>();
  /** The state that the rig is in now, or null if it has to be reset. */
  private live: RedisState | null;

  constructor(private readonly rig: Rig) {
    this.live = this.empty = this.recognise([]);
  }

  after(state: RedisState, event: RedisEvent): RedisOutcome {
    const name = nameOf(event);
    let outcome = state.outcomes.get(name);
    if (outcome === undefined) state.outcomes.set(name, (outcome = this.tryOut(state, event)));
    return outcome;
  }

  private tryOut(state: RedisState, event: RedisEvent): RedisOutcome {
    const isThere = this.live === state;
    this.live = null;
    if (!isThere) {
      this.rig.reset();
      for (const earlier of state.history) this.rig.apply(earlier);
    }
    const reply = this.rig.apply(event);
    if (reply === undefined) return { state, reply };
    try {
      this.live = this.recognise([...state.history, event]);
      return { state: this.live, reply };
    } catch (error) {
      if (error instanceof TooMuchData) return { state, reply: errorReply(error.message) };
      throw error;
    }
  }

  private recognise(history: readonly RedisEvent[]): RedisState {
    const nodes = this.rig.look();
    const print = JSON.stringify(nodes);
    if (!this.known.has(print)) this.known.set(print, new RedisState(this.known.size, nodes, history));
    return this.known.get(print)!;
  }
}
