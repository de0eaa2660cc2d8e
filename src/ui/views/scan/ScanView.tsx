import { type ReactNode, useMemo } from 'react';
import { reverseBits } from '../../../engine/base/reversed-bits';
import type { ScanEvent, ScanPicture } from '../../../engine/frames/scan';
import { formatPercent, useMessages } from '../../i18n';
import { Notice } from '../../widgets/Notice';
import type { ViewProps } from '../definition';
import { BitRows } from '../dict/BitRows';
import { dictLabels } from '../dict/labels';
import { Overview, OVERVIEW_HEIGHT } from '../dict/Overview';
import { Tables } from '../dict/Tables';
import { roomBesidePanel, WithPanel } from '../dict/WithPanel';
import { Button, kit, Legend, useWorld } from '../kit';
import { cursorRows, nextCall } from './cursor';
import { scanLabels } from './labels';
import { latestChips, layOutScan, windowOf } from './layout';
import { MEMORY_ORDER_HEIGHT, MemoryOrder } from './MemoryOrder';
import { progressOf, sizesOf } from './order';
import styles from './scan.module.css';

const COLLECTED_HEIGHT = 50;
const ELLIPSIS_WIDTH = 18;
const LEAST_HEIGHT_PER_TABLE = 135;
const MEANINGS = ['rest', 'examined', 'new'] as const;

function Collected({
  picture,
  width,
  event,
}: {
  picture: ScanPicture;
  width: number;
  event: ScanEvent | null;
}): ReactNode {
  const labels = useMessages(scanLabels);
  const { collectedCount, duplicateCount } = picture;
  const fresh = event?.kind === 'visit' ? event.keyCount : 0;
  // In the middle of a call, the latest reply is that of the call before.
  const call = event?.kind === 'visit' ? null : picture.call;
  const isFiltered = typeof (picture.call?.pattern ?? picture.call?.type) === 'string';
  const chips = latestChips(picture, width - ELLIPSIS_WIDTH);
  return (
    <div className={styles.collected} style={{ minHeight: COLLECTED_HEIGHT }}>
      <div className={styles.tally}>
        <strong>
          {labels.collected(collectedCount)}
          {isFiltered && labels.unfiltered}
        </strong>
        {duplicateCount > 0 && <strong>{labels.duplicates(duplicateCount)}</strong>}
        {call && (
          <span data-tip={labels.callTip} tabIndex={0}>
            {labels.call(call)}
          </span>
        )}
      </div>
      <ol aria-label={labels.legend.new}>
        {chips.length < collectedCount && <li>…</li>}
        {chips.map(({ number, label, duplicate }) => (
          <li
            key={number}
            data-meaning={number > collectedCount - fresh ? 'examined' : 'new'}
            data-duplicate={duplicate}
          >
            {label}
          </li>
        ))}
      </ol>
    </div>
  );
}

function ScanOfTables({
  picture,
  event,
  subject,
  size,
  duration,
  onMoveWindow,
}: ViewProps<'scan'>): ReactNode {
  const labels = useMessages(scanLabels);
  const common = useMessages(dictLabels);
  const world = useWorld();
  const { width, height } = roomBesidePanel(size);
  const { smallest, largest } = sizesOf(picture.dict);
  const window = windowOf(picture, width);
  const progress = progressOf(picture);
  const isWhole = window.length === largest;
  const free = height - COLLECTED_HEIGHT - (isWhole ? 0 : OVERVIEW_HEIGHT);
  const showsMemory =
    smallest <= 64 && free - MEMORY_ORDER_HEIGHT >= LEAST_HEIGHT_PER_TABLE * picture.dict.tables.length;
  const tablesHeight = free - (showsMemory ? MEMORY_ORDER_HEIGHT : 0);
  const scene = useMemo(
    () => layOutScan(picture, event, { width, height: tablesHeight }, labels, common),
    [picture, event, width, tablesHeight, labels, common],
  );

  const callAgain = async (): Promise<void> => {
    const { picture: present } = await world.inspect({ view: 'scan', subject });
    if (present) await world.run([nextCall(present, subject)]);
  };
  const panel = (
    <>
      <Button variant="primary" className={styles.next} onClick={() => void callAgain()}>
        {labels.buttons[picture.phase]}
      </Button>
      <section className={kit.card} data-meaning="examined" data-tip={labels.sumTip} tabIndex={0}>
        <div className={kit.heading}>{labels.sum}</div>
        <BitRows rows={cursorRows(picture, event, labels)} />
      </section>
      <Legend items={MEANINGS.map((meaning) => ({ meaning, label: labels.legend[meaning] }))} />
    </>
  );
  return (
    <WithPanel size={size} panel={panel}>
      {!isWhole && (
        <Overview
          name={formatPercent(progress)}
          label={labels.window}
          tip={labels.overviewTip(largest, progress)}
          size={largest}
          bars={[]}
          done={progress * largest}
          runs={[window]}
          position={window.start}
          onMove={(turn) => onMoveWindow(reverseBits(turn, largest))}
        />
      )}
      <Tables scene={scene} duration={duration} label={labels.picture} />
      {showsMemory && (
        <MemoryOrder
          size={smallest}
          width={width}
          progress={progress}
          event={event}
          caption={labels.memoryOrder}
        />
      )}
      <Collected picture={picture} width={width} event={event} />
    </WithPanel>
  );
}

/** A scan of a database that has never held a key has frames, but no table to draw. */
export default function ScanView(props: ViewProps<'scan'>): ReactNode {
  const { noTable } = useMessages(scanLabels);
  return props.picture.dict.tables.length > 0 ? <ScanOfTables {...props} /> : <Notice>{noTable}</Notice>;
}
