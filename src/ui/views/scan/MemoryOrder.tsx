import type { ReactNode } from 'react';
import type { ScanEvent } from '../../../engine/frames/scan';
import { GUTTER } from '../dict/scene';
import { kit } from '../kit';
import { shareBefore } from './order';
import styles from './scan.module.css';

export const MEMORY_ORDER_HEIGHT = 62;
const CELL_TOP = 20;
const CELL_HEIGHT = 18;
const WIDEST_CELL = 48;

interface MemoryOrderProps {
  size: number;
  width: number;
  progress: number;
  event: ScanEvent | null;
  caption: string;
}

/** A small table by index, where the same walk looks like leaps to and fro. */
export function MemoryOrder({ size, width, progress, event, caption }: MemoryOrderProps): ReactNode {
  const pitch = Math.min((width - GUTTER) / size, WIDEST_CELL);
  const centreOf = (cursor: number): number => GUTTER + ((cursor % size) + 0.5) * pitch - 1;
  const visit = event?.kind === 'visit' ? event : null;
  return (
    <svg
      className={`${kit.canvas} ${styles.memory}`}
      width={width}
      height={MEMORY_ORDER_HEIGHT}
      role="img"
      aria-label={caption}
    >
      {Array.from({ length: size }, (_, index) => (
        <g
          key={index}
          data-done={shareBefore(index) + 1 / size <= progress}
          data-meaning={visit && visit.cursor % size === index ? 'examined' : undefined}
        >
          <rect x={GUTTER + index * pitch} y={CELL_TOP} width={pitch - 2} height={CELL_HEIGHT} rx={3} />
          {pitch >= 17 && (
            <text className={kit.label} x={centreOf(index)} y={CELL_TOP + CELL_HEIGHT / 2}>
              {index}
            </text>
          )}
        </g>
      ))}
      {visit && visit.next !== 0 && (
        <path
          data-meaning="examined"
          className={kit.link}
          d={`M${centreOf(visit.cursor)},${CELL_TOP}C${centreOf(visit.cursor)},-3 ${centreOf(visit.next)},-3 ${centreOf(visit.next)},${CELL_TOP - 1}m-5,-5l5,5l4,-5`}
        />
      )}
      <text className={kit.caption} x={GUTTER} y={CELL_TOP + CELL_HEIGHT + 15}>
        {caption}
      </text>
    </svg>
  );
}
