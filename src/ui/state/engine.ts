import type { Api } from '../../worker/api';

/** The worker's API as the page sees it: every call answers later. */
export type Engine = {
  [Call in keyof Api]: (...args: Parameters<Api[Call]>) => Promise<Awaited<ReturnType<Api[Call]>>>;
};

export interface Restartable {
  /**
   * Ends the worker and starts another. The call that it was at fails with `Stopped`. All others wait until
   * `recover` has rebuilt the world through the engine that it is given.
   */
  restart(recover: (engine: Engine) => Promise<void>): Promise<void>;
}

export class Stopped extends Error {}
