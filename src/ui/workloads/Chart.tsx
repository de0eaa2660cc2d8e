import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { PointerEvent, ReactNode } from 'react';
import { formatNumber } from '../i18n';
import { useSize } from '../widgets/use-size';
import type { Point } from './measures';
import styles from './Workloads.module.css';

export interface Series {
  name: string;
  points: Point[];
  colour: string;
  dashes?: string;
  /** Writes the name on the line, at its start. */
  isLabelled?: boolean;
}

interface ChartProps {
  title: string;
  /** The figure at the place that is pointed at, or at the end. */
  readout?: ReactNode;
  series: Series[];
  total: number;
  /** The value axis reaches at least this high. */
  least: number;
  /** Ticks fall on round multiples of this. */
  unit?: number;
  format: (value: number) => string;
  pointed: number | null;
  onPoint: (done: number | null) => void;
}

const MARGIN = { top: 8, right: 10, bottom: 18, left: 56 };

/** Lines over the course of a run, from its first request to its last. */
export function Chart({
  title,
  readout,
  series,
  total,
  least,
  unit = 1,
  format,
  pointed,
  onPoint,
}: ChartProps): ReactNode {
  const [size, ref] = useSize();
  const { width, height } = size ?? { width: 0, height: 0 };
  const highest = Math.max(least, ...series.flatMap(({ points }) => points.map(([, value]) => value)));
  const tickCount = height > 160 ? 4 : 2;
  const x = scaleLinear([0, Math.max(1, total)], [MARGIN.left, width - MARGIN.right]).clamp(true);
  const y = scaleLinear([0, highest / unit], [height - MARGIN.bottom, MARGIN.top]).nice(tickCount);
  const path = line<Point>(
    ([done]) => x(done),
    ([, value]) => y(value / unit),
  );
  const point = (event: PointerEvent): void =>
    onPoint(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left));

  return (
    <figure className={styles.chart} aria-label={title}>
      <figcaption>
        {title} <strong>{readout}</strong>
      </figcaption>
      <div ref={ref}>
        {size && (
          <svg
            width={width}
            height={height}
            aria-hidden
            onPointerMove={point}
            onPointerLeave={() => onPoint(null)}
          >
            {y.ticks(tickCount).map((tick) => (
              <g key={tick} transform={`translate(${MARGIN.left} ${y(tick)})`}>
                <line x2={width - MARGIN.left - MARGIN.right} />
                <text x={-6} dy="0.35em" textAnchor="end">
                  {format(tick * unit)}
                </text>
              </g>
            ))}
            <text x={x(0)} y={height - 3}>
              0
            </text>
            <text x={x(total)} y={height - 3} textAnchor="end">
              {formatNumber(total)}
            </text>
            {pointed !== null && (
              <line className={styles.pointer} x1={x(pointed)} x2={x(pointed)} y1={MARGIN.top} y2={y(0)} />
            )}
            {series.map(({ name, points, colour, dashes, isLabelled }) => (
              <g key={name}>
                <path d={path(points) ?? ''} stroke={colour} strokeDasharray={dashes} />
                {isLabelled && (
                  <text x={x(0) + 4} y={y(points[0][1] / unit) - 4}>
                    {name}
                  </text>
                )}
              </g>
            ))}
          </svg>
        )}
      </div>
    </figure>
  );
}
