import { lazy, memo, type ReactNode, Suspense, useMemo, useState } from 'react';
import { formatReply } from '../../engine/protocol/format-reply';
import { isErrorReply } from '../../engine/protocol/reply';
import { splitArguments } from '../../engine/protocol/split-arguments';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { MESSAGES } from './messages';
import { Prompt } from './Prompt';
import type { Note, TranscriptEntry } from './transcript';

const Help = lazy(async () => ({ default: (await import('./Help')).Help }));
const Wire = lazy(() => import('./Wire'));

interface EntryProps {
  entry: TranscriptEntry;
  /** For a reply, the line that asked for it. */
  question: string | undefined;
}

export const Entry = memo(function Entry({
  entry,
  question,
  showsWire,
}: EntryProps & { showsWire: boolean }): ReactNode {
  return (
    <div className={styles.entry} data-kind={entry.kind} data-undone={entry.isUndone || undefined}>
      <Content entry={entry} question={question} />
      {showsWire && (
        <Suspense>
          <Wire entry={entry} />
        </Suspense>
      )}
    </div>
  );
});

function Content({ entry, question }: EntryProps): ReactNode {
  const messages = useMessages(MESSAGES);
  switch (entry.kind) {
    case 'input':
      return (
        <>
          <Prompt address={entry.address} db={entry.db} inTransaction={entry.inTransaction} />
          {entry.line}
        </>
      );
    case 'reply':
      return <ReplyText entry={entry} question={question} />;
    case 'note':
      return <NoteText note={entry.note} />;
    case 'help':
      return (
        <Suspense>
          <Help topic={entry.topic} />
        </Suspense>
      );
    case 'invalid-line':
      return (
        <>
          <div className={styles.error}>Invalid argument(s)</div>
          <NoteText note={{ content: messages.unbalanced }} />
        </>
      );
    case 'bug':
      return (
        <div className={styles.bug}>
          <strong>{messages.bug}</strong> {entry.message}
        </div>
      );
  }
}

function ReplyText({ entry, question }: EntryProps & { entry: { kind: 'reply' } }): ReactNode {
  const messages = useMessages(MESSAGES);
  const [showsBytes, setShowsBytes] = useState(false);
  const { reply, protocol, hiddenItems, hiddenBytes = 0, skipped = 0 } = entry;
  const [escaped, readable] = useMemo(() => {
    const argv = splitArguments(question ?? '') ?? [];
    return [formatReply(reply, protocol, { argv }), formatReply(reply, protocol, { argv, readable: true })];
  }, [reply, protocol, question]);
  return (
    <>
      {skipped > 0 && <div className={styles.muted}>{messages.skipped(skipped)}</div>}
      <samp className={entry.isRemark ? styles.muted : isErrorReply(reply) ? styles.error : styles.reply}>
        {showsBytes ? escaped : readable}
      </samp>
      {escaped !== readable && (
        <button
          type="button"
          className={styles.chip}
          title={messages.escapedTitle}
          onClick={() => setShowsBytes(!showsBytes)}
        >
          {showsBytes ? messages.showText : messages.showEscaped}
        </button>
      )}
      {hiddenBytes > 0 && <div className={styles.muted}>{messages.hiddenBytes(hiddenBytes)}</div>}
      {hiddenItems > 0 && <div className={styles.muted}>{messages.hiddenItems(hiddenItems)}</div>}
    </>
  );
}

function NoteText({ note }: { note: Note }): ReactNode {
  return (
    <div className={styles.note}>
      <span aria-hidden>↳</span>
      {note.onOpen ? (
        <button type="button" onClick={note.onOpen}>
          {note.content}
        </button>
      ) : (
        <span>{note.content}</span>
      )}
    </div>
  );
}
