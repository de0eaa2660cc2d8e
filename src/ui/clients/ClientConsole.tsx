import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import type { ClientState } from '../../engine/world/client-state';
import { Console, type ConsoleProps } from '../console/Console';
import { clientOf } from '../console/transcript';
import { useMessages } from '../i18n';
import { isOccupied } from '../state/consoles';
import { useHasSeveralNodes, useSession, useSessionState } from '../state/hooks';
import { Icon } from '../widgets/Icon';
import styles from './Consoles.module.css';
import { MESSAGES } from './messages';

const ClientFacts = lazy(() => import('./ClientFacts'));
const ConsoleTarget = lazy(() => import('../network/ConsoleTarget'));

type Handlers = Pick<ConsoleProps, 'onSubmit' | 'onDraftTaken' | 'onClear' | 'onInterrupt' | 'completeKey'>;

interface ClientConsoleProps {
  client: number;
  active: boolean;
  /** A console that is alone needs no name. */
  named: boolean;
  /** More tools for its bar. */
  children: ReactNode;
}

function hasFacts(state: ClientState): boolean {
  const { isConnected, transaction, watched, isWatchBroken } = state;
  return (
    !isConnected ||
    Boolean(state.isStalled) ||
    isOccupied(state) ||
    transaction !== null ||
    watched.count > 0 ||
    isWatchBroken
  );
}

export function ClientConsole({ client, active, named, children }: ClientConsoleProps): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const { consoles, transcript } = session;
  const [showsWire, setShowsWire] = useState(false);
  const entries = useStore(
    transcript.store,
    useShallow((state) => state.entries.filter((entry) => clientOf(entry) === client)),
  );
  // The running clock brings a new state ten times a second, so only what is drawn here is selected.
  const { address, db, inTransaction, protocol, showsFacts } = useSessionState(
    useShallow(({ status }) => {
      const state = status.clients.find((candidate) => candidate.client === client);
      return {
        address: state?.address,
        db: state?.db ?? 0,
        inTransaction: Boolean(state?.transaction),
        protocol: state?.protocol ?? 2,
        showsFacts: state !== undefined && hasFacts(state),
      };
    }),
  );
  const hasSeveralNodes = useHasSeveralNodes();
  const draft = useSessionState((state) => (active ? state.draft : null));
  const handlers = useMemo<Handlers>(
    () => ({
      onSubmit: (line) => void session.submit(line, client),
      onDraftTaken: () => session.setDraft(null),
      onClear: () => session.transcript.clear(client),
      onInterrupt: () => void session.consoles.interrupt(client),
      completeKey: (prefix) => session.consoles.completeKey(prefix),
    }),
    [session, client],
  );

  return (
    <div
      className={styles.client}
      role="group"
      aria-label={text.client(client)}
      data-active={active}
      onFocus={() => consoles.activate(client)}
    >
      <div className={styles.bar}>
        {named && (
          <span className={styles.name}>
            <strong>{text.client(client)}</strong> db {db}
          </span>
        )}
        <Suspense>{hasSeveralNodes && <ConsoleTarget client={client} />}</Suspense>
        <button title={text.wireTitle} aria-pressed={showsWire} onClick={() => setShowsWire(!showsWire)}>
          RESP{protocol}
        </button>
        {children}
        {client !== 1 && (
          <button aria-label={text.close(client)} onClick={() => void consoles.close(client)}>
            <Icon name="cross" />
          </button>
        )}
      </div>
      <Console
        entries={entries}
        prompt={{ address, db, inTransaction }}
        showsWire={showsWire}
        draft={draft}
        {...handlers}
      >
        <Suspense>{showsFacts && <ClientFacts client={client} />}</Suspense>
      </Console>
    </div>
  );
}
