import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import type { RunPicture, Slice, TrafficPicture } from '../../../engine/labs/traffic/picture';
import { formatNumber, useMessages } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import { useSize } from '../../widgets/use-size';
import styles from './Flow.module.css';
import {
  type Box,
  type Boxes,
  boxesFor,
  centreOf,
  FLOW_HEIGHT,
  type Mark,
  MARKS,
  marksAt,
  routeOf,
} from './flow-layout';
import { MESSAGES } from './messages';
import { type Playback, PLAYBACK_MS, shownMs, sliceIndexAt } from './playback';

/** On screen. */
const HOP_MS = 380;
const MOST_CELLS = 10;

interface FlowProps {
  picture: TrafficPicture;
  run: RunPicture;
  playback: Playback;
}

function Requests({ picture, run, playback, boxes }: FlowProps & { boxes: Boxes }): ReactNode {
  const hopMs = (HOP_MS * picture.settings.seconds * 1000) / PLAYBACK_MS;
  const routes = useMemo(
    () => run.journeys.map((journey, index) => routeOf(journey, index, boxes, hopMs)),
    [run, boxes, hopMs],
  );
  const paths = marksAt(routes, useStore(playback, shownMs), hopMs);
  return Object.entries(MARKS).map(([mark, { meaning }]) => (
    <path
      key={mark}
      className={styles.mark}
      data-mark={mark}
      data-meaning={meaning}
      d={paths[mark as Mark]}
    />
  ));
}

function Station({
  box,
  meaning,
  name,
  state,
}: {
  box: Box;
  meaning?: Meaning;
  name: ReactNode;
  state?: string;
}): ReactNode {
  const [x] = centreOf(box);
  return (
    <g className={styles.station} data-meaning={meaning}>
      <rect {...box} rx={7} />
      <text className={styles.name} x={x} y={box.y + (state ? 20 : 32)}>
        {name}
      </text>
      <text x={x} y={box.y + box.height - 9}>
        {state}
      </text>
    </g>
  );
}

/** Fills from the end where requests leave it. */
function Room({ box, share, label }: { box: Box; share: number; label: string }): ReactNode {
  const filled = box.width * Math.min(1, share);
  return (
    <g className={styles.room}>
      <rect {...box} rx={4} />
      <rect className={styles.crowd} {...box} x={box.x + box.width - filled} width={filled} rx={4} />
      <text x={centreOf(box)[0]} y={box.y + box.height + 14}>
        {label}
      </text>
    </g>
  );
}

function Connections({ box, busy, all }: { box: Box; busy: number; all: number }): ReactNode {
  const cells = Math.min(all, MOST_CELLS);
  const pitch = (box.width - 14) / cells;
  return Array.from({ length: cells }, (_, cell) => (
    <rect
      key={cell}
      className={styles.connection}
      data-busy={cell < (busy * cells) / all}
      x={box.x + 8 + cell * pitch}
      y={box.y + 27}
      width={pitch - 2}
      height={10}
      rx={2}
    />
  ));
}

function redisState(
  run: RunPicture,
  slice: Slice | undefined,
  isDown: boolean,
  text: (typeof MESSAGES)['en'],
): { meaning: Meaning; state?: string } {
  if (isDown) return { meaning: 'evicted', state: text.down };
  if (run.remedies.includes('noCache')) return { meaning: 'expired', state: text.unused };
  if (slice?.hasHotKey === false) return { meaning: 'expired', state: text.hotKeyGone };
  return { meaning: 'rest', state: slice && text.keys(formatNumber(slice.keys)) };
}

function Diagram({ width, ...props }: FlowProps & { width: number }): ReactNode {
  const { picture, run, playback } = props;
  const text = useMessages(MESSAGES);
  const boxes = useMemo(() => boxesFor(width), [width]);
  const slice = useStore(playback, (moment) => run.slices.at(sliceIndexAt(run.slices, shownMs(moment))));
  const { endMs = 0, busyConnections: busy = 0, waitingForConnection = 0, waitingInApp = 0 } = slice ?? {};
  const [fromMs, untilMs] = picture.failureMs;
  const outage = endMs > fromMs && endMs <= untilMs ? picture.experiment?.failure : null;
  // One scale for both runs, so that their queues can be compared.
  const longest = Math.max(
    run.connections,
    ...picture.runs.flatMap(({ slices }) =>
      slices.map((each) => each.waitingForConnection + each.waitingInApp),
    ),
  );
  const canWait = run.remedies.includes('mutex') || run.remedies.includes('queue');
  const wire = (from: keyof Boxes, to: keyof Boxes): string =>
    `M${centreOf(boxes[from])}L${centreOf(boxes[to])}`;
  const redis = redisState(run, slice, outage === 'redisDown', text);

  return (
    <svg width={width} height={FLOW_HEIGHT} aria-hidden>
      <path
        className={styles.wire}
        d={
          wire('clients', 'app') +
          wire('app', 'redis') +
          wire('app', 'pool') +
          (canWait ? wire('app', 'waiting') : '')
        }
      />
      <Room
        box={boxes.pool}
        share={waitingForConnection / longest}
        label={text.queued(formatNumber(waitingForConnection))}
      />
      {canWait && (
        <Room
          box={boxes.waiting}
          share={waitingInApp / longest}
          label={text.waiting(formatNumber(waitingInApp))}
        />
      )}
      <Requests {...props} boxes={boxes} />
      <Station box={boxes.clients} name={text.clients} />
      <Station box={boxes.app} name={text.app} />
      <Station box={boxes.redis} name="Redis" {...redis} />
      <Station
        box={boxes.database}
        meaning={
          outage === 'databaseDown' ? 'evicted' : waitingForConnection > run.connections ? 'moving' : 'rest'
        }
        name={
          <>
            {text.database} <tspan>{text.model}</tspan>
          </>
        }
        state={outage === 'databaseDown' ? text.down : text.busy(busy, run.connections)}
      />
      <Connections box={boxes.database} busy={busy} all={run.connections} />
    </svg>
  );
}

/** One run at the moment that is being played: its sampled requests, and its real counts. */
export function Flow(props: FlowProps): ReactNode {
  const [size, ref] = useSize();
  return (
    <div ref={ref} className={styles.flow} style={{ height: FLOW_HEIGHT }}>
      {size && <Diagram {...props} width={size.width} />}
    </div>
  );
}
