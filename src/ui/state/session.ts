import { createStore } from 'zustand';
import type { ViewName } from '../../engine/frames/frame';
import type { PanelName } from '../../engine/frames/panel';
import type { Subject } from '../../engine/frames/subject';
import type { Action } from '../../engine/world/action';
import type { WorldStatus } from '../../engine/world/outcome';
import type { Inspection, KeySummary, Query } from '../../engine/world/query';
import type { KeyFilter, PageOutcome, WorldId, WorldSetup } from '../../worker/api';
import { interpretLine } from '../console/interpret-line';
import type { ViewDefinition } from '../views/definition';
import { Consoles } from './consoles';
import { type Engine, type Restartable, Stopped } from './engine';
import type { TimelineStep } from './history';
import { livePicture } from './live';
import { Player, type Scene } from './player';
import { type MakeWorld, TimeTravel } from './time-travel';
import { Transcript } from './transcript';
import { Workloads } from './workloads';

/** Which pane a phone shows. A larger screen shows them all, and gives `console` more room. */
export type Pane = 'side' | 'stage' | 'console';

export interface SessionState {
  loaded: boolean;
  status: WorldStatus;
  clockRunning: boolean;
  /** Whether the worker has been at one task for long enough to notice. */
  busy: boolean;
  pane: Pane;
  /** What the stage shows in place of the player's view. */
  panel: PanelName | null;
  /** Goes up whenever the learner types or runs something. */
  learnerMoves: number;
  /** A line on its way to the console's input, for the learner to change. */
  draft: string | null;
}

export interface SessionSetup extends WorldSetup {
  view?: ViewName;
  subject?: Subject;
  /** Keeps the stage on `view` whatever the commands do. */
  pinned?: boolean;
  panel?: PanelName;
  clockRunning?: boolean;
  /** Has the stage play several actions from the first, and not only the last. */
  playsEveryMove?: boolean;
}

export type OutcomeListener = (outcome: PageOutcome, action: Action) => void;

const CLOCK_INTERVAL_MS = 100;
/** After a long action or in a hidden tab, the clock loses time rather than leaping. */
const LONGEST_CLOCK_STEP_MS = 1000;
const BUSY_AFTER_MS = 200;

/** The page's side of one world: it sends actions in order, and hands what comes back to console and stage. */
export class Session {
  readonly store = createStore<SessionState>(() => ({
    loaded: false,
    status: { elapsedMs: 0, db: 0, keyCount: 0, msToNextExpiry: null, clients: [] },
    clockRunning: false,
    busy: false,
    pane: 'side',
    panel: null,
    learnerMoves: 0,
    draft: null,
  }));

  readonly player = new Player((request) =>
    livePicture(this.engine, this.id, this.state.status.db, request).catch(
      (error: unknown): Pick<Scene, 'subject' | 'picture'> => {
        this.fail(error);
        return { subject: null, picture: null };
      },
    ),
  );

  readonly transcript: Transcript = new Transcript({
    openFrame: (...place) => {
      void this.travel.returnToPresent().then(() => this.player.openFrame(...place));
      this.showPane('stage');
    },
    stateOf: (client) => this.consoles.stateOf(client),
    jumpTo: (elapsedMs) => {
      const ms = Math.ceil(elapsedMs - this.state.status.elapsedMs);
      if (ms > 0) void this.run([{ kind: 'advance', ms }]);
    },
  });

  readonly consoles = new Consoles(this);
  readonly workloads = new Workloads(this);
  readonly travel: TimeTravel;

  private readonly listeners = new Set<OutcomeListener>();
  private queue: Promise<unknown> = Promise.resolve();
  private waitingTasks = 0;
  private playsEveryMove = false;

  constructor(
    readonly engine: Engine,
    readonly id: WorldId,
    worker: Restartable,
  ) {
    this.travel = new TimeTravel(this, worker);
  }

  private get state(): SessionState {
    return this.store.getState();
  }

  /** Starts over on a fresh world, with an empty console and timeline. */
  load({ seed, setup, ...opening }: SessionSetup): Promise<void> {
    return this.startOver(opening, (engine) => engine.load(this.id, { seed, setup }));
  }

  /** The same, on the world that `makeWorld` has the worker build. */
  async startOver(
    {
      view,
      subject,
      pinned = false,
      panel,
      clockRunning = false,
      playsEveryMove = false,
    }: Omit<SessionSetup, keyof WorldSetup>,
    makeWorld: MakeWorld,
  ): Promise<void> {
    this.workloads.cancel();
    this.playsEveryMove = playsEveryMove;
    this.store.setState({ loaded: true, clockRunning, panel: panel ?? null });
    await this.enqueue(async () => {
      const viewBefore = this.player.store.getState().focus.view;
      this.travel.begin(makeWorld);
      this.store.setState({ status: await makeWorld(this.engine) });
      this.transcript.clear();
      this.consoles.activate(1);
      this.workloads.forget();
      // The worker can take a while to start, and a tab that was picked meanwhile must stay.
      const { focus } = this.player.store.getState();
      const chosen = subject ? 'subject' : view ? 'view' : 'nothing';
      this.player.reset(
        focus.view === viewBefore
          ? { view: view ?? 'dict', subject: subject ?? null, pinned, chosen }
          : focus,
      );
    });
  }

  /** Runs actions for the learner, with their lines in the console. The stage plays the last, as a rule. */
  async run(actions: Action[]): Promise<void> {
    this.noteLearnerMove();
    if (this.state.pane === 'side') this.showPane('stage');
    const earlier = new Set(this.player.store.getState().steps);
    for (const [index, action] of actions.entries()) {
      // Queued all at once, so that the clock cannot come between them.
      void this.perform(action, { play: index === actions.length - 1 });
    }
    await this.queue;
    if (this.playsEveryMove) {
      this.player.playFromFirstOf(this.player.store.getState().steps.filter((step) => !earlier.has(step)));
    }
  }

  /** Runs a view's example, and keeps the stage on that view to show it. */
  runExample({ name, example }: ViewDefinition<ViewName>): Promise<void> {
    this.showPanel(null);
    this.player.setFocus({ view: name, subject: null, chosen: 'view' });
    return this.run(example);
  }

  /** Runs a line as the console does. */
  async submit(line: string, client = 1): Promise<void> {
    this.noteLearnerMove();
    const meaning = interpretLine(line);
    if (meaning.kind === 'command') {
      await this.perform({ kind: 'command', argv: meaning.argv, client }, { line });
      return;
    }
    await this.enqueue(async () => {
      if (meaning.kind === 'clear') return this.transcript.clear(client);
      this.transcript.echo(line, client);
      if (meaning.kind === 'help') this.transcript.add({ kind: 'help', topic: meaning.topic, client });
      if (meaning.kind === 'invalid-line') this.transcript.add({ kind: 'invalid-line', client });
    });
  }

  /** Performs one action, whoever asks. It answers null if the action was refused or the engine threw. */
  perform(
    action: Action,
    { line, play = true }: { line?: string; play?: boolean } = {},
  ): Promise<PageOutcome | null> {
    const { stopsPressed } = this.travel;
    this.travel.abandonVisit();
    return this.enqueue(async () => {
      if (stopsPressed !== this.travel.stopsPressed) return null;
      await this.travel.leavePast();
      if (action.kind === 'command') this.consoles.activate(action.client ?? 1);
      this.transcript.begin(action, line);
      const result = await this.send(action);
      if (result) this.transcript.report(action, result.outcome, result.steps, !this.state.clockRunning);
      if (play) this.player.present(result?.steps ?? []);
      else this.player.record(result?.steps ?? []);
      return result?.outcome ?? null;
    });
  }

  inspect<View extends ViewName>(query: Query<View>): Promise<Inspection<View>> {
    return this.engine.inspect(this.id, query) as Promise<Inspection<View>>;
  }

  keys(filter: KeyFilter, db = this.state.status.db): Promise<KeySummary[]> {
    return this.engine.keys(this.id, db, filter);
  }

  /** Hears of every action that succeeds, the running clock's too. Returns the way to stop listening. */
  onOutcome(listener: OutcomeListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  setClockRunning(clockRunning: boolean): void {
    this.store.setState({ clockRunning });
  }

  showPane(pane: Pane): void {
    this.store.setState({ pane });
  }

  showPanel(panel: PanelName | null): void {
    this.store.setState({ panel });
  }

  setDraft(draft: string | null, client = 1): void {
    if (draft !== null) this.consoles.activate(client);
    this.store.setState({ draft });
    if (draft !== null && this.state.pane === 'side') this.showPane('stage');
  }

  noteLearnerMove(): void {
    this.store.setState({ learnerMoves: this.state.learnerMoves + 1 });
  }

  /** Passes real time on to the world while its clock is running, until the returned function is called. */
  driveClock(): () => void {
    let last = Date.now();
    const timer = setInterval(() => {
      if (this.waitingTasks > 0) return;
      const ms = Math.min(Date.now() - last, LONGEST_CLOCK_STEP_MS);
      last = Date.now();
      const isPresent = this.travel.store.getState().visiting === null;
      if (this.state.clockRunning && isPresent && ms > 0) void this.enqueue(() => this.advanceClock(ms));
    }, CLOCK_INTERVAL_MS);
    return () => clearInterval(timer);
  }

  private async advanceClock(ms: number): Promise<void> {
    const result = await this.send({ kind: 'advance', ms, isBackground: true });
    if (!result) return;
    this.transcript.deliver(result.outcome);
    this.transcript.reportFrames(result.steps);
    this.player.clockAdvanced(result.steps);
  }

  private async send(action: Action): Promise<{ outcome: PageOutcome; steps: TimelineStep[] } | null> {
    let outcome: PageOutcome;
    try {
      const isWorkload = action.kind === 'fill' || action.kind === 'traffic';
      outcome = await (isWorkload ? this.workloads.perform(action) : this.engine.perform(this.id, action));
    } catch (error) {
      // Redis has its own error for every bad command, so only other actions can be refused.
      const refused = action.kind !== 'command' && error instanceof Error && error.name === 'RangeError';
      if (refused) this.transcript.refuse((error as Error).message);
      else this.fail(error);
      return null;
    }
    const changedDatabase = outcome.status.db !== this.state.status.db;
    this.store.setState({ status: outcome.status });
    const steps = this.travel.record(outcome);
    if (changedDatabase) this.player.forgetSubject();
    for (const listener of this.listeners) listener(outcome, action);
    return { outcome, steps };
  }

  /** Shows an error as our bug. The clock stops, or it would meet the same bug ten times a second. */
  fail(error: unknown): void {
    if (error instanceof Stopped) return;
    this.setClockRunning(false);
    this.transcript.add({ kind: 'bug', message: String(error) });
  }

  /** Runs a task when those before it are done, and nothing else meanwhile. It answers null if the task threw. */
  enqueue<Result>(task: () => Promise<Result>): Promise<Result | null> {
    this.waitingTasks++;
    const done = this.queue.then(async () => {
      const timer = setTimeout(() => this.store.setState({ busy: true }), BUSY_AFTER_MS);
      try {
        return await task();
      } catch (error) {
        this.fail(error);
        return null;
      } finally {
        clearTimeout(timer);
        if (--this.waitingTasks === 0) this.store.setState({ busy: false });
      }
    });
    this.queue = done;
    return done;
  }
}
