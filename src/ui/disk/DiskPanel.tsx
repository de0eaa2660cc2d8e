import { type ReactNode, useCallback, useState } from 'react';
import type { FileRequest } from '../../worker/disk-scene';
import { defineMessages, useMessages } from '../i18n';
import { LostWrites } from '../network/LostWrites';
import { useNetwork } from '../network/use-network';
import { useSession, useSessionState } from '../state/hooks';
import { useFollowed } from '../state/use-followed';
import { displayBytes } from '../views/kit';
import { ChildView } from './ChildView';
import styles from './Disk.module.css';
import { DiskToolbar } from './DiskToolbar';
import { FileList } from './FileList';
import { FileReader } from './FileReader';
import { Invitation } from './Invitation';
import { News } from './News';
import { Stages } from './Stages';

const messages = defineMessages({
  en: { state: 'The server’s persistence', log: 'Server log' },
  zh: { state: '服务器的持久化状态', log: '服务器日志' },
});

const LOG_LINES_SHOWN = 20;

export default function DiskPanel(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const [request, setRequest] = useState<FileRequest>({ path: null, first: null });
  const scene = useFollowed(
    useCallback(() => session.engine.diskScene(session.id, request), [session, request]),
  );
  const network = useNetwork().picture;
  const shown = useSessionState(({ status }) => status.network?.shown ?? 1);
  const consoleNode = useSessionState(
    ({ status }) => status.clients.find(({ client }) => client === 1)?.node ?? 1,
  );
  const node = network?.nodes[shown - 1];
  if (!scene || !network || !node) return <div className={styles.frame} />;

  const { files, opened, persistence } = scene;
  const hasConsole = consoleNode === shown;
  return (
    <div className={styles.frame}>
      <div className={styles.panel} data-roomy="shared">
        <DiskToolbar
          picture={scene}
          node={node}
          isWriting={network.writer?.isRunning ?? false}
          hasConsole={hasConsole}
        />
        <div className={styles.state} role="group" aria-label={text.state} tabIndex={0}>
          <Stages picture={scene} state={node.state} />
          <News node={node} persistence={persistence} network={network} />
          <LostWrites ledger={network.ledger} isLone={network.nodes.length === 1} />
          {persistence?.child && <ChildView child={persistence.child} heldTables={persistence.heldTables} />}
          {node.log.length > 0 && (
            <details className={styles.log}>
              <summary>{text.log}</summary>
              <pre>{node.log.slice(-LOG_LINES_SHOWN).map(displayBytes).join('\n')}</pre>
            </details>
          )}
        </div>
        <div className={styles.folder}>
          {opened === null ? (
            <Invitation
              node={shown}
              hasExamples={session.id !== 'lesson' && hasConsole && node.state === 'up'}
            />
          ) : (
            <>
              <FileList
                files={files}
                opened={opened.path}
                onOpen={(path) => setRequest({ path, first: null })}
              />
              <FileReader
                key={opened.path}
                file={opened}
                synced={files.find(({ path }) => path === opened.path)!.synced}
                onMove={(first) => setRequest({ path: opened.path, first })}
              />
            </>
          )}
        </div>
      </div>
    </div>
  );
}
