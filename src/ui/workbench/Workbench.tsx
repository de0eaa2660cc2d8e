import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { defineMessages, useMessages } from '../i18n';
import { Stage } from '../stage/Stage';
import { SessionContext, useShownSession } from '../state/hooks';
import type { Pane, Session } from '../state/session';
import { Busy } from '../timeline/Busy';
import { Timeline } from '../timeline/Timeline';
import { ConsolePane } from './ConsolePane';
import styles from './Workbench.module.css';

const messages = defineMessages({
  en: { panes: 'Panes', stage: 'Internals', console: 'Console' },
  zh: { panes: '面板', stage: '内部结构', console: '控制台' },
});

interface WorkbenchProps {
  session: Session;
  /** The side pane, and the name of its tab on a phone. */
  children: ReactNode;
  sideTitle: string;
  /** Shown above the stage on a phone, where the side pane cannot be seen beside it. */
  banner?: ReactNode;
}

/** A side pane beside one session's stage, timeline and console. The session's clock runs only while it is shown. */
export function Workbench({ session, children, sideTitle, banner }: WorkbenchProps): ReactNode {
  const text = useMessages(messages);
  const pane = useStore(session.store, (state) => state.pane);
  const busy = useStore(session.store, (state) => state.busy);
  const titles: Record<Pane, string> = { side: sideTitle, stage: text.stage, console: text.console };

  useEffect(() => {
    useShownSession.setState({ session });
    const stopClock = session.driveClock();
    return () => {
      stopClock();
      useShownSession.setState({ session: null });
    };
  }, [session]);

  return (
    <SessionContext value={session}>
      <div className={styles.workbench} data-pane={pane} aria-busy={busy}>
        <aside className={styles.side} aria-label={sideTitle}>
          {children}
        </aside>
        {banner && <div className={styles.banner}>{banner}</div>}
        <div className={styles.stage}>
          <Stage />
          <Timeline />
        </div>
        <ConsolePane />
        <Busy className={styles.busy} />
        <nav className={styles.panes} aria-label={text.panes}>
          {(['side', 'stage', 'console'] as const).map((name) => (
            <button key={name} aria-pressed={name === pane} onClick={() => session.showPane(name)}>
              {titles[name]}
            </button>
          ))}
        </nav>
      </div>
    </SessionContext>
  );
}
