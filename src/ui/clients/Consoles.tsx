import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { clientOf } from '../console/transcript';
import { EditorToggle } from '../editor/EditorSlot';
import { useMessages } from '../i18n';
import { MOST_CONSOLES } from '../state/consoles';
import { useSession, useSessionState } from '../state/hooks';
import { ClientConsole } from './ClientConsole';
import styles from './Consoles.module.css';
import { MESSAGES } from './messages';

/** A console for each client: side by side, or as tabs on a phone. */
export function Consoles(): ReactNode {
  const text = useMessages(MESSAGES);
  const { consoles } = useSession();
  const active = useStore(consoles.store, (state) => state.active);
  const open = useSessionState(useShallow(({ status }) => status.clients.map(({ client }) => client)));
  const clients = [...new Set([1, active, ...open])].sort((a, b) => a - b);
  const several = clients.length > 1;

  return (
    <div className={styles.consoles} data-several={several}>
      {several && (
        <nav className={styles.tabs} aria-label={text.clients}>
          {clients.map((client) => (
            <Tab key={client} client={client} active={client === active} />
          ))}
        </nav>
      )}
      <div className={styles.row}>
        {clients.map((client) => (
          <ClientConsole key={client} client={client} active={client === active} named={several}>
            <EditorToggle className={styles.add} />
            {clients.length < MOST_CONSOLES && (
              <button className={styles.add} title={text.addTitle} onClick={() => void consoles.add()}>
                {text.add}
              </button>
            )}
          </ClientConsole>
        ))}
      </div>
    </div>
  );
}

function Tab({ client, active }: { client: number; active: boolean }): ReactNode {
  const text = useMessages(MESSAGES);
  const { consoles, transcript } = useSession();
  const latestId = useStore(
    transcript.store,
    ({ entries }) => entries.findLast((entry) => clientOf(entry) === client)?.id ?? 0,
  );
  const [seenId, setSeenId] = useState(latestId);
  if (active && seenId !== latestId) setSeenId(latestId);
  const isUnread = latestId > seenId;
  const name = isUnread ? `${text.client(client)} ${text.unread}` : text.client(client);
  return (
    <button aria-label={name} aria-pressed={active} onClick={() => consoles.activate(client)}>
      #{client}
      {isUnread && <span className={styles.unread} />}
    </button>
  );
}
