import { createStore } from 'zustand';
import type { WorldStatus } from '../../engine/world/outcome';
import type { LoggedAction } from '../../engine/world/simulation';
import type { PageOutcome } from '../../worker/api';
import { rewriteNote, stopNote } from '../timeline/notes';
import type { Engine, Restartable } from './engine';
import type { TimelineStep } from './history';
import { Journal, requestOf, shareDone } from './journal';
import { replay } from './replay';
import type { Session } from './session';

/** Has a worker build the world as it is before the first entry of the journal. */
export type MakeWorld = (engine: Engine) => Promise<WorldStatus>;

export interface TravelState {
  stopCount: number;
  /** Whether the journal begins at an RDB, with no way further back. */
  hasBase: boolean;
  /** The entry of the journal that the stage is at, in a copy of the world. Null is the present. */
  visiting: number | null;
  /** The entry that a replay is on its way to. */
  target: number | null;
  /** A replay that rebuilds the world cannot be stopped, since stopping is such a replay. */
  progress: { share: number; canStop: boolean } | null;
  /** Goes up whenever the log has been cut or put back. */
  rewrites: number;
}

/** Everything that a session does by replaying its journal: visits to the past, undo, and Stop. */
export class TimeTravel {
  readonly journal = new Journal();
  readonly store = createStore<TravelState>(() => ({
    stopCount: 0,
    hasBase: false,
    visiting: null,
    target: null,
    progress: null,
    rewrites: 0,
  }));

  /** How often Stop was pressed. An action that was queued before a Stop is dropped. */
  stopsPressed = 0;
  private makeWorld: MakeWorld | null = null;
  private stepsOfPresent: TimelineStep[] | null = null;
  private lastStepId = 0;

  constructor(
    private readonly session: Session,
    private readonly worker: Restartable,
  ) {}

  private get state(): TravelState {
    return this.store.getState();
  }

  /** The worker's world is now what `makeWorld` and `log` add up to. With null, Stop leaves an empty one. */
  begin(makeWorld: MakeWorld | null, log: readonly LoggedAction[] = [], hasBase = false): void {
    this.makeWorld = makeWorld;
    this.stepsOfPresent = null;
    this.store.setState({ visiting: null, target: null, hasBase });
    this.write(0, log);
  }

  /** Enters an action that the worker has performed, and gives its steps. */
  record(outcome: PageOutcome): TimelineStep[] {
    this.write(outcome.logIndex, [outcome.logged]);
    return this.stepsOf(outcome);
  }

  /** Shows the entry at `index`. While a replay is on its way, only the latest wish counts. */
  async visit(index: number, fromMicros?: number): Promise<void> {
    this.session.noteLearnerMove();
    this.store.setState({ target: index });
    await this.session.enqueue(async () => {
      try {
        while (this.state.target === index && index < this.journal.log.length) {
          this.stepsOfPresent ??= this.session.player.store.getState().steps;
          const end = this.journal.endOf(index);
          const reached = await this.session.engine.visit(this.session.id, end, fromMicros);
          if (typeof reached !== 'number') return this.arrive(index, reached);
          const share = shareDone(this.journal.log.slice(0, end + 1), reached);
          this.store.setState({ progress: { share, canStop: true } });
        }
      } finally {
        if (this.state.target === index) this.store.setState({ target: null });
        if (this.state.progress?.canStop) this.store.setState({ progress: null });
      }
    });
  }

  /** One frame back, and past the oldest frame at hand, into the action before it. */
  async back(): Promise<void> {
    const { player } = this.session;
    if (this.state.target !== null || player.back()) return;
    const oldest = this.state.visiting ?? player.store.getState().steps.at(0)?.logIndex ?? 0;
    if (!(await this.visitNeighbour(oldest, -1))) return;
    player.skipToPresent();
    player.back();
  }

  async next(): Promise<void> {
    const { player } = this.session;
    const { visiting, target } = this.state;
    if (target !== null) return;
    if (visiting === null || player.store.getState().playhead) player.next();
    else if (!(await this.visitNeighbour(visiting, 1))) await this.returnToPresent();
  }

  async returnToPresent(): Promise<void> {
    if (this.state.visiting === null && this.state.target === null)
      return this.session.player.skipToPresent();
    this.abandonVisit();
    await this.session.enqueue(() => this.leavePast());
  }

  abandonVisit(): void {
    if (this.state.target !== null) this.store.setState({ target: null });
  }

  /** For a task that already has its turn in the session's queue. */
  async leavePast(): Promise<void> {
    if (this.stepsOfPresent === null) return;
    const { engine, id, store, player } = this.session;
    store.setState({ status: await engine.present(id) });
    player.replaceSteps(this.stepsOfPresent);
    this.stepsOfPresent = null;
    this.store.setState({ visiting: null });
    player.skipToPresent();
  }

  /** Takes back the learner's last action, and the time that has passed since. */
  undo(): Promise<void> {
    return this.rewrite(({ log, stops }) => log.slice(0, stops.at(-1) ?? log.length));
  }

  /** Makes the moment on the stage the present, so that things can go differently from there. */
  goOnFromHere(): Promise<void> {
    const step = this.session.player.store.getState().playhead?.step;
    const index = this.state.visiting ?? step?.logIndex ?? Infinity;
    return this.rewrite(({ log }) => {
      const last = log.at(index);
      const isCronStep = step !== undefined && last?.kind === 'run-until' && last.request === null;
      return isCronStep
        ? [...log.slice(0, index), { ...last, elapsedMicros: step.atMicros }]
        : log.slice(0, this.journal.endOf(index) + 1);
    });
  }

  /** Ends whatever the worker is at, and rebuilds the world as it was before. */
  stop(): void {
    const { session, makeWorld } = this;
    if (this.state.progress?.canStop === false) return;
    const wasVisit = this.state.target !== null;
    this.stopsPressed++;
    this.abandonVisit();
    const recovered = this.worker.restart(async (engine) => {
      if (makeWorld) await this.rebuild(engine, makeWorld);
      else await engine.load(session.id, { seed: 0 });
    });
    void session.enqueue(async () => {
      await recovered;
      if (!makeWorld) return;
      await this.leavePast();
      if (!wasVisit) session.transcript.add({ kind: 'note', note: stopNote() });
    });
  }

  private async rewrite(
    choose: (journal: Journal) => LoggedAction[],
    unstrikeLines?: () => void,
  ): Promise<void> {
    const { session, journal, makeWorld } = this;
    session.noteLearnerMove();
    // A running clock would at once undo the point of going back to a key that was about to expire.
    session.setClockRunning(false);
    this.abandonVisit();
    await session.enqueue(async () => {
      if (makeWorld === null || makeWorld !== this.makeWorld) return;
      await this.leavePast();
      const before = [...journal.log];
      const stopsBefore = journal.stops.length;
      const log = choose(journal);
      const differing = log.findIndex((action, index) => action !== before[index]);
      const shared = differing === -1 ? log.length : differing;
      const dropped = stopsBefore - journal.stopsBefore(shared);
      this.write(shared, log.slice(shared));
      await this.rebuild(session.engine, makeWorld);

      const { player } = session;
      player.replaceSteps(player.store.getState().steps.filter((step) => step.logIndex < shared));
      player.skipToPresent();
      this.store.setState({ rewrites: this.state.rewrites + 1 });
      const unstrike = session.transcript.strikeFrom(shared);
      unstrikeLines?.();
      const putBack = (): void => void (makeWorld === this.makeWorld && this.rewrite(() => before, unstrike));
      const restored = journal.stops.length - journal.stopsBefore(shared);
      session.transcript.add({ kind: 'note', note: rewriteNote(dropped, restored, putBack) });
    });
  }

  private async rebuild(engine: Engine, makeWorld: MakeWorld): Promise<void> {
    const { id, store } = this.session;
    const { log } = this.journal;
    const report = (done: number): void =>
      this.store.setState({ progress: { share: shareDone(log, done), canStop: false } });
    try {
      report(0);
      await makeWorld(engine);
      await replay(engine, id, log, report);
      store.setState({ status: await engine.present(id) });
    } finally {
      this.store.setState({ progress: null });
    }
  }

  /** Passes over runs of the clock in which cron did nothing. Says whether there was somewhere to go. */
  private async visitNeighbour(from: number, direction: 1 | -1): Promise<boolean> {
    const { log } = this.journal;
    for (let index = from + direction; index >= 0 && index < log.length; index += direction) {
      if (index < this.journal.stops[0] && direction === -1) break;
      if (this.journal.isSequel(index)) continue;
      await this.visit(index);
      if (this.state.visiting !== index) return false;
      if (requestOf(log[index]) || this.session.player.store.getState().steps.length > 0) return true;
    }
    return false;
  }

  private arrive(index: number, outcome: PageOutcome): void {
    const { player, store } = this.session;
    const changedDatabase = outcome.status.db !== store.getState().status.db;
    store.setState({ status: outcome.status });
    this.store.setState({ visiting: index });
    player.replaceSteps([]);
    if (changedDatabase) player.forgetSubject();
    player.present(this.stepsOf(outcome), 'paused');
  }

  stepsOf({ steps, logIndex }: PageOutcome): TimelineStep[] {
    if (this.journal.isSequel(logIndex)) return [];
    return steps.map((step) => ({ ...step, id: ++this.lastStepId, logIndex }));
  }

  private write(index: number, actions: readonly LoggedAction[]): void {
    this.journal.write(index, actions);
    const stopCount = this.journal.stops.length;
    if (stopCount !== this.state.stopCount) this.store.setState({ stopCount });
  }
}
