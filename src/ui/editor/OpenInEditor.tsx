import { type ReactNode, useContext } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { SessionContext } from '../state/hooks';
import { type LuaScript, openLua } from './documents';

export const OPEN_MESSAGES = defineMessages({
  en: { open: 'Open in the editor' },
  zh: { open: '在编辑器中打开' },
});

export function OpenInEditor({ script, className }: { script: LuaScript; className: string }): ReactNode {
  const text = useMessages(OPEN_MESSAGES);
  const session = useContext(SessionContext);
  // A listing is also shown away from any workbench, as on the revision sheet.
  if (!session) return null;
  return (
    <button className={className} onClick={() => openLua(session, script)}>
      {text.open}
    </button>
  );
}
