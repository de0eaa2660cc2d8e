import type { ReactNode } from 'react';
import { GUTTER } from './scene';
import styles from './tables.module.css';

/** The strip and the space around it. */
export const OVERVIEW_HEIGHT = 30;

interface OverviewProps {
  name: string;
  label: string;
  tip: string;
  size: number;
  /** Entries a bucket, in equal stretches of the table. */
  bars: number[];
  /** How many buckets, from the left, are done with. */
  done: number;
  runs: { start: number; length: number }[];
  position: number;
  onMove: (position: number) => void;
}

/** A whole table in one strip. A slider lies over it, so the window moves by mouse, touch or keyboard. */
export function Overview({
  name,
  label,
  tip,
  size,
  bars,
  done,
  runs,
  position,
  onMove,
}: OverviewProps): ReactNode {
  const tallest = Math.max(2, ...bars);
  const share = (buckets: number): string => `${(100 * buckets) / size}%`;
  const outline = bars.map((bar, index) => `M${index + 0.12},1v${-bar / tallest}h0.76V1z`).join('');
  const step = runs[0].length;
  return (
    <div className={styles.overview} style={{ gridTemplateColumns: `${GUTTER}px 1fr` }}>
      <span>{name}</span>
      <div data-tip={tip}>
        <div className={styles.behind} style={{ width: share(done) }} />
        <svg viewBox={`0 0 ${bars.length || 1} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={outline} />
        </svg>
        {runs.map(({ start, length }, number) => (
          <div key={number} className={styles.window} style={{ left: share(start), width: share(length) }} />
        ))}
        <input
          type="range"
          aria-label={label}
          min={0}
          max={size - step}
          step={step}
          value={position - (position % step)}
          onChange={(event) => onMove(event.target.valueAsNumber)}
        />
      </div>
    </div>
  );
}
