import type { LoopPicture, Phase } from '../../../engine/labs/loop/picture';

export type ShownRun = NonNullable<LoopPicture['shown']>;

/** The stretch of the run that is drawn, in microseconds. */
export interface Stretch {
  from: number;
  to: number;
}

export type Zoom = 'run' | 'trips' | 'turn';

export interface Viewport {
  /** The phase under the playhead. */
  index: number;
  stretch: Stretch;
}

const SHORTEST_STRETCH = 2;
/** A phase that takes this share of the run is what the run is about. */
const TELLING_SHARE = 0.02;
/** Stepping zooms in if a turn would fill less of the width than this. */
const READABLE_SHARE = 0.1;

export const lengthOf = ({ start, end }: Phase): number => end - start;
export const middleOf = ({ start, end }: Phase): number => (start + end) / 2;

export function stretchAround(middle: number, wanted: number, { summary }: ShownRun): Stretch {
  const length = Math.min(Math.max(wanted, SHORTEST_STRETCH), summary.endedAt);
  const from = Math.min(Math.max(middle - length / 2, 0), summary.endedAt - length);
  return { from, to: from + length };
}

export function stretchFor(zoom: Zoom, index: number, run: ShownRun): Stretch {
  const { summary, trace } = run;
  const phase = trace.phases[index];
  if (zoom === 'run') return { from: 0, to: summary.endedAt };
  if (zoom === 'trips') return stretchAround(middleOf(phase), 4 * (summary.latency?.p50 ?? Infinity), run);
  const work = trace.phases.filter(
    ({ turn, thread, kind }) => turn === phase.turn && thread === 0 && kind !== 'sleep',
  );
  const [start, end] =
    work.length > 0 && typeof phase.thread === 'number'
      ? [work[0].start, work.at(-1)!.end]
      : [phase.start, phase.end];
  return stretchAround((start + end) / 2, (end - start) * 1.2, run);
}

/** Where a run opens: on a stall if it has one, or else on a typical turn. */
export function openingViewport(run: ShownRun): Viewport {
  const { phases, threadsActive } = run.trace;
  const { endedAt, settings, failures } = run.summary;
  const at = (index: number, zoom: Zoom): Viewport => ({ index, stretch: stretchFor(zoom, index, run) });
  const isYours = ({ client, thread }: Phase): boolean => client === 'guest' || typeof thread === 'string';
  const yours = phases.filter(isYours);
  if (yours.length > 0) {
    const notable = yours.filter(
      (phase) => phase.kind === 'execute' || lengthOf(phase) > endedAt * TELLING_SHARE,
    );
    const longest = (notable.length > 0 ? notable : yours).reduce((a, b) =>
      lengthOf(b) > lengthOf(a) ? b : a,
    );
    return at(phases.indexOf(longest), 'run');
  }
  const firstFrom = (micros: number, isWanted: (phase: Phase) => boolean): number => {
    const later = phases.findIndex((phase) => phase.start >= micros && isWanted(phase));
    return Math.max(0, later >= 0 ? later : phases.findIndex(isWanted));
  };
  if (settings.waitsWith === 'blocking')
    return at(
      firstFrom(0, ({ kind }) => kind === 'blocked-read'),
      'trips',
    );
  if (Object.keys(failures).length > 0 || settings.pauseMs > 0) {
    return at(
      firstFrom(0, ({ kind, note }) => (failures.rejected ? note === 'rejected' : kind === 'execute')),
      'run',
    );
  }
  if (threadsActive.length > 0)
    return at(
      firstFrom(endedAt / 2, ({ kind, thread }) => kind === 'write' && thread !== 0),
      'turn',
    );
  if (settings.connections === 'fresh') return at(0, 'trips');
  const telling =
    settings.lookup === 'linear'
      ? 'search'
      : settings.storage === 'disk'
        ? 'disk'
        : settings.waitsWith !== 'epoll'
          ? 'poll'
          : settings.appendfsync === 'always'
            ? 'before-sleep'
            : 'execute';
  return at(
    firstFrom(endedAt / 4, ({ kind }) => kind === telling),
    'trips',
  );
}

/** Moves the playhead, and the picture along with it. With `zoomsIn`, it closes in on a turn too small to read. */
export function movedTo(index: number, { stretch }: Viewport, run: ShownRun, zoomsIn: boolean): Viewport {
  const phase = run.trace.phases[index];
  const length = stretch.to - stretch.from;
  const turn = zoomsIn && phase.kind !== 'sleep' ? stretchFor('turn', index, run) : null;
  if (turn !== null && turn.to - turn.from < length * READABLE_SHARE) return { index, stretch: turn };
  const isInSight = phase.end > stretch.from && phase.start < stretch.to;
  return { index, stretch: isInSight ? stretch : (turn ?? stretchAround(middleOf(phase), length, run)) };
}
