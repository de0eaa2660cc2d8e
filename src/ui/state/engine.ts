import type { Api } from '../../worker/api';

/** The worker's API as the page sees it: every call answers later. */
export type Engine = {
  [Call in keyof Api]: (...args: Parameters<Api[Call]>) => Promise<Awaited<ReturnType<Api[Call]>>>;
};
