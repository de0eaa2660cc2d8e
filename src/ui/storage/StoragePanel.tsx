import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { DownloadButton } from '../files/DownloadButton';
import { FileDrop } from '../files/FileDrop';
import { OpenButton } from '../files/OpenButton';
import { dismissOpening, useOpening } from '../files/opening';
import { LOCALES, useLanguage, useMessages } from '../i18n';
import { ShareButton } from '../share/ShareButton';
import { Button } from '../widgets/Button';
import { downloadArchive } from './download';
import { gatherEverything } from './everything';
import { Refusal } from './format/limits';
import { currentWorld, discardSandbox, resetSandbox, switchSandbox, useOwnId } from './keeper';
import { MESSAGES } from './messages';
import { type Report, useDone } from './open-archive';
import { type Label, listSandboxes } from './shelf';
import styles from './Storage.module.css';

const OpeningDialog = lazy(() => import('../files/OpeningDialog'));

async function exportEverything(): Promise<Report | null> {
  try {
    const everything = await gatherEverything();
    if (everything) await downloadArchive(everything);
    return null;
  } catch (error) {
    return { role: 'alert', words: (text) => (error instanceof Refusal ? text.notWritten : String(error)) };
  }
}

async function discard(id: string): Promise<Report | null> {
  return (await discardSandbox(id)) ? null : { role: 'alert', words: (text) => text.inUse };
}

/** Share, reset, export and import, and the sandboxes that this tab is not using. */
export function StoragePanel(): ReactNode {
  const text = useMessages(MESSAGES);
  const locale = LOCALES[useLanguage()];
  const ownId = useOwnId();
  const [labels, setLabels] = useState<Label[]>([]);
  const opening = useOpening();
  useEffect(() => dismissOpening, []);
  const done = useDone();
  const { report } = done;
  const others = labels.filter(({ id }) => id !== ownId);
  const act = (task: Promise<Report | null>): void =>
    void task.then((report) => useDone.setState({ report }));

  useEffect(() => {
    // Blocked storage has no sandboxes to list, and is reported elsewhere.
    const refresh = (): void => void listSandboxes().then(setLabels, () => setLabels([]));
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [ownId, done]);

  useEffect(() => () => useDone.setState({ report: null }), []);

  return (
    <div className={styles.actions}>
      <ShareButton key={ownId} currentWorld={currentWorld} />
      <Button title={text.resetHint} onClick={() => void resetSandbox()}>
        {text.reset}
      </Button>
      <OpenButton label={text.openFile} />
      <Button title={text.exportHint} onClick={() => act(exportEverything())}>
        {text.exportAll}
      </Button>
      <DownloadButton />
      <FileDrop />
      <Suspense>{opening && <OpeningDialog opening={opening} />}</Suspense>
      {report && (
        <p className={styles.report} role={report.role}>
          {report.words(text)}
        </p>
      )}
      {ownId !== null && others.length > 0 && (
        <details className={styles.others} open={report?.role === 'status' || undefined}>
          <summary>
            {text.others} ({others.length})
          </summary>
          <ul>
            {others.map(({ id, savedAt, actionCount, keyCount }) => (
              <li key={id}>
                <span>
                  {text.contents(actionCount, keyCount)}
                  <time>
                    {new Date(savedAt).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' })}
                  </time>
                </span>
                <Button onClick={() => void switchSandbox(id)}>{text.open}</Button>
                <Button variant="quiet" onClick={() => confirm(text.confirmRemoval) && act(discard(id))}>
                  {text.remove}
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
