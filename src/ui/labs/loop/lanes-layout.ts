import type { ClientName, Phase, Thread } from '../../../engine/labs/loop/picture';
import type { Language } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import { columnsIn, columnsOf } from '../../views/kit/labels';
import { commandLabel, formatMicros } from './labels';
import { PART_MEANINGS, partsOf } from './request-parts';
import { MEANING_OF, TRACE_WORDS } from './trace-words';
import { lengthOf, type ShownRun, type Stretch } from './viewport';

export const LABEL_SIZE = 11;
/** Anything narrower is not drawn by itself, but adds to the height of a column this wide. */
const COLUMN = 3;
/** So that the rare work of a long, quiet run still leaves a mark. */
const LEAST_COLUMN_HEIGHT = 0.5;
const HEIGHTS = { client: 20, main: 36, thread: 20 };
const GAP_ABOVE_SERVER = 8;
export const CLIENTS_DRAWN = 4;

export interface Box {
  x: number;
  width: number;
  meaning: Meaning;
  /** Empty if none fits. */
  label: string;
  tip: string;
  phase?: Phase;
}

export interface Lane {
  name: string;
  client?: ClientName;
  thread?: Thread;
  y: number;
  height: number;
  boxes: Box[];
  /** What is too fine to draw as boxes, as the data of one path for each colour. */
  columns: Partial<Record<Meaning, string>>;
  /** Lines for requests on their way, with a tick where each ends. */
  wire: string;
  crosses: { x: number; tip: string }[];
}

interface Frame {
  run: ShownRun;
  stretch: Stretch;
  width: number;
  language: Language;
  /** Leaves out the background lanes in which nothing happens during the whole run. */
  isCompact?: boolean;
}

/** From 0 to the width. */
export function placeOf(micros: number, { from, to }: Stretch, width: number): number {
  return Math.min(Math.max((micros - from) / (to - from), 0), 1) * width;
}

function firstThatFits(labels: string[], width: number): string {
  return labels.find((label) => columnsOf(label) < columnsIn(width - 2, LABEL_SIZE)) ?? '';
}

function phaseBox(phase: Phase, meaning: Meaning, x: number, width: number, { language }: Frame): Box {
  const words = TRACE_WORDS[language];
  const name = words.phases[phase.kind];
  const time = formatMicros(lengthOf(phase), language);
  const times = (phase.count ?? 1) > 1 ? ` ×${phase.count}` : '';
  const isExecution = phase.kind === 'execute';
  const short = isExecution ? commandLabel(phase.argv!.slice(0, 1)) : name;
  const full = isExecution ? (times ? short + times : commandLabel(phase.argv!)) : name;
  const tip = [`${full} · ${time}`, ...(phase.client === undefined ? [] : [words.client(phase.client)])];
  const label = firstThatFits([`${full} · ${time}`, full, short], width);
  return { x, width, meaning, phase, label, tip: tip.join('\n') };
}

function drawThread(lane: Lane, phases: Phase[], frame: Frame): void {
  const { stretch, width } = frame;
  const filled = new Map<number, Map<Meaning, number>>();
  for (const phase of phases) {
    const meaning = MEANING_OF[phase.kind];
    if (phase.thread !== lane.thread || meaning === null) continue;
    const [left, right] = [placeOf(phase.start, stretch, width), placeOf(phase.end, stretch, width)];
    if (right - left >= COLUMN) {
      lane.boxes.push(phaseBox(phase, meaning, left, right - left, frame));
      continue;
    }
    for (let column = Math.floor(left / COLUMN); column * COLUMN < right; column++) {
      const covered = Math.min(right, (column + 1) * COLUMN) - Math.max(left, column * COLUMN);
      const shares = filled.get(column) ?? new Map<Meaning, number>();
      filled.set(column, shares.set(meaning, (shares.get(meaning) ?? 0) + covered / COLUMN));
    }
  }
  for (const [column, shares] of filled) {
    let bottom = lane.y + lane.height - 2;
    for (const meaning of [...shares.keys()].sort()) {
      const height = Math.max(shares.get(meaning)! * (lane.height - 4), LEAST_COLUMN_HEIGHT);
      lane.columns[meaning] =
        `${lane.columns[meaning] ?? ''}M${column * COLUMN} ${bottom}h${COLUMN}v${-height}h${-COLUMN}z`;
      bottom -= height;
    }
  }
}

function drawClient(lane: Lane, phases: Phase[], { run, stretch, width, language }: Frame): void {
  const words = TRACE_WORDS[language];
  const place = (micros: number): number => placeOf(micros, stretch, width);
  const middle = lane.y + lane.height / 2;
  const ownPhases = phases.filter(({ client }) => client === lane.client);
  let lastTick = -Infinity;
  for (const request of run.trace.requests) {
    const { client, start, end, outcome } = request;
    if (client !== lane.client || end < stretch.from || start > stretch.to) continue;
    const verdict = (): string => `${words.outcomes[outcome]} · ${formatMicros(end - start, language)}`;
    lane.wire += `M${place(start)} ${middle}H${place(end)}`;
    if (end <= stretch.to && outcome === 'ok' && place(end) - lastTick >= COLUMN) {
      lane.wire += 'm0 -3v6';
      lastTick = place(end);
    }
    if (
      end <= stretch.to &&
      outcome !== 'ok' &&
      place(end) - (lane.crosses.at(-1)?.x ?? -Infinity) >= COLUMN
    ) {
      lane.crosses.push({ x: place(end), tip: verdict() });
    }
    if (place(end) - place(start) < COLUMN) continue;
    for (const [part, from, to] of partsOf(request, ownPhases, run.summary.settings.roundTripMs * 500)) {
      const length = place(to) - place(from);
      if (length < COLUMN) continue;
      const full = `${words.waits[part]} ${formatMicros(to - from, language)}`;
      const label = firstThatFits([full, words.waits[part]], length);
      lane.boxes.push({
        x: place(from),
        width: length,
        meaning: PART_MEANINGS[part],
        label,
        tip: `${full}\n${verdict()}`,
      });
    }
  }
}

function drawSilentGuest(lane: Lane, { run, stretch, width, language }: Frame): void {
  const { silent } = TRACE_WORDS[language];
  const x = placeOf(run.summary.settings.guestAtMs * 1000, stretch, width);
  if (x < width)
    lane.boxes.push({
      x,
      width: width - x,
      meaning: 'new',
      label: firstThatFits([silent], width - x),
      tip: silent,
    });
}

/** The clients on top, then the server's threads and its child. */
export function layOutLanes(frame: Frame): Lane[] {
  const { run, stretch, language } = frame;
  const { clients, guest, guestCommands, ioThreads, waitsWith } = run.summary.settings;
  const words = TRACE_WORDS[language];
  const lanes: Lane[] = [];
  let y = 0;
  const add = (name: string, height: number, owner: Pick<Lane, 'client' | 'thread'>): void => {
    lanes.push({ name, ...owner, y, height, boxes: [], columns: {}, wire: '', crosses: [] });
    y += height;
  };

  for (let client = 1; client <= Math.min(clients, CLIENTS_DRAWN); client++)
    add(words.client(client), HEIGHTS.client, { client });
  if (guest === 'silent' || guestCommands.trim() !== '')
    add(words.client('guest'), HEIGHTS.client, { client: 'guest' });
  y += GAP_ABOVE_SERVER;
  add(words.mainThread, HEIGHTS.main, { thread: 0 });
  if (waitsWith !== 'blocking') {
    for (let thread = 1; thread < ioThreads; thread++) add(`io_thd_${thread}`, HEIGHTS.thread, { thread });
    const background = [
      ['lazy-free', 'bio_lazy_free'],
      ['fsync', 'bio_aof_fsync'],
      ['child', words.child],
    ] as const;
    for (const [thread, name] of background) {
      if (!frame.isCompact || run.trace.phases.some((phase) => phase.thread === thread))
        add(name, HEIGHTS.thread, { thread });
    }
  }

  const inSight = run.trace.phases.filter(({ start, end }) => end > stretch.from && start < stretch.to);
  for (const lane of lanes) {
    if (lane.client === 'guest' && guest === 'silent') drawSilentGuest(lane, frame);
    else if (lane.thread === undefined) drawClient(lane, run.trace.phases, frame);
    else drawThread(lane, inSight, frame);
  }
  return lanes;
}
