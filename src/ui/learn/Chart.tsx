import { type PointerEvent, type ReactNode, useState } from 'react';
import type { Sample } from '../../lessons/format';
import type { ChartBlock } from '../../lessons/prose';
import { formatByteSize, formatDuration, formatNumber, useMessages } from '../i18n';
import styles from './Chart.module.css';
import { axisOver, plotted } from './chart-layout';
import { MESSAGES } from './messages';
import { useStep } from './step-context';
import { Text } from './Text';

const [WIDTH, HEIGHT] = [340, 132];
const [LEFT, RIGHT, TOP, BOTTOM] = [46, WIDTH - 24, 8, HEIGHT - 20];
/** Two of its steps make one of KB or MB, so that the ticks are round. */
const BYTES_BASE = 32;

const FORMATS: Record<ChartBlock['unit'], (value: number) => string> = {
  count: formatNumber,
  bytes: formatByteSize,
  percent: (value) => `${formatNumber(value)}%`,
  ms: (value) => formatDuration(value, 'en'),
};

function Plot({ chart, points }: { chart: ChartBlock; points: Sample[] }): ReactNode {
  const { x, xLabel, lines, log, unit, band } = chart;
  const [pointedAt, setPointedAt] = useState<number | null>(null);
  const format = FORMATS[unit];
  const heights = points.flatMap((point) => lines.map(({ id }) => point[id]));
  const across = axisOver(
    points.map((point) => point[x]),
    [LEFT, RIGHT],
    log.includes('x') ? 10 : null,
  );
  const up = axisOver(
    band ? [...heights, -band, band] : heights,
    [BOTTOM, TOP],
    log.includes('y') ? (unit === 'bytes' ? BYTES_BASE : 10) : null,
  );
  const distance = (point: Sample): number => Math.abs(across.place(point[x]) - (pointedAt ?? WIDTH));
  const [shown] = points.toSorted((a, b) => distance(a) - distance(b));
  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointedAt(((clientX - left) / width) * WIDTH);
  };
  return (
    <>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        aria-hidden
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointedAt(null)}
      >
        {band > 0 && (
          <rect
            className={styles.band}
            x={LEFT}
            width={RIGHT - LEFT}
            y={up.place(band)}
            height={up.place(-band) - up.place(band)}
          />
        )}
        {up.ticks.map((tick) => (
          <g key={tick} transform={`translate(0 ${up.place(tick)})`}>
            <line x1={LEFT} x2={RIGHT} />
            <text x={LEFT - 5} dy="0.35em" textAnchor="end">
              {format(tick)}
            </text>
          </g>
        ))}
        {across.ticks.map((tick) => (
          <text key={tick} x={across.place(tick)} y={HEIGHT - 4} textAnchor="middle">
            {formatNumber(tick)}
          </text>
        ))}
        {lines.map(({ id }, index) => (
          <g key={id} data-line={index}>
            <polyline
              points={points.map((each) => `${across.place(each[x])},${up.place(each[id])}`).join(' ')}
            />
            <circle cx={across.place(shown[x])} cy={up.place(shown[id])} r={3.5} />
          </g>
        ))}
      </svg>
      <dl>
        <div>
          <dt>{xLabel} →</dt>
          <dd>{formatNumber(shown[x])}</dd>
        </div>
        {lines.map(({ id, label }, index) => (
          <div key={id} data-line={index}>
            <dt>
              <svg viewBox="0 0 18 6" aria-hidden>
                <polyline points="0,3 18,3" />
              </svg>
              <Text content={label} />
            </dt>
            <dd>{format(shown[id])}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** The legend gives the numbers of the last sample, or of the one that is pointed at. */
export function Chart(chart: ChartBlock): ReactNode {
  const text = useMessages(MESSAGES);
  const points = plotted(useStep().snapshot?.samples ?? [], chart);
  return (
    <figure className={styles.chart}>
      <figcaption>{chart.title}</figcaption>
      {points.length > 0 ? <Plot chart={chart} points={points} /> : <p>{text.chartEmpty}</p>}
    </figure>
  );
}
