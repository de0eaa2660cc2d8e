import type { ReactNode } from 'react';
import type { ImportReport } from '../../worker/redis-files';
import { useMessages } from '../i18n';
import { displayBytes } from '../views/kit/labels';
import styles from './Files.module.css';
import { FINDING_MESSAGES } from './finding-messages';
import { MESSAGES } from './messages';

const UNUSED_FILES_NAMED = 8;

function Names({ names, hasMore }: { names: string[]; hasMore: boolean }): ReactNode {
  return (
    <span className={styles.names}>
      {names.map((name, index) => (
        <code key={index}>{name}</code>
      ))}
      {hasMore && '…'}
    </span>
  );
}

/** What a file held, and all of it that is not in the sandbox. */
export function Opened({ report, keptPrevious }: { report: ImportReport; keptPrevious: boolean }): ReactNode {
  const text = useMessages(MESSAGES);
  const findingText = useMessages(FINDING_MESSAGES);
  const {
    keyCounts,
    rdbVersion,
    writtenBy,
    commands,
    expiredKeys,
    omissions,
    droppedTailBytes,
    unusedFiles,
  } = report;
  const keys = keyCounts.reduce((sum, count) => sum + count.keys, 0);
  const hasLosses = omissions.length > 0 || droppedTailBytes > 0 || report.isLonePart;
  return (
    <>
      <ul>
        <li>
          {text.keys(
            keys,
            keyCounts.map(({ db }) => db),
          )}
        </li>
        {rdbVersion !== null && (
          <li>{text.snapshot(rdbVersion, writtenBy && displayBytes(writtenBy.slice(0, 20)))}</li>
        )}
        {commands > 0 && <li>{text.commands(commands)}</li>}
        {expiredKeys > 0 && <li>{text.expired(expiredKeys)}</li>}
        {unusedFiles.length > 0 && (
          <li>
            {text.unused}{' '}
            <Names
              names={unusedFiles.slice(0, UNUSED_FILES_NAMED)}
              hasMore={unusedFiles.length > UNUSED_FILES_NAMED}
            />
          </li>
        )}
      </ul>
      {hasLosses && (
        <section className={styles.losses}>
          <h3>{text.leftOut}</h3>
          <ul aria-label={text.leftOut}>
            {report.isLonePart && <li>{text.lonePart}</li>}
            {droppedTailBytes > 0 && <li>{text.droppedTail(droppedTailBytes)}</li>}
            {omissions.map(({ kind, name, count, keys, hasMoreKeys }) => (
              <li key={kind + name}>
                {findingText.omissions[kind](count, displayBytes(name))}{' '}
                <Names names={keys.map(displayBytes)} hasMore={hasMoreKeys} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <p className={styles.aside}>
        {keptPrevious && text.previousKept}
        {text.staysHere}
      </p>
    </>
  );
}
