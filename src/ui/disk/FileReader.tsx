import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { DiskScene } from '../../worker/disk-scene';
import { defineMessages, formatNumber, useLanguage, useMessages } from '../i18n';
import { IconButton } from '../widgets/Button';
import styles from './Files.module.css';
import { explanationOf, isPrefix, spellPiece, summaryOf } from './pieces';

const messages = defineMessages({
  en: {
    contents: (path: string) => `Contents of ${path}. Arrow keys move between its bytes.`,
    hint: 'Point at any bytes, or use the arrow keys, to see what they mean.',
    empty: 'This file is empty.',
    unsynced: 'From here on, only in the page cache',
    range: (first: string, last: string, total: string) => `Records ${first}–${last} of ${total}`,
    position: 'Position in the file',
    earlier: 'Earlier records',
    later: 'Later records',
  },
  zh: {
    contents: (path) => `${path} 的内容，可用方向键在字节之间移动。`,
    hint: '把鼠标移到任意字节上，或者用方向键，看看它们的含义。',
    empty: '这个文件是空的。',
    unsynced: '以下内容只在页缓存里',
    range: (first, last, total) => `第 ${first}–${last} 条，共 ${total} 条`,
    position: '在文件中的位置',
    earlier: '前面的记录',
    later: '后面的记录',
  },
});

interface FileReaderProps {
  file: NonNullable<DiskScene['opened']>;
  /** How many of its bytes are on the disk. */
  synced: number;
  /** Null goes back to where the file opens: for a log, its end. */
  onMove(first: number | null): void;
}

/** The offset of the piece that an arrow key leads to, if it is one and there is such a piece. */
function neighbourOf(
  { records }: FileReaderProps['file'],
  start: number | null,
  key: string,
): number | undefined {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[key];
  if (step === undefined) return undefined;
  const spans = /Up|Down/.test(key)
    ? records
    : records.flatMap(({ pieces }) => pieces.map((piece) => ({ ...piece, end: piece.start + piece.length })));
  const index = spans.findIndex((span) => start !== null && start >= span.start && start < span.end);
  return spans[index < 0 ? 0 : index + step]?.start;
}

function Pager({ file: { first, total, records }, onMove }: Omit<FileReaderProps, 'synced'>): ReactNode {
  const text = useMessages(messages);
  const lastFirst = total - records.length;
  return (
    <div className={styles.pager}>
      <IconButton
        icon="up"
        label={text.earlier}
        disabled={first === 0}
        onClick={() => onMove(Math.max(0, first - records.length))}
      />
      <IconButton
        icon="down"
        label={text.later}
        disabled={first === lastFirst}
        onClick={() => onMove(first + records.length)}
      />
      <input
        type="range"
        aria-label={text.position}
        max={lastFirst}
        value={first}
        onChange={(event) => onMove(event.target.valueAsNumber)}
      />
      <span>
        {text.range(formatNumber(first + 1), formatNumber(first + records.length), formatNumber(total))}
      </span>
    </div>
  );
}

export function FileReader({ file, synced, onMove }: FileReaderProps): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const [pointedAt, setPointedAt] = useState<number | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { path, records, first, total, followsEnd } = file;
  const followedTotal = followsEnd ? total : 0;

  useEffect(() => {
    scroller.current?.scrollTo({ top: followsEnd ? scroller.current.scrollHeight : 0 });
  }, [first, followsEnd, followedTotal]);

  const moveByKey = (event: KeyboardEvent): void => {
    const start = neighbourOf(file, pointedAt, event.key);
    if (start === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    setPointedAt(start);
    scroller.current?.querySelector(`[data-start='${start}']`)?.scrollIntoView({ block: 'nearest' });
  };
  const pointedRecord = records.find(({ pieces }) => pieces.some(({ start }) => start === pointedAt));
  const pointed = pointedRecord?.pieces.find(({ start }) => start === pointedAt);
  const firstUnsynced = records.find(({ end }) => end > synced);

  return (
    <>
      <div
        ref={scroller}
        className={styles.records}
        role="group"
        aria-label={text.contents(path)}
        tabIndex={0}
        onKeyDown={moveByKey}
      >
        {total === 0 && <p>{text.empty}</p>}
        {records.map((record) => (
          <div
            key={record.start}
            data-meaning={record.end > synced ? 'moving' : 'rest'}
            data-broken={record.pieces[0].role === 'broken'}
          >
            {record === firstUnsynced && <em>{text.unsynced}</em>}
            <strong>{summaryOf(record, language)}</strong>
            <code>
              {record.pieces.map((piece) => (
                <span
                  key={piece.start}
                  data-start={piece.start}
                  data-framing={isPrefix(piece) || /^(opcode|type|argument-count)$/.test(piece.role)}
                  data-pointed={piece === pointed}
                  onPointerEnter={() => setPointedAt(piece.start)}
                >
                  {spellPiece(piece, record.isText)}
                </span>
              ))}
            </code>
          </div>
        ))}
      </div>
      {total > records.length && <Pager file={file} onMove={onMove} />}
      <p className={styles.explanation} aria-live="polite" data-idle={!pointed}>
        {pointed ? explanationOf(pointed, pointedRecord!.isText, language) : text.hint}
      </p>
    </>
  );
}
