import type { ReactNode } from 'react';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { fixed } from './language/doubts';
import { INPUT_MESSAGES } from './language/input-messages';
import type { Held, LineEditor, Notice } from './use-line-editor';

interface InputNoticeProps {
  notice: Extract<Notice, { kind: 'held' | 'refused' }>;
  release: LineEditor['release'];
}

/** Why what was typed or pasted has not run. */
export default function InputNotice({ notice, release }: InputNoticeProps): ReactNode {
  const messages = useMessages(INPUT_MESSAGES);
  if (notice.kind === 'held') return <Doubtful held={notice} release={release} />;
  return (
    <span role="alert" className={styles.error}>
      {messages.refusal(notice.refusal)}
    </span>
  );
}

function Doubtful({ held, release }: { held: Held; release: LineEditor['release'] }): ReactNode {
  const messages = useMessages(INPUT_MESSAGES);
  const doubtful = held.commands.filter(({ doubts }) => doubts.length > 0);
  const kinds = new Set(doubtful.flatMap(({ doubts }) => doubts.map(({ kind }) => kind)));
  return (
    <div className={styles.doubt}>
      <span role="alert">
        {held.commands.length > 1 && messages.atLine(doubtful[0].row + 1)}
        {[...kinds].map((kind) => messages.causes[kind]).join(' ')}
      </span>
      <span className={styles.meant}>
        <code>{fixed(doubtful[0])}</code>
        {doubtful.length > 1 && messages.moreLines(doubtful.length - 1)}
      </span>
      <button type="button" data-primary onClick={() => release(held, true)}>
        {messages.fixAndRun}
      </button>
      <button type="button" onClick={() => release(held, false)}>
        {messages.runAsIs} <kbd aria-hidden>↵</kbd>
      </button>
    </div>
  );
}
