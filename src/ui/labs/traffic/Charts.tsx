import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import type { Slice, TrafficPicture } from '../../../engine/labs/traffic/picture';
import { formatDuration, formatNumber, formatPercent, useMessages } from '../../i18n';
import type { AxisOptions } from '../../widgets/chart/axis';
import { LineChart, type Pen, type Point, type Series } from '../../widgets/chart/LineChart';
import { MESSAGES } from './messages';
import { RUN_LETTERS } from './names';
import { type Playback, shownMs, sliceIndexAt } from './playback';
import styles from './Traffic.module.css';

/** Dashes tell run A from run B. A run on its own reads better without them. */
export function penOf(run: number, runCount: number): Pen {
  return run < runCount - 1 ? { colour: 'var(--text)', dashes: '4 2' } : { colour: 'var(--rest)' };
}

const count = (value: number): string => formatNumber(value, 0);

const AXES = {
  hitRate: { least: 1, format: (share) => formatPercent(share) },
  queries: { format: count },
  p99Ms: { least: 40, format: (ms) => (ms === 0 ? '0' : formatDuration(ms, 'en')) },
  errors: { least: 4, format: count },
  staleReads: { least: 4, format: count },
} satisfies Partial<Record<keyof Slice, AxisOptions>>;

type Measure = keyof typeof AXES;

const MEASURES = Object.keys(AXES) as Measure[];

function seriesOf({ runs, settings }: TrafficPicture, measure: Measure): Series[] {
  const lines = runs.map(({ slices }, index) => ({
    name: RUN_LETTERS[index],
    points: slices.flatMap((slice): Point[] =>
      slice[measure] === null ? [] : [[slice.endMs, slice[measure]]],
    ),
    ...penOf(index, runs.length),
  }));
  // The dashed line goes on top, so that both show where they agree.
  lines.reverse();
  if (measure !== 'queries') return lines;
  const limits = [...new Set(runs.map(({ capacity }) => capacity))].map((capacity): Series => ({
    name: String(capacity),
    points: [0, settings.seconds * 1000].map((atMs) => [atMs, capacity]),
    colour: 'var(--evicted)',
    dashes: '1 3',
  }));
  return [...limits, ...lines];
}

export function Charts({ picture, playback }: { picture: TrafficPicture; playback: Playback }): ReactNode {
  const text = useMessages(MESSAGES);
  const { runs, settings } = picture;
  const index = useStore(playback, (moment) => sliceIndexAt(runs[0].slices, shownMs(moment)));
  const series = useMemo(() => MEASURES.map((measure) => seriesOf(picture, measure)), [picture]);
  const readout = (measure: Measure): string =>
    runs
      .map(({ slices }, run) => {
        const value = slices.at(index)?.[measure] ?? null;
        return `${runs.length > 1 ? RUN_LETTERS[run] : ''} ${value === null ? '–' : AXES[measure].format(value)}`;
      })
      .join(' · ');

  return (
    <div className={styles.charts}>
      {MEASURES.map((measure, position) => (
        <LineChart
          key={measure}
          title={measure === 'queries' ? `${text.charts.queries} (┈ ${text.capacity})` : text.charts[measure]}
          readout={readout(measure)}
          series={series[position]}
          x={{ end: settings.seconds * 1000, unit: 1000, format: (ms) => `${formatNumber(ms / 1000)} s` }}
          y={AXES[measure]}
          pointed={runs[0].slices.at(index)?.endMs}
          onPoint={(pointedMs) => playback.setState({ pointedMs })}
        />
      ))}
    </div>
  );
}
