import { line } from 'd3-shape';
import type { PointerEvent, ReactNode } from 'react';
import { formatNumber } from '../../i18n';
import type { Size } from '../../views/definition';
import { useSize } from '../use-size';
import { type AxisOptions, axisOver } from './axis';
import styles from './LineChart.module.css';

export type Point = [x: number, y: number];

/** Give each line of a chart its own dashes, as colour alone must not tell them apart. */
export interface Pen {
  colour: string;
  dashes?: string;
}

export interface Series extends Pen {
  name: string;
  points: Point[];
  /** Writes the name on the line, at its start. */
  isLabelled?: boolean;
}

interface PlotProps {
  series: Series[];
  x?: AxisOptions;
  y?: AxisOptions;
  /** Shades this far on either side of zero. */
  band?: number;
  /** Where along the bottom a rule stands. Points that lie on it get a dot. */
  pointed?: number | null;
  onPoint?: (x: number | null) => void;
}

interface LineChartProps extends PlotProps {
  title: string;
  /** The figure at the place that is pointed at, or at the end. A screen reader gets this, not the lines. */
  readout?: ReactNode;
  /** Of the plot, in pixels. Without it the chart fills its grid cell. */
  height?: number;
  /** Goes under the plot: a legend. */
  children?: ReactNode;
}

const MARGIN = { top: 8, right: 6, bottom: 18 };
/** In pixels, of a tick's label. */
const [DIGIT_WIDTH, LABEL_GAP] = [6.4, 6];
/** The room that each tick needs, in pixels. */
const [TICK_WIDTH, TICK_HEIGHT] = [80, 30];
const [FEWEST_TICKS, MOST_TICKS] = [2, 5];

function ticksFitting(room: number, each: number): number {
  return Math.min(MOST_TICKS, Math.max(FEWEST_TICKS, Math.floor(room / each)));
}

function Plot({ width, height, series, x = {}, y = {}, band = 0, ...pointer }: PlotProps & Size): ReactNode {
  const { pointed = null, onPoint } = pointer;
  const [formatX, formatY] = [x.format ?? formatNumber, y.format ?? formatNumber];
  const points = series.flatMap((each) => each.points);
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const heights = [...points.map(([, value]) => value), ...(band > 0 ? [-band, band] : [])];
  const up = axisOver(heights, [bottom, MARGIN.top], y, ticksFitting(bottom - MARGIN.top, TICK_HEIGHT));
  const left = LABEL_GAP + DIGIT_WIDTH * Math.max(5, ...up.ticks.map((tick) => formatY(tick).length + 1));
  const across = axisOver(
    points.map(([value]) => value),
    [left, right],
    x,
    ticksFitting(right - left, TICK_WIDTH),
  );
  const path = line<Point>(
    ([value]) => across.place(value),
    ([, value]) => up.place(value),
  );
  const point = ({ clientX, currentTarget }: PointerEvent): void =>
    onPoint?.(across.valueAt(clientX - currentTarget.getBoundingClientRect().left));
  const overhangs = (tick: number): boolean =>
    across.place(tick) + (formatX(tick).length * DIGIT_WIDTH) / 2 > width;

  return (
    <svg
      width={width}
      height={height}
      aria-hidden
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={() => onPoint?.(null)}
    >
      {band > 0 && (
        <rect x={left} width={right - left} y={up.place(band)} height={up.place(-band) - up.place(band)} />
      )}
      {up.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${up.place(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - LABEL_GAP} dy="0.35em" textAnchor="end">
            {formatY(tick)}
          </text>
        </g>
      ))}
      {across.ticks.map((tick) => (
        <text
          key={tick}
          x={across.place(tick)}
          y={height - 3}
          textAnchor={overhangs(tick) ? 'end' : 'middle'}
        >
          {formatX(tick)}
        </text>
      ))}
      {pointed !== null && (
        <path className={styles.pointer} d={`M${across.place(pointed)} ${MARGIN.top}V${bottom}`} />
      )}
      {series.map(({ name, points: own, colour, dashes, isLabelled }) => {
        const dot = own.find(([value]) => value === pointed);
        return (
          <g key={name}>
            <path d={path(own) ?? ''} stroke={colour} strokeDasharray={dashes} />
            {dot && !isLabelled && (
              <circle cx={across.place(dot[0])} cy={up.place(dot[1])} r={3} fill={colour} />
            )}
            {isLabelled && own.length > 0 && (
              <text x={left + 4} y={up.place(own[0][1]) - 4}>
                {name}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

export function LineChart({ title, readout, height, children, ...plot }: LineChartProps): ReactNode {
  const [size, ref] = useSize();
  return (
    <figure className={styles.chart} aria-label={title}>
      <figcaption>
        {title} <strong>{readout}</strong>
      </figcaption>
      <div ref={ref} className={styles.plot} style={{ height }}>
        {size && <Plot {...size} {...plot} />}
      </div>
      {children}
    </figure>
  );
}

/** A short stretch of a line, for a legend. */
export function Swatch({ colour, dashes, width = 28 }: Pen & { width?: number }): ReactNode {
  return (
    <svg className={styles.swatch} width={width} height={8} aria-hidden>
      <path d={`M0 4h${width}`} stroke={colour} strokeDasharray={dashes} />
    </svg>
  );
}
