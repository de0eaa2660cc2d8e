import type { Action } from '../../engine/world/action';
import type { PageOutcome } from '../../worker/api';
import { FRAME_MS } from '../state/player';
import type { Session } from '../state/session';
import type { Demo } from './demos/demo';

export interface DemoProgress {
  beat: number;
  /** `yielded` means that the learner took over. */
  state: 'playing' | 'finished' | 'yielded';
}

/** Time to take in the first picture, and to start reading a beat's words, before something happens. */
const LEAD_IN_MS = 900;

/** Plays a demo on a fresh world, at the pace of the stage, until it ends or the learner does anything. */
export class Director {
  private readonly stopper = new AbortController();
  private beat = 0;

  constructor(
    private readonly session: Session,
    private readonly report: (progress: DemoProgress) => void,
  ) {}

  async play(demo: Demo): Promise<void> {
    const { session, stopper } = this;
    const unsubscribe = session.store.subscribe((state, previous) => {
      if (state.learnerMoves !== previous.learnerMoves) this.end('yielded');
    });
    stopper.signal.addEventListener('abort', unsubscribe);
    this.report({ beat: 0, state: 'playing' });
    try {
      await session.load({ ...demo.world, pinned: true });
      for (const [index, beat] of demo.beats.entries()) {
        stopper.signal.throwIfAborted();
        this.beat = index;
        this.report({ beat: index, state: 'playing' });
        await this.wait(LEAD_IN_MS);
        await beat.play({ run: (action) => this.run(action), inspect: (query) => session.inspect(query) });
      }
      this.end('finished');
    } catch (error) {
      if (!stopper.signal.aborted) throw error;
    }
  }

  stop(): void {
    this.stopper.abort();
  }

  private end(state: DemoProgress['state']): void {
    this.stop();
    this.session.player.hold({ pinned: false, chosen: 'view' });
    this.report({ beat: this.beat, state });
  }

  private async run(action: Action): Promise<PageOutcome> {
    this.stopper.signal.throwIfAborted();
    const outcome = await this.session.perform(action);
    if (!outcome) this.end('yielded');
    const showsFrames = this.session.player.store.getState().playhead !== null;
    await this.wait(showsFrames ? 0 : FRAME_MS * 1.5);
    return outcome!;
  }

  /** Waits this long, and then for the stage to come to rest. So pausing the timeline pauses the demo. */
  private async wait(ms: number): Promise<void> {
    const { store } = this.session.player;
    await new Promise((resolve) => setTimeout(resolve, ms / store.getState().speed));
    while (store.getState().mode !== 'resting' && !this.stopper.signal.aborted) {
      await new Promise<void>((resolve) => {
        const unsubscribe = store.subscribe(() => {
          unsubscribe();
          resolve();
        });
      });
    }
    this.stopper.signal.throwIfAborted();
  }
}
