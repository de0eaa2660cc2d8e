import { scaleLinear } from 'd3-scale';
import { type PointerEvent, type ReactNode, useMemo, useRef } from 'react';
import type { Phase, Thread } from '../../../engine/labs/loop/picture';
import { formatNumber, useLanguage, useMessages } from '../../i18n';
import { kit } from '../../views/kit';
import { useMediaQuery } from '../../widgets/media';
import { useSize } from '../../widgets/use-size';
import { LABEL_SIZE, type Lane, layOutLanes, placeOf } from './lanes-layout';
import styles from './Lanes.module.css';
import { TRACE_WORDS } from './trace-words';
import type { ShownRun, Stretch } from './viewport';

const NAMES_WIDTH = 92;
const RIGHT_MARGIN = 6;
const AXIS_HEIGHT = 20;
const PIXELS_PER_TICK = 110;
/** A pointer that moves less than this has clicked, not dragged. */
const DRAG_PIXELS = 4;

interface LanesProps {
  run: ShownRun;
  stretch: Stretch;
  phase: Phase;
  onPick(micros: number, thread: Thread): void;
  onPan(middle: number): void;
}

function LaneRow({ lane, width, phase }: { lane: Lane; width: number; phase: Phase }): ReactNode {
  const { y, height } = lane;
  const isInvolved = lane.thread === undefined ? lane.client === phase.client : lane.thread === phase.thread;
  return (
    <g data-lane={lane.thread ?? `client-${lane.client}`}>
      <text className={styles.name} data-involved={isInvolved} x={-8} y={y + height / 2}>
        {lane.name}
      </text>
      {lane.thread !== undefined && (
        <rect className={styles.track} y={y + 1} width={width} height={height - 2} />
      )}
      {lane.wire && <path className={styles.wire} d={lane.wire} />}
      {Object.entries(lane.columns).map(([meaning, path]) => (
        <path key={meaning} className={styles.columns} data-meaning={meaning} d={path} />
      ))}
      {lane.boxes.map((box, index) => (
        <g key={index} data-meaning={box.meaning} data-tip={box.tip} data-current={box.phase === phase}>
          <rect className={styles.box} x={box.x} y={y + 2} width={box.width} height={height - 4} rx={2} />
          {box.label && (
            <text className={kit.label} fontSize={LABEL_SIZE} x={box.x + box.width / 2} y={y + height / 2}>
              {box.label}
            </text>
          )}
        </g>
      ))}
      {lane.crosses.map(({ x, tip }) => (
        <path
          key={x}
          className={styles.cross}
          data-tip={tip}
          d={`M${x - 4} ${y + height / 2 - 4}l8 8m0 -8l-8 8`}
        />
      ))}
    </g>
  );
}

function Axis({ stretch, width, height }: { stretch: Stretch; width: number; height: number }): ReactNode {
  const language = useLanguage();
  const scale = scaleLinear([stretch.from, stretch.to], [0, width]);
  return scale.ticks(Math.max(2, width / PIXELS_PER_TICK)).map((tick) => (
    <g key={tick} className={styles.tick} transform={`translate(${scale(tick)} 0)`}>
      <line y2={height + 4} />
      <text y={height + 15} textAnchor={scale(tick) > width - 30 ? 'end' : 'middle'}>
        {formatNumber(tick / 1000, 4)} {language === 'zh' ? '毫秒' : 'ms'}
      </text>
    </g>
  ));
}

/** A swimlane for each client and each thread. A click moves the playhead, and a drag moves through time. */
export function Lanes({ run, stretch, phase, onPick, onPan }: LanesProps): ReactNode {
  const language = useLanguage();
  const words = useMessages(TRACE_WORDS);
  const [size, ref] = useSize();
  const width = Math.max(100, (size?.width ?? 0) - NAMES_WIDTH - RIGHT_MARGIN);
  // On a short screen, empty lanes would push the table of results out of sight.
  const isCompact = useMediaQuery('(height < 840px)');
  const lanes = useMemo(
    () => layOutLanes({ run, stretch, width, language, isCompact }),
    [run, stretch, width, language, isCompact],
  );
  const height = lanes.at(-1)!.y + lanes.at(-1)!.height;
  const length = stretch.to - stretch.from;
  const grab = useRef<{ x: number; middle: number; hasMoved: boolean } | null>(null);

  const pointIn = ({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): DOMPoint =>
    new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
  const drag = (event: PointerEvent<SVGSVGElement>): void => {
    if (grab.current === null || event.buttons === 0) return;
    const moved = pointIn(event).x - grab.current.x;
    grab.current.hasMoved ||= Math.abs(moved) > DRAG_PIXELS;
    if (grab.current.hasMoved) onPan(grab.current.middle - (moved / width) * length);
  };
  const release = (event: PointerEvent<SVGSVGElement>): void => {
    const { x, y } = pointIn(event);
    const lane = lanes.findLast((each) => each.y <= y);
    if (grab.current?.hasMoved === false && x >= NAMES_WIDTH) {
      onPick(stretch.from + ((x - NAMES_WIDTH) / width) * length, lane?.thread ?? 0);
    }
    grab.current = null;
  };

  const [left, right] = [placeOf(phase.start, stretch, width), placeOf(phase.end, stretch, width)];
  const ioLanes = lanes.filter(({ thread }) => typeof thread === 'number' && thread > 0);
  const awake = run.trace.threadsActive.filter(([start, end]) => end > stretch.from && start < stretch.to);
  return (
    <div ref={ref} className={styles.lanes}>
      <svg
        className={kit.canvas}
        role="img"
        aria-label={words.lanes}
        width={width + NAMES_WIDTH + RIGHT_MARGIN}
        height={height + AXIS_HEIGHT}
        onPointerDown={(event) => {
          grab.current = { x: pointIn(event).x, middle: stretch.from + length / 2, hasMoved: false };
        }}
        onPointerMove={drag}
        onPointerUp={release}
      >
        <g transform={`translate(${NAMES_WIDTH} 0)`}>
          <Axis stretch={stretch} width={width} height={height} />
          {phase.end > stretch.from && phase.start < stretch.to && (
            <rect
              className={styles.playhead}
              x={left}
              width={Math.max(right - left, 1.5)}
              height={height + 4}
            />
          )}
          {ioLanes.map(({ y, height: laneHeight }) => (
            <path
              key={y}
              className={styles.awake}
              data-tip={words.spinning}
              d={awake
                .map(
                  ([start, end]) =>
                    `M${placeOf(start, stretch, width)} ${y + laneHeight / 2}H${placeOf(end, stretch, width)}`,
                )
                .join('')}
            />
          ))}
          {lanes.map((lane) => (
            <LaneRow key={lane.name} lane={lane} width={width} phase={phase} />
          ))}
        </g>
      </svg>
    </div>
  );
}
