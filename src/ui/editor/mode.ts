import { create } from 'zustand';
import type { Session } from '../state/session';

export type Mode = 'commands' | 'lua' | 'conf';

/** What each session's editor shows. It is closed if there is no entry. */
const useModes = create<Partial<Record<string, Mode>>>(() => ({}));

export function useEditorMode(session: Session): Mode | undefined {
  return useModes((modes) => modes[session.id]);
}

/** The sessions whose editor a lesson has opened. The learner is reading, so it must not take the focus. */
const openedUnasked = new WeakSet<Session>();

export function wasOpenedUnasked(session: Session): boolean {
  return openedUnasked.has(session);
}

/** Opens the editor for a lesson's step. Returns the way to close it, unless the learner has turned to another mode. */
export function offerEditor(session: Session, mode: Mode): () => void {
  openedUnasked.add(session);
  useModes.setState({ [session.id]: mode });
  return () => {
    if (useModes.getState()[session.id] === mode) useModes.setState({ [session.id]: undefined });
  };
}

export function showEditor(session: Session, mode: Mode | undefined): void {
  openedUnasked.delete(session);
  useModes.setState({ [session.id]: mode });
  session.noteLearnerMove();
  if (session.store.getState().pane === 'side') session.showPane('stage');
}
