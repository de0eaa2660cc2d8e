import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { LOCALES, useLanguage, useMessages } from '../i18n';
import { useOpenedFile } from '../share/opened-file';
import { ShareButton } from '../share/ShareButton';
import { Button } from '../widgets/Button';
import { downloadArchive } from './download';
import { addEverything, gatherEverything } from './everything';
import { unpackArchive } from './format/archive';
import { Refusal } from './format/limits';
import { currentWorld, discardSandbox, resetSandbox, switchSandbox, useOwnId } from './keeper';
import { MESSAGES } from './messages';
import { type Label, listSandboxes } from './shelf';
import styles from './Storage.module.css';

type Texts = (typeof MESSAGES)['en'];

/** The words are picked late, so that they follow a change of language. */
interface Report {
  role: 'status' | 'alert';
  words: (text: Texts) => string;
}

async function openFile(file: File): Promise<Report | null> {
  try {
    const archive = await unpackArchive(file);
    if (archive.kind === 'everything') {
      await addEverything(archive);
      return { role: 'status', words: (text) => text.imported(archive.sandboxes.length) };
    }
    useOpenedFile.setState({ world: archive.world });
    location.hash = '#/share';
    return null;
  } catch (error) {
    return {
      role: 'alert',
      words: (text) => {
        if (!(error instanceof Refusal)) return text.noRoom;
        const hint = file.type === 'text/plain' ? text.commandsHint : '';
        return text.notOpened(text.refusals[error.reason]) + hint;
      },
    };
  }
}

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
  const picker = useRef<HTMLInputElement>(null);
  const [labels, setLabels] = useState<Label[]>([]);
  const [done, setDone] = useState<{ report: Report | null }>({ report: null });
  const { report } = done;
  const others = labels.filter(({ id }) => id !== ownId);
  const act = (task: Promise<Report | null>): void => void task.then((report) => setDone({ report }));

  useEffect(() => {
    // Blocked storage has no sandboxes to list, and is reported elsewhere.
    const refresh = (): void => void listSandboxes().then(setLabels, () => setLabels([]));
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [ownId, done]);

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.item(0);
    if (file) act(openFile(file));
    target.value = '';
  }

  return (
    <div className={styles.actions}>
      <ShareButton key={ownId} currentWorld={currentWorld} />
      <Button title={text.resetHint} onClick={() => void resetSandbox()}>
        {text.reset}
      </Button>
      <Button onClick={() => picker.current!.click()}>{text.openFile}</Button>
      <input ref={picker} type="file" aria-label={text.openFile} hidden onChange={pick} />
      <Button title={text.exportHint} onClick={() => act(exportEverything())}>
        {text.exportAll}
      </Button>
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
