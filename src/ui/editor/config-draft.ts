import type { Session } from '../state/session';
import { documentsOf } from './documents';

/** Brings the editor up to date with the server's redis.conf. In the sandbox, edits that were not applied stay. */
export function followConfigFile(session: Session, file: string): void {
  const { conf: draft, confBase: base } = documentsOf(session);
  // The editor's lines always end in LF.
  const text = file.replaceAll('\r\n', '\n');
  if (text === base.get()) return;
  if (draft.get() === base.get() || session.id !== 'sandbox') draft.set(text);
  base.set(text);
}

/** Puts a redis.conf in the editor, as an edit of the server's own. */
export async function draftConfigFile(session: Session, text: string): Promise<void> {
  followConfigFile(session, (await session.engine.shownConfigFile(session.id)).text);
  documentsOf(session).conf.set(text);
}
