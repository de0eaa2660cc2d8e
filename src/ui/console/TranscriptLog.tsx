import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { Entry } from './Entry';
import { MESSAGES } from './messages';
import type { TranscriptEntry } from './transcript';

/** Only the newest entries are in the document, so the thousandth command paints as fast as the first. */
const ENTRIES_PER_PAGE = 300;

interface TranscriptLogProps {
  entries: readonly TranscriptEntry[];
  showsWire: boolean;
}

export function TranscriptLog({ entries, showsWire }: TranscriptLogProps): ReactNode {
  const messages = useMessages(MESSAGES);
  const scroller = useRef<HTMLDivElement>(null);
  const lastInputId = entries.findLast((entry) => entry.kind === 'input')?.id;
  const [opened, setOpened] = useState({ pages: 1, lastInputId });
  const pages = opened.lastInputId === lastInputId ? opened.pages : 1;
  const first = Math.max(0, entries.length - pages * ENTRIES_PER_PAGE);

  // The log is laid out from the bottom, so position 0 is its end, and it stays there as lines arrive.
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [lastInputId]);

  return (
    <div ref={scroller} className={styles.log} role="log" aria-label={messages.transcript} tabIndex={0}>
      <div>
        {first > 0 && (
          <button
            type="button"
            className={styles.chip}
            onClick={() => setOpened({ pages: pages + 1, lastInputId })}
          >
            {messages.earlier(first)}
          </button>
        )}
        {entries.slice(first).map((entry, index) => (
          <Entry
            key={entry.id}
            entry={entry}
            question={questionOf(entries, first + index)}
            showsWire={showsWire}
          />
        ))}
      </div>
    </div>
  );
}

function questionOf(entries: readonly TranscriptEntry[], index: number): string | undefined {
  const answer = entries[index];
  if (answer.kind !== 'reply') return undefined;
  for (let earlier = index - 1; earlier >= 0; earlier--) {
    const entry = entries[earlier];
    if (entry.kind === 'input') return entry.line;
    if (entry.kind === 'reply' && !entry.isRemark) return undefined;
  }
  return undefined;
}
