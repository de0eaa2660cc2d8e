import type { WorldId } from '../../worker/api';
import { Session } from './session';
import { WorkerLink } from './worker-link';

/** Each has a worker of its own, so that stopping one costs the others nothing. */
export function createSession(id: WorldId): Session {
  const link = new WorkerLink((message) => session.fail(message));
  const session: Session = new Session(link.engine, id, link);
  return session;
}

/** They outlive their pages, so the sandbox is as it was left after a visit to a lesson. */
export const sessions = {
  sandbox: createSession('sandbox'),
  demo: createSession('demo'),
  lesson: createSession('lesson'),
};

/** The lessons' worker. */
export const { engine } = sessions.lesson;
