import type { LoopPicture, Phase, PhaseKind } from '../../../engine/labs/loop/picture';
import type { Settings } from '../../../engine/labs/loop/settings';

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

/** The longest thing that the guest or the background did, leaving out connecting unless there is nothing else. */
function highlightOf({ trace, summary }: ShownRun): Phase | undefined {
  const candidates = trace.phases.filter(
    ({ client, thread }) => client === 'guest' || typeof thread === 'string',
  );
  const notable = candidates.filter(
    (phase) => phase.kind === 'execute' || lengthOf(phase) > summary.endedAt * TELLING_SHARE,
  );
  return (notable.length > 0 ? notable : candidates).sort(
    (first, second) => lengthOf(second) - lengthOf(first),
  )[0];
}

/** The kind of phase that sets a run apart from the usual one. */
function tellingKind({ lookup, storage, waitsWith, appendfsync }: Settings): PhaseKind {
  if (waitsWith === 'blocking') return 'blocked-read';
  if (lookup === 'linear') return 'search';
  if (storage === 'disk') return 'disk';
  if (waitsWith !== 'epoll') return 'poll';
  return appendfsync === 'always' ? 'before-sleep' : 'execute';
}

/** Where a run opens: on a stall if it has one, or else on a typical turn. */
export function openingViewport(run: ShownRun): Viewport {
  const { phases, threadsActive } = run.trace;
  const { endedAt, settings, failures } = run.summary;
  const on = (zoom: Zoom, isWanted: (phase: Phase) => boolean, after = 0): Viewport => {
    const later = phases.findIndex((phase) => phase.start >= after && isWanted(phase));
    const index = Math.max(0, later >= 0 ? later : phases.findIndex(isWanted));
    return { index, stretch: stretchFor(zoom, index, run) };
  };
  const isTelling = ({ kind }: Phase): boolean => kind === tellingKind(settings);

  const highlight = highlightOf(run);
  if (highlight) return on('run', (phase) => phase === highlight);
  if (failures.rejected) return on('run', ({ note }) => note === 'rejected');
  if (failures.closed) return on('run', ({ kind }) => kind === 'close');
  if (threadsActive.length > 0)
    return on('turn', ({ kind, thread }) => kind === 'write' && thread !== 0, endedAt / 2);
  if (Object.keys(failures).length > 0 || settings.pauseMs > 0) return on('run', isTelling);
  if (settings.connections === 'fresh') return on('trips', () => true);
  return on('trips', isTelling, endedAt / 4);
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
