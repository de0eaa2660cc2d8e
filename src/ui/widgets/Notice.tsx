import type { ReactNode } from 'react';
import styles from './Notice.module.css';

/** Stands in the middle of a pane that has nothing else to show. */
export function Notice({ children, role }: { children: ReactNode; role?: 'alert' }): ReactNode {
  return (
    <div className={styles.notice} role={role}>
      {children}
    </div>
  );
}
