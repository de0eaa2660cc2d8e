import { createStore } from 'zustand';
import type { Workload } from '../../engine/world/action';
import type { PageOutcome } from '../../worker/api';
import type { RunProgress } from '../../worker/workloads';
import { Stopped } from './engine';
import type { Session } from './session';

export interface RunState extends RunProgress {
  workload: Workload;
  phase: 'running' | 'cancelling' | 'ended';
}

/** The stage is redrawn after this many slices of a run, which lets each move of its picture end. */
const SLICES_PER_PICTURE = 10;

/** Runs a session's workloads in slices, and keeps the measurements of the latest. */
export class Workloads {
  readonly store = createStore<{ run: RunState | null }>(() => ({ run: null }));

  constructor(private readonly session: Session) {}

  private get run(): RunState {
    return this.store.getState().run!;
  }

  /** For a task that has its turn in the session's queue. */
  async perform(workload: Workload): Promise<PageOutcome> {
    const { engine, id, store, player, travel } = this.session;
    const { stopsPressed } = travel;
    const started = await engine.startWorkload(id, workload);
    this.store.setState({ run: { ...started, workload, phase: 'running' } });
    try {
      for (let slice = 1; this.run.phase === 'running' && this.run.done < this.run.total; slice++) {
        const { progress, status } = await engine.advanceWorkload(id);
        this.update(progress);
        if (progress.done < progress.total) store.setState({ status });
        if (slice % SLICES_PER_PICTURE === 0) player.skipToPresent();
      }
      const { progress, outcome } = await engine.finishWorkload(id);
      this.update({ ...progress, phase: 'ended' });
      return outcome;
    } catch (error) {
      // The world is back where it was, so nothing is left of the run to chart.
      this.forget();
      throw stopsPressed === travel.stopsPressed ? error : new Stopped();
    }
  }

  /** Ends the run after its present slice. What it has done stays. */
  cancel(): void {
    if (this.store.getState().run?.phase === 'running') this.update({ phase: 'cancelling' });
  }

  forget(): void {
    this.store.setState({ run: null });
  }

  private update(change: Partial<RunState>): void {
    this.store.setState({ run: { ...this.run, ...change } });
  }
}
