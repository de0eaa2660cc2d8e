import { type ReactNode, useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { useMessages } from '../i18n';
import { droppedFiles } from './dropped-files';
import styles from './Files.module.css';
import { MESSAGES } from './messages';
import { openFiles, useOpening } from './opening';

const DATA_FILE = /\.(rdb|aof|manifest|rehash)\b/i;

function carriesFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

function take(event: DragEvent): void {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  event.stopPropagation();
  droppedFiles(event.dataTransfer!).then(openFiles, (error: unknown) =>
    useOpening.setState({ step: 'failed', name: '', detail: String(error) }, true),
  );
}

/** The editor keeps a file that is dropped on it, but these are nothing to edit. */
function isData({ files, items }: DataTransfer): boolean {
  return (
    [...files].some(({ name }) => DATA_FILE.test(name)) ||
    [...items].some((item) => item.webkitGetAsEntry()?.isDirectory)
  );
}

/** While it is mounted, the whole window takes dropped files. */
export function FileDrop(): ReactNode {
  const text = useMessages(MESSAGES);
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const stopper = new AbortController();
    const { signal } = stopper;
    const first = { signal, capture: true };
    // A drag enters the next element before it leaves the last.
    let entered: EventTarget | null = null;
    const enter = (event: DragEvent): void => {
      entered = event.target;
      setOver(carriesFiles(event));
    };
    const drop = (event: DragEvent): void => {
      setOver(false);
      if (carriesFiles(event) && isData(event.dataTransfer!)) take(event);
    };
    addEventListener('dragenter', enter, first);
    addEventListener('dragleave', ({ target }) => target === entered && setOver(false), first);
    // The element that it was in may be gone, and no pointer moves during a drag.
    addEventListener('pointermove', () => setOver(false), first);
    addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault(), first);
    addEventListener('drop', drop, first);
    addEventListener('drop', take, { signal });
    return () => stopper.abort();
  }, []);

  if (!isOver) return null;
  return createPortal(
    <div className={styles.drop}>
      <strong>{text.dropTitle}</strong>
      <p>{text.dropHint}</p>
    </div>,
    document.body,
  );
}
