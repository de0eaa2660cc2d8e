import type { ReactNode } from 'react';
import type { Meaning } from '../../theme/meaning';
import styles from './kit.module.css';

/** The height of one row of the legend, for a view to take from its room. */
export const LEGEND_HEIGHT = 24;

export function Legend({ items }: { items: { meaning: Meaning; label: string }[] }): ReactNode {
  return (
    <ul className={styles.legend}>
      {items.map(({ meaning, label }) => (
        <li key={label} data-meaning={meaning}>
          <svg width="20" height="14" aria-hidden="true">
            <rect className={styles.box} x="1.5" y="1.5" width="17" height="11" rx="3" />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
