import { type ReactNode, useState } from 'react';
import type { ChartBlock } from '../../lessons/prose';
import { formatByteSize, formatDuration, formatNumber, useMessages } from '../i18n';
import { LineChart, type Pen, Swatch } from '../widgets/chart/LineChart';
import styles from './Chart.module.css';
import { plotted } from './chart-layout';
import { MESSAGES } from './messages';
import { useStep } from './step-context';
import { Text } from './Text';

const HEIGHT = 132;
/** Two of its steps make one of KB or MB, so that the ticks are round. */
const BYTES_BASE = 32;

const PENS: Pen[] = [
  { colour: 'var(--rest)' },
  { colour: 'var(--text)', dashes: '5 3' },
  { colour: 'var(--warning)', dashes: '2 2' },
  { colour: 'var(--success)', dashes: '8 2 2 2' },
];

const FORMATS: Record<ChartBlock['unit'], (value: number) => string> = {
  count: formatNumber,
  bytes: formatByteSize,
  percent: (value) => `${formatNumber(value)}%`,
  ms: (value) => formatDuration(value, 'en'),
};

/** The legend gives the numbers of the last sample, or of the one that is pointed at. */
export function Chart(chart: ChartBlock): ReactNode {
  const { title, x, xLabel, lines, log, unit, band } = chart;
  const text = useMessages(MESSAGES);
  const samples = plotted(useStep().snapshot?.samples ?? [], chart);
  const [pointed, setPointed] = useState<number | null>(null);
  if (samples.length === 0) {
    return (
      <figure className={styles.chart}>
        <figcaption>{title}</figcaption>
        <p>{text.chartEmpty}</p>
      </figure>
    );
  }

  const format = FORMATS[unit];
  const wanted = pointed ?? samples.at(-1)![x];
  const [shown] = samples.toSorted((a, b) => Math.abs(a[x] - wanted) - Math.abs(b[x] - wanted));
  return (
    <div className={styles.chart}>
      <LineChart
        title={title}
        height={HEIGHT}
        series={lines.map(({ id }, index) => ({
          name: id,
          points: samples.map((sample) => [sample[x], sample[id]]),
          ...PENS[index],
        }))}
        x={{ logBase: log.includes('x') ? 10 : undefined }}
        y={{ format, logBase: log.includes('y') ? (unit === 'bytes' ? BYTES_BASE : 10) : undefined }}
        band={band}
        pointed={shown[x]}
        onPoint={setPointed}
      >
        <dl>
          <div>
            <dt>{xLabel} →</dt>
            <dd>{formatNumber(shown[x])}</dd>
          </div>
          {lines.map(({ id, label }, index) => (
            <div key={id}>
              <dt>
                <Swatch {...PENS[index]} width={18} /> <Text content={label} />
              </dt>
              <dd>{format(shown[id])}</dd>
            </div>
          ))}
        </dl>
      </LineChart>
    </div>
  );
}
