import { wrap } from 'comlink';
import type { Api } from '../../worker/api';
import { type Engine, type Restartable, Stopped } from './engine';

type Call = (engine: Engine) => Promise<unknown>;

/** A worker that starts at its first call, and can be ended in the middle of one. */
export class WorkerLink implements Restartable {
  /** It stays the same across restarts. */
  readonly engine = new Proxy({} as Engine, {
    get:
      (_, name: keyof Engine) =>
      (...args: unknown[]) =>
        this.call((engine) => (engine[name] as (...args: unknown[]) => Promise<unknown>)(...args)),
  });

  private running: { worker: Worker; engine: Engine } | null = null;
  private recovery: Promise<unknown> = Promise.resolve();
  /** Oldest first, so the first is the one that the worker is at. */
  private readonly unanswered = new Map<
    Call,
    { resolve: (answer: unknown) => void; reject: (error: unknown) => void }
  >();

  /** A worker that fails to load answers no call, so only `onError` can tell the learner. */
  constructor(private readonly onError: (message: string) => void) {}

  restart(recover: (engine: Engine) => Promise<void>): Promise<void> {
    const [culprit, ...waiting] = this.unanswered;
    this.unanswered.clear();
    this.close();
    const recovered = recover(this.start());
    this.recovery = Promise.allSettled([recovered]);
    culprit?.[1].reject(new Stopped());
    for (const [call, { resolve, reject }] of waiting) this.call(call).then(resolve, reject);
    return recovered;
  }

  close(): void {
    this.running?.worker.terminate();
    this.running = null;
  }

  private async call(call: Call): Promise<unknown> {
    await this.recovery;
    return new Promise((resolve, reject) => {
      this.unanswered.set(call, { resolve, reject });
      call(this.running?.engine ?? this.start())
        .finally(() => this.unanswered.delete(call))
        .then(resolve, reject);
    });
  }

  private start(): Engine {
    const worker = new Worker(new URL('../../worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => this.onError(event.message ?? 'The engine did not load.'));
    this.running = { worker, engine: wrap<Api>(worker) };
    return this.running.engine;
  }
}
