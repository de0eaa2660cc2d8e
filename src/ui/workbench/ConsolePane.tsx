import type { ReactNode } from 'react';
import { Consoles } from '../clients/Consoles';
import { EditorSlot } from '../editor/EditorSlot';
import { defineMessages, useMessages } from '../i18n';
import { useSession, useSessionState } from '../state/hooks';
import { IconButton } from '../widgets/Button';
import styles from './Workbench.module.css';

const messages = defineMessages({
  en: { enlarge: 'Enlarge the console', shrink: 'Shrink the console' },
  zh: { enlarge: '放大控制台', shrink: '缩小控制台' },
});

export function ConsolePane(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const large = useSessionState((state) => state.pane === 'console');
  return (
    <div className={styles.console} onInput={() => session.noteLearnerMove()}>
      <EditorSlot />
      <Consoles />
      <IconButton
        className={styles.resize}
        icon={large ? 'down' : 'up'}
        label={large ? text.shrink : text.enlarge}
        onClick={() => session.showPane(large ? 'stage' : 'console')}
      />
    </div>
  );
}
