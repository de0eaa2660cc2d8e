import { create } from 'zustand';
import type { Session } from '../state/session';

export type Mode = 'commands' | 'lua';

/** What each session's editor shows. It is closed if there is no entry. */
const useModes = create<Partial<Record<string, Mode>>>(() => ({}));

export function useEditorMode(session: Session): Mode | undefined {
  return useModes((modes) => modes[session.id]);
}

export function showEditor(session: Session, mode: Mode | undefined): void {
  useModes.setState({ [session.id]: mode });
  session.noteLearnerMove();
  if (session.store.getState().pane === 'side') session.showPane('stage');
}
