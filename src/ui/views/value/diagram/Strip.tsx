import { type ReactNode, useState } from 'react';
import { defineMessages, formatNumber, useMessages } from '../../../i18n';
import type { Meaning } from '../../../theme/meaning';
import styles from './diagram.module.css';

/** The height of one row of a strip, for a layout to take from its room. */
export const STRIP_HEIGHT = 30;

const messages = defineMessages({ en: { window: 'Look at' }, zh: { window: '查看位置' } });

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

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <span className={styles.hint}>{children}</span>;
}

interface WindowSliderProps {
  /** Counts from 1. */
  position: number;
  length: number;
  onMove: (position: number) => void;
}

export function WindowSlider({ position, length, onMove }: WindowSliderProps): ReactNode {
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
        {formatNumber(shown)} / {formatNumber(length)}
      </span>
    </label>
  );
}
