import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import { Console, type ConsoleProps } from '../console/Console';
import { defineMessages, useMessages } from '../i18n';
import { useSession, useSessionState } from '../state/hooks';
import { IconButton } from '../widgets/Button';
import styles from './Workbench.module.css';

const messages = defineMessages({
  en: { enlarge: 'Enlarge the console', shrink: 'Shrink the console' },
  zh: { enlarge: '放大控制台', shrink: '缩小控制台' },
});

const MOST_COMPLETIONS = 50;

export function ConsolePane(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const large = useSessionState((state) => state.pane === 'console');
  const entries = useStore(session.transcript.store, (state) => state.entries);
  const db = useSessionState((state) => state.status.db);
  const draft = useSessionState((state) => state.draft);
  const handlers = useMemo<Omit<ConsoleProps, 'entries' | 'db' | 'draft'>>(
    () => ({
      onSubmit: (line) => void session.submit(line),
      onDraftTaken: () => session.setDraft(null),
      onClear: () => session.transcript.clear(),
      completeKey: async (prefix) =>
        (await session.keys({ prefix, limit: MOST_COMPLETIONS })).map(({ key }) => key),
    }),
    [session],
  );
  return (
    <div className={styles.console} onInput={() => session.noteLearnerMove()}>
      <Console entries={entries} db={db} draft={draft} {...handlers} />
      <IconButton
        className={styles.resize}
        icon={large ? 'down' : 'up'}
        label={large ? text.shrink : text.enlarge}
        onClick={() => session.showPane(large ? 'stage' : 'console')}
      />
    </div>
  );
}
