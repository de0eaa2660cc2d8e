import { createStore } from 'zustand';
import type { Cue, Snapshot, Verdict } from '../../lessons/attempt';
import type { StepAddress } from '../../worker/lessons';
import type { Engine } from '../state/engine';
import type { Session } from '../state/session';

export interface StepState {
  /** Null until the step's world is ready. */
  snapshot: Snapshot | null;
  /** The option that the learner chose, if they chose one before seeing the answer. */
  guess: string | null;
  verdict: Verdict | null;
  /** While a script plays, no other can be started. */
  playing: boolean;
}

/** Plays one step of a lesson on the lesson session. The worker judges; this only asks. */
export class StepPlayer {
  readonly store = createStore<StepState>(() => ({
    snapshot: null,
    guess: null,
    verdict: null,
    playing: false,
  }));

  private isOpen = false;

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
    const stopListening = this.session.onOutcome(() => {
      if (!this.state.playing) this.refresh().catch((error: unknown) => this.session.fail(error));
    });
    void this.reset();
    return () => {
      this.isOpen = false;
      stopListening();
    };
  }

  reset(): Promise<void> {
    return this.exclusively(async () => {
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
    const staging = await this.engine.stagingOf(this.address);
    if (!this.isOpen) return;
    await this.session.startOver(staging, () => this.engine.startStep(this.address));
    await this.refresh();
  }

  private async play(cues: Cue[]): Promise<void> {
    if (!this.isOpen || cues.length === 0) return;
    await this.session.run(cues.map((cue) => cue.action));
    await this.refresh();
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
