import { wrap } from 'comlink';
import type { Api, WorldId } from '../../worker/api';
import type { Engine } from './engine';
import { Session } from './session';

const worker = new Worker(new URL('../../worker.ts', import.meta.url), { type: 'module' });

export const engine: Engine = wrap<Api>(worker);

/** They outlive their pages, so the sandbox is as it was left after a visit to a lesson. */
export const sessions: Record<WorldId, Session> = {
  sandbox: new Session(engine, 'sandbox'),
  demo: new Session(engine, 'demo'),
  lesson: new Session(engine, 'lesson'),
};

// A worker that fails to load answers no call, so nothing else would tell the learner.
worker.addEventListener('error', (event) => {
  for (const session of Object.values(sessions)) session.fail(event.message ?? 'The engine did not load.');
});
