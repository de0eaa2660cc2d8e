import type { ReactNode } from 'react';
import styles from './Console.module.css';

export function Prompt({ db }: { db: number }): ReactNode {
  return (
    <span className={styles.prompt}>
      <span className={styles.address}>127.0.0.1:6379</span>
      {db === 0 ? '> ' : `[${db}]> `}
    </span>
  );
}
