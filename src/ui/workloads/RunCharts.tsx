import { type ReactNode, useState } from 'react';
import type { Sample } from '../../engine/world/charted-run';
import {
  formatByteSize,
  formatDuration,
  formatNumber,
  formatPercent,
  useLanguage,
  useMessages,
} from '../i18n';
import type { RunState } from '../state/workloads';
import { LineChart, type Series } from '../widgets/chart/LineChart';
import { hitRate, hitRatePoints } from './measures';
import { MESSAGES } from './messages';
import styles from './Workloads.module.css';

const MEGABYTE = 1024 * 1024;
/** Keeps the ticks of a count whole. */
const LEAST_COUNT = 4;

export function RunCharts({ run: { workload, samples, total, done, phase } }: { run: RunState }): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const [pointed, setPointed] = useState<number | null>(null);
  const found = pointed === null ? -1 : samples.findIndex((sample) => sample.done >= pointed);
  const index = found < 0 ? samples.length - 1 : found;
  const shown = samples[index];
  const count = workload.kind === 'fill' ? text.keysDone : text.readsDone;
  const shared = {
    x: { end: phase === 'ended' ? done : total },
    pointed: found < 0 ? null : shown.done,
    onPoint: setPointed,
  };
  const seriesOf = (name: keyof Sample, colour: string): Series => ({
    name,
    colour,
    points: samples.map((sample) => [sample.done, sample[name]]),
  });
  const limit = {
    ...seriesOf('maxBytes', 'var(--evicted)'),
    name: 'maxmemory',
    dashes: '5 4',
    isLabelled: true,
  };

  return (
    <>
      <p className={styles.summary} data-testid="run-summary">
        <strong>{text.after(count(shown.done), formatDuration(shown.elapsedMs, language))}</strong>{' '}
        {phase === 'ended' && done < total && <span>{text.cancelled(count(total))}</span>}{' '}
        {shown.errors > 0 && <span className={styles.fault}>{text.failed(shown.errors)}</span>}
      </p>
      <div className={styles.charts}>
        {workload.kind === 'traffic' && (
          <LineChart
            {...shared}
            title={text.hitRate}
            readout={`${formatPercent(hitRate(shown, samples[index - 1]), 1)} · ${text.overall(formatPercent(hitRate(shown), 1))}`}
            series={[{ name: 'hits', points: hitRatePoints(samples), colour: 'var(--examined)' }]}
            y={{ least: 1, format: formatPercent }}
          />
        )}
        <LineChart
          {...shared}
          title={text.memory}
          readout={formatByteSize(shown.usedBytes)}
          series={[seriesOf('usedBytes', 'var(--rest)'), ...(shown.maxBytes > 0 ? [limit] : [])]}
          y={{ least: shown.maxBytes * 1.25, unit: MEGABYTE, format: formatByteSize }}
        />
        {(['expired', 'evicted'] as const).map((name) => (
          <LineChart
            key={name}
            {...shared}
            title={text[name]}
            readout={formatNumber(shown[name])}
            series={[seriesOf(name, `var(--${name})`)]}
            y={{ least: LEAST_COUNT }}
          />
        ))}
      </div>
    </>
  );
}
