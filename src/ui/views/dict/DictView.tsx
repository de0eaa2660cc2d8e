import { type ReactNode, useMemo } from 'react';
import type { TablePicture } from '../../../engine/frames/dict';
import { formatNumber, useMessages } from '../../i18n';
import type { ViewProps } from '../definition';
import { kit, Legend } from '../kit';
import { BitRows } from './BitRows';
import { dictLabels } from './labels';
import { layOutDict, windowsOf } from './layout';
import { Overview, OVERVIEW_HEIGHT } from './Overview';
import { Tables } from './Tables';
import styles from './tables.module.css';
import { explainBuckets } from './why';
import { roomBesidePanel, WithPanel } from './WithPanel';

const MEANINGS = ['moving', 'examined', 'new', 'expired'] as const;

function Figures({ tables }: { tables: TablePicture[] }): ReactNode {
  const labels = useMessages(dictLabels);
  return (
    <table className={styles.figures} data-tip={labels.loadTip} tabIndex={0}>
      <thead>
        <tr>
          <td />
          <th>{labels.entries}</th>
          <th>{labels.buckets}</th>
          <th>{labels.load}</th>
        </tr>
      </thead>
      <tbody>
        {tables.map(({ used, size }, number) => (
          <tr key={number}>
            <th>ht[{number}]</th>
            <td>{formatNumber(used)}</td>
            <td>{formatNumber(size)}</td>
            <td>
              <span
                className={styles.gauge}
                style={{ backgroundSize: `${Math.min(used / size, 1) * 100}% 100%` }}
              >
                {(used / size).toFixed(2)}
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function DictView({
  picture,
  event,
  size,
  duration,
  onMoveWindow,
}: ViewProps<'dict'>): ReactNode {
  const labels = useMessages(dictLabels);
  const { width, height } = roomBesidePanel(size);
  const windows = useMemo(() => windowsOf(picture, { width, height }), [picture, width, height]);
  const overviews = picture.tables.map((table, number) => {
    if (windows.runs[number][0].length === table.size) return null;
    const isSampled = table.density.length > 0;
    return (
      <Overview
        key={number}
        name={`ht[${number}]`}
        label={labels.window(number)}
        tip={labels.overviewTip(table.size, isSampled)}
        size={table.size}
        bars={isSampled ? table.density : table.buckets.map((bucket) => bucket.length)}
        done={number === 0 ? Math.max(picture.rehashIndex, 0) : 0}
        runs={windows.runs[number]}
        position={picture.focus[0] & (table.size - 1)}
        onMove={onMoveWindow}
      />
    );
  });
  const tablesHeight = height - OVERVIEW_HEIGHT * overviews.filter(Boolean).length;
  const scene = useMemo(
    () => layOutDict(picture, event, windows, { width, height: tablesHeight }, labels),
    [picture, event, windows, width, tablesHeight, labels],
  );
  const why = explainBuckets(picture, event, labels);
  const meanings = MEANINGS.filter((meaning) => scene.entries.some((entry) => entry.meaning === meaning));

  const panel = (
    <>
      <Figures tables={picture.tables} />
      <section
        className={kit.card}
        data-meaning={scene.buckets.find((bucket) => bucket.meaning)?.meaning ?? 'rest'}
      >
        <div className={kit.heading}>{why.title}</div>
        <BitRows rows={why.rows} />
      </section>
      <Legend items={meanings.map((meaning) => ({ meaning, label: labels.legend[meaning] }))} />
    </>
  );
  return (
    <WithPanel size={size} panel={panel}>
      {overviews[0]}
      <Tables scene={scene} duration={duration} label={labels.picture} />
      {overviews[1]}
    </WithPanel>
  );
}
