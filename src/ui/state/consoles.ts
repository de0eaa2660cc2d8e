import { createStore } from 'zustand';
import type { Bytes } from '../../engine/base/bytes';
import type { ClientState } from '../../engine/world/client-state';
import type { Session } from './session';

export const MOST_CONSOLES = 6;
const MOST_COMPLETIONS = 50;

/** A session's consoles. Which are open is part of its world, so a replay brings them back. */
export class Consoles {
  /** The console that was used last: a phone shows only that one, and a draft goes to it. */
  readonly store = createStore<{ active: number }>(() => ({ active: 1 }));

  constructor(private readonly session: Session) {}

  private get open(): ClientState[] {
    return this.session.store.getState().status.clients;
  }

  stateOf(client: number): ClientState | undefined {
    return this.open.find((state) => state.client === client);
  }

  /** Some of the keys that start like this, in the database of the console that was used last. */
  async completeKey(prefix: Bytes): Promise<Bytes[]> {
    const db = this.stateOf(this.store.getState().active)?.db;
    return (await this.session.keys({ prefix, limit: MOST_COMPLETIONS }, db)).map(({ key }) => key);
  }

  activate(client: number): void {
    this.store.setState({ active: client });
  }

  async add(): Promise<void> {
    const client = this.unusedNumber();
    await this.change(client, 'open');
    this.session.setDraft('', client);
  }

  async close(client: number): Promise<void> {
    await this.change(client, 'close');
    this.session.transcript.clear(client);
    this.session.setDraft('', 1);
  }

  /** Ctrl+C gets a client out of waiting or listening by connecting again. Like redis-cli, it keeps its database. */
  async interrupt(client: number): Promise<void> {
    const state = this.stateOf(client);
    if (!state || !isOccupied(state)) return;
    await this.change(client, 'open');
    if (state.db !== 0) await this.session.submit(`SELECT ${state.db}`, client);
  }

  /** Puts a line, unsent, in another console that is free to run it in `db`, opening one if need be. */
  async offerElsewhere(line: string, db: number): Promise<void> {
    const free = this.open.find((state) => !isOccupied(state) && !state.transaction && state.db === db);
    const client = free?.client ?? this.unusedNumber();
    if (!free) await this.change(client, 'open');
    if (!free && db !== 0) await this.session.submit(`SELECT ${db}`, client);
    this.session.setDraft(line, client);
  }

  private unusedNumber(): number {
    let client = 1;
    while (this.stateOf(client)) client++;
    return client;
  }

  private async change(client: number, change: 'open' | 'close'): Promise<void> {
    this.session.noteLearnerMove();
    await this.session.perform({ kind: 'connection', client, change }, { play: false });
  }
}

/** Whether redis-cli would be waiting for the server instead of showing its prompt. */
export function isOccupied({ blocked, isPostponed, subscriptions, isMonitor }: ClientState): boolean {
  return blocked !== null || isPostponed || subscriptions.count > 0 || isMonitor;
}
