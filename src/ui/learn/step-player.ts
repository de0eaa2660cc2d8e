import { createStore } from 'zustand';
import type { Frame } from '../../engine/frames/frame';
import type { Cue, Snapshot, Verdict } from '../../lessons/attempt';
import type { Staging } from '../../lessons/format';
import type { StepAddress } from '../../worker/lessons';
import type { Engine } from '../state/engine';
import type { TimelineStep } from '../state/history';
import type { Session } from '../state/session';
import { type Detour, detourAfter } from './detour';

export interface StepState {
  /** Null until the step's world is ready. */
  snapshot: Snapshot | null;
  /** The option that the learner chose, if they chose one before seeing the answer. */
  guess: string | null;
  verdict: Verdict | null;
  detour: Detour | null;
  /** While a script plays, no other can be started. */
  playing: boolean;
}

/** Plays one step of a lesson on the lesson session. The worker judges; this only asks. */
export class StepPlayer {
  readonly store = createStore<StepState>(() => ({
    snapshot: null,
    guess: null,
    verdict: null,
    detour: null,
    playing: false,
  }));

  private isOpen = false;
  private hasGuessed = false;
  private staging: Staging | null = null;

  constructor(
    private readonly engine: Engine,
    readonly session: Session,
    private readonly address: StepAddress,
  ) {}

  private get state(): StepState {
    return this.store.getState();
  }

  /** Loads the step's world and follows it until the returned function is called. */
  open(): () => void {
    this.isOpen = true;
    const follow = (): void => {
      if (!this.state.playing) this.refresh().catch((error: unknown) => this.session.fail(error));
    };
    const stopListening = this.session.onOutcome(({ status }, action) => {
      const { playing, detour } = this.state;
      if (!playing) this.store.setState({ detour: detourAfter(detour, action, status) });
      follow();
    });
    const stopWatching = this.session.travel.store.subscribe((state, previous) => {
      if (state.rewrites === previous.rewrites) return;
      this.store.setState({ detour: null });
      follow();
    });
    void this.reset();
    return () => {
      this.isOpen = false;
      stopListening();
      stopWatching();
    };
  }

  reset(): Promise<void> {
    return this.exclusively(async () => {
      this.hasGuessed = false;
      this.store.setState({ guess: null, verdict: null });
      await this.loadWorld();
    });
  }

  run(name: string): Promise<void> {
    return this.exclusively(async () => {
      if (this.state.snapshot!.runs[name].fresh) await this.loadWorld();
      await this.play(this.state.snapshot!.runs[name].cues);
    });
  }

  predict(guess: string | null): Promise<void> {
    return this.exclusively(async () => {
      this.hasGuessed = true;
      this.store.setState({ guess });
      await this.loadWorld();
      await this.play(this.state.snapshot!.prediction);
      if (this.isOpen) this.store.setState({ verdict: await this.engine.stepVerdict() });
    });
  }

  restartTask(): Promise<void> {
    return this.exclusively(() => this.returnToTask());
  }

  solve(): Promise<void> {
    return this.exclusively(async () => {
      await this.returnToTask();
      await this.play(this.state.snapshot!.solution);
    });
  }

  /** A task that follows a prediction begins where the prediction's script ended. */
  private async returnToTask(): Promise<void> {
    await this.loadWorld();
    await this.play(this.state.snapshot!.prediction);
  }

  private async loadWorld(): Promise<void> {
    this.staging = await this.engine.stagingOf(this.address, this.hasGuessed);
    if (!this.isOpen) return;
    this.store.setState({ detour: null });
    await this.session.startOver(this.staging, (engine) => engine.startStep(this.address));
    await this.refresh();
  }

  private async play(cues: Cue[]): Promise<void> {
    if (!this.isOpen || cues.length === 0) return;
    const { player } = this.session;
    const earlier = new Set(player.store.getState().steps);
    await this.session.run(cues.map((cue) => cue.action));
    if (this.isOpen && this.staging?.skipsTo) {
      const added = player.store.getState().steps.filter((step) => !earlier.has(step));
      this.showSummary(added, this.staging);
    }
    await this.refresh();
  }

  private showSummary(steps: TimelineStep[], { view, skipsTo }: Staging): void {
    if (skipsTo === 'present') return this.session.player.skipToPresent();
    const isInView = (frame: Frame): boolean => frame.view === view;
    const size = (step: TimelineStep): number => step.frames.filter(isInView).length;
    const busiest = steps.toSorted((a, b) => size(a) - size(b)).at(-1);
    const summary =
      busiest?.frames.findIndex((frame) => isInView(frame) && frame.event.kind === skipsTo) ?? -1;
    if (busiest && summary >= 0) this.session.player.openFrame(busiest.id, summary, view);
  }

  private async refresh(): Promise<void> {
    if (this.isOpen) this.store.setState({ snapshot: await this.engine.stepSnapshot() });
  }

  private async exclusively(task: () => Promise<void>): Promise<void> {
    if (this.state.playing) return;
    this.store.setState({ playing: true });
    try {
      await task();
    } catch (error) {
      this.session.fail(error);
    } finally {
      this.store.setState({ playing: false });
    }
  }
}
