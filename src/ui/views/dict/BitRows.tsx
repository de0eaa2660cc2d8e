import type { ReactNode } from 'react';
import styles from './tables.module.css';

export interface BitRow {
  name: string;
  /** Bits that play no part, bits to look at, and the others; in that order, ending at the lowest bit. */
  bits: [ignored: string, marked: string, plain: string];
  result?: string;
}

/** Binary numbers with their bits in line, as in a written sum. */
export function BitRows({ rows }: { rows: BitRow[] }): ReactNode {
  const isLong = rows.some(({ bits }) => bits.join('').length > 10);
  return (
    <div className={styles.bitRows} data-long={isLong}>
      {rows.map(({ name, bits: [ignored, marked, plain], result }, number) => (
        <div key={number}>
          <span>{name}</span>
          <code>
            <span>{ignored}</span>
            {marked && <mark>{marked}</mark>}
            {plain}
          </code>
          <strong>{result}</strong>
        </div>
      ))}
    </div>
  );
}
