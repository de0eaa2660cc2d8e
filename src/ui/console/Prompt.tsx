import type { ReactNode } from 'react';
import styles from './Console.module.css';
import type { PromptState } from './transcript';

export function Prompt({ address = '127.0.0.1:6379', db, inTransaction }: PromptState): ReactNode {
  return (
    <span className={styles.prompt}>
      <span className={styles.address}>{address}</span>
      {`${db === 0 ? '' : `[${db}]`}${inTransaction ? '(TX)' : ''}> `}
    </span>
  );
}
