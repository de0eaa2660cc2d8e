import { type ReactNode, useState } from 'react';
import { defineMessages, formatByteSize, formatNumber, useMessages } from '../../../i18n';
import type { Meaning } from '../../../theme/meaning';
import type { Size } from '../../definition';
import styles from './diagram.module.css';

const NARROW = 600;
const STRIP_HEIGHT = 30;

const messages = defineMessages({
  en: {
    window: 'Look at',
    memory: 'memory',
    memoryTip:
      'All that is allocated for the value\nEach allocation is rounded up to one of jemalloc’s sizes. The key’s name and its entry in the keyspace come on top.',
  },
  zh: {
    window: '查看位置',
    memory: '内存',
    memoryTip:
      '为这个值分配的全部内存\n每次分配都按 jemalloc 的规格向上取整；不含键名和它在键空间里的 dictEntry。',
  },
});

export function isNarrow({ width }: Pick<Size, 'width'>): boolean {
  return width < NARROW;
}

/** What is left for a diagram with a strip above and below. On a phone the upper one takes two rows. */
export function roomBetweenStrips(size: Size): Size {
  return { width: size.width, height: size.height - (isNarrow(size) ? 3 : 2) * STRIP_HEIGHT };
}

/** Reserving `rows` keeps the diagram still while facts come and go. */
export function Strip({ children, rows = 1 }: { children: ReactNode; rows?: number }): ReactNode {
  return (
    <div className={styles.strip} style={{ minHeight: rows * STRIP_HEIGHT }}>
      {children}
    </div>
  );
}

interface FactProps {
  name: string;
  children: ReactNode;
  meaning?: Meaning;
  tip?: string;
}

export function Fact({ name, children, meaning, tip }: FactProps): ReactNode {
  return (
    <span className={styles.fact} data-meaning={meaning} data-tip={tip} tabIndex={tip ? 0 : undefined}>
      {name} <b>{children}</b>
    </span>
  );
}

/** A fact that shows its old value too, if that differs. */
export function ChangeFact({
  before,
  after,
  ...rest
}: {
  name: string;
  tip?: string;
  before: string;
  after: string;
}): ReactNode {
  return (
    <Fact {...rest} meaning={before === after ? undefined : 'moving'}>
      {before === after ? after : `${before} → ${after}`}
    </Fact>
  );
}

export function MemoryFact({ bytes, before = bytes }: { bytes: number; before?: number }): ReactNode {
  const text = useMessages(messages);
  return (
    <ChangeFact
      name={text.memory}
      tip={text.memoryTip}
      before={formatByteSize(before)}
      after={formatByteSize(bytes)}
    />
  );
}

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <span className={styles.hint}>{children}</span>;
}

interface WindowSliderProps {
  /** Counts from 1. */
  position: number;
  length: number;
  onMove: (position: number) => void;
  /** The number that is shown for the first position. */
  origin?: number;
}

export function WindowSlider({ position, length, onMove, origin = 1 }: WindowSliderProps): ReactNode {
  const text = useMessages(messages);
  // The picture comes back from the worker a moment later, and the thumb must not wait for it.
  const [held, setHeld] = useState({ position, over: position });
  const shown = held.over === position ? held.position : position;
  return (
    <label className={styles.window}>
      {text.window}
      <input
        type="range"
        min={1}
        max={length}
        value={shown}
        onChange={({ target }) => {
          setHeld({ position: target.valueAsNumber, over: position });
          onMove(target.valueAsNumber);
        }}
      />
      <span style={{ minWidth: `${2 * formatNumber(length).length + 2}ch` }}>
        {formatNumber(shown - 1 + origin)} / {formatNumber(length - 1 + origin)}
      </span>
    </label>
  );
}
