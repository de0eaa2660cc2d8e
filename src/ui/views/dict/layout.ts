import type {
  BucketPicture,
  DictEvent,
  DictPicture,
  EntryPicture,
  TablePicture,
} from '../../../engine/frames/dict';
import type { Meaning } from '../../theme/meaning';
import type { Size } from '../definition';
import { bitCount } from './bits';
import { chainsBeside, hangChain } from './chain';
import type { DictLabels } from './labels';
import {
  bucketAt,
  emptyScene,
  BUCKET_GAP,
  type Box,
  BUCKET_HEIGHT,
  type BucketBox,
  columnCount,
  type EntryLook,
  fontFor,
  GUTTER,
  lineCount,
  longestChain,
  longestLabel,
  markerAt,
  type Scene,
  stackBands,
  tableCaptions,
} from './scene';

const WIDEST_COLUMN = 124;

const RUN_GAP = 16;
const LANE_HEIGHT = 24;
const LINE_GAP = 6;
/** The picture of a large table holds aligned runs of this many buckets. */
const PICTURED_RUN = 32;
const CORNER = 7;

/** Buckets that are drawn side by side. */
export interface Run {
  start: number;
  length: number;
}

/** The whole table if it fits, or else aligned runs around the focus, which hold still while it moves in them. */
export function runsOf(size: number, focus: number[], columns: number): Run[] {
  if (size <= columns) return [{ start: 0, length: size }];
  for (let length = columns; ; length /= 2) {
    const starts = [...new Set(focus.map((place) => place & (size - 1) & ~(length - 1)))];
    if (starts.length * length <= columns || length === 1) {
      return starts
        .slice(0, columns)
        .sort((a, b) => a - b)
        .map((start) => ({ start, length }));
    }
  }
}

export interface Windows {
  /** How many buckets stand side by side. */
  columns: number;
  /** What each table shows. */
  runs: Run[][];
}

/** A lone table may wrap into several lines. Two tables get one each, with the way between them clear. */
export function windowsOf({ tables, focus }: DictPicture, { width, height }: Size): Windows {
  const largest = Math.max(...tables.map((table) => table.size));
  const columns = columnCount(
    largest,
    width - GUTTER,
    longestLabel(tables.flatMap((table) => table.buckets)),
  );
  const lines = tables.length === 1 ? lineCount(height, LINE_GAP) : 1;
  return {
    columns,
    runs: tables.map(({ size, buckets }) =>
      runsOf(size, focus, Math.min(columns * lines, size > buckets.length ? PICTURED_RUN : size)),
    ),
  };
}

/** A table's buckets in view. An entry that was just deleted stays for one frame, after its chain. */
function bucketsIn(
  table: TablePicture,
  number: number,
  runs: Run[],
  event: DictEvent | null,
): BucketPicture[] {
  return table.buckets
    .filter(({ index }) => runs.some(({ start, length }) => index >= start && index < start + length))
    .map((bucket) =>
      event?.kind === 'delete' && event.place.table === number && event.place.bucket === bucket.index
        ? { ...bucket, entries: [...bucket.entries, event.entry], length: bucket.length + 1 }
        : bucket,
    );
}

function bucketMeaning(event: DictEvent | null, table: number, index: number, size: number): Meaning | null {
  switch (event?.kind) {
    case 'move':
      return (table === 0 ? index === event.bucket : event.moved.some(({ to }) => to === index))
        ? 'moving'
        : null;
    case 'find':
      return index === (event.entry.hash & (size - 1)) && table <= (event.found?.table ?? 1)
        ? 'examined'
        : null;
    case 'add':
    case 'delete':
      if (table !== event.place.table || index !== event.place.bucket) return null;
      return event.kind === 'add' ? 'new' : 'examined';
    case 'allocate':
      return 'new';
    case 'resize':
      return table === 1 ? 'new' : null;
    default:
      return null;
  }
}

function entryLook(event: DictEvent | null, { key }: EntryPicture, wasCompared: boolean): EntryLook {
  if (event?.kind === 'move' && event.moved.some((entry) => entry.key === key)) return { meaning: 'moving' };
  if (event && 'entry' in event && event.entry.key === key) {
    if (event.kind === 'delete') return { meaning: 'expired', variant: 'gone' };
    return { meaning: event.kind === 'add' ? 'new' : 'examined' };
  }
  return wasCompared ? { meaning: 'examined', variant: 'passed' } : { meaning: 'rest' };
}

/** Down the emptied bucket's own column, along the lane between the tables, and down: it crosses no label. */
function arrowPath(from: Box, to: Box): string {
  const startX = from.x + from.width / 2;
  const endX = to.x + to.width / 2;
  const lane = to.y - LANE_HEIGHT / 2 - 3;
  const turn = Math.sign(endX - startX) * Math.min(CORNER, Math.abs(endX - startX) / 2);
  return (
    `M${startX},${from.y + BUCKET_HEIGHT}V${lane - CORNER}Q${startX},${lane} ${startX + turn},${lane}` +
    `H${endX - turn}Q${endX},${lane} ${endX},${lane + CORNER}V${to.y - 2}m-4,-5l4,5l4,-5`
  );
}

function inLines(buckets: BucketPicture[], columns: number): BucketPicture[][] {
  return Array.from({ length: Math.ceil(buckets.length / columns) }, (_, line) =>
    buckets.slice(line * columns, (line + 1) * columns),
  );
}

function startsRun(buckets: BucketPicture[], position: number): boolean {
  return position > 0 && buckets[position].index !== buckets[position - 1].index + 1;
}

function columnWidthFor(shown: BucketPicture[][], width: number): number {
  const widths = shown.map((buckets) => {
    const gaps = buckets.filter((_, position) => startsRun(buckets, position)).length;
    return (width - GUTTER - gaps * RUN_GAP) / buckets.length;
  });
  return Math.min(WIDEST_COLUMN, ...widths);
}

export function layOutDict(
  picture: DictPicture,
  event: DictEvent | null,
  windows: Windows,
  room: Size,
  labels: DictLabels,
): Scene {
  const { tables, rehashIndex } = picture;
  const isRehashing = tables.length > 1;
  const lines = tables.flatMap((table, number) =>
    inLines(bucketsIn(table, number, windows.runs[number], event), windows.columns).map((buckets, line) => ({
      number,
      buckets,
      isFirst: line === 0,
    })),
  );
  const shown = lines.map((line) => line.buckets);
  const bands = stackBands(shown.map(longestChain), room.height, isRehashing ? LANE_HEIGHT : LINE_GAP);
  const columnWidth = columnWidthFor(shown, room.width);
  const labelColumns = longestLabel(shown.flat());
  const fontSize = fontFor(columnWidth, labelColumns, bands[0]);
  const sharedBits = bitCount(Math.min(...tables.map((table) => table.size)));
  const scene = emptyScene(room.width, bands);

  lines.forEach(({ number, buckets, isFirst }, line) => {
    const { size } = tables[number];
    const band = bands[line];
    if (isFirst) scene.captions.push(...tableCaptions(number, band, isRehashing ? labels.roles[number] : ''));
    let x = GUTTER;
    buckets.forEach((bucket, position) => {
      if (startsRun(buckets, position)) {
        const centre = { x: x + (RUN_GAP - BUCKET_GAP) / 2, y: band.y + BUCKET_HEIGHT / 2 };
        scene.captions.push({ id: `gap ${size} ${position}`, ...centre, text: '⋯', role: 'gap' });
        x += RUN_GAP;
      }
      const { index } = bucket;
      const isMoved = number === 0 && index < rehashIndex;
      const meaning = bucketMeaning(event, number, index, size);
      const length = bucket.length - (event?.kind === 'delete' && meaning !== null ? 1 : 0);
      const slot: BucketBox = {
        ...bucketAt(index, size, sharedBits, { x, y: band.y, width: columnWidth - BUCKET_GAP }),
        meaning,
        done: isMoved ? 1 : 0,
        tip: labels.bucketTip(number, index, size, length, isMoved ? labels.moved : ''),
      };
      const isSearched = event?.kind === 'find' && meaning !== null;
      const foundAt = isSearched ? bucket.entries.findIndex(({ key }) => key === event.entry.key) : -1;
      const bound = ({ hash }: EntryPicture): string =>
        isRehashing && number === 0 ? labels.bound(hash & (tables[1].size - 1)) : '';
      scene.buckets.push(slot);
      scene.entries.push(
        ...hangChain(bucket, slot, {
          band,
          fontSize,
          labelColumns,
          beside: chainsBeside(buckets, position),
          look: (entry, row) => entryLook(event, entry, isSearched && (foundAt < 0 || row < foundAt)),
          tip: (entry) => labels.entryTip(entry, size, bound(entry)),
          moreTip: labels.more,
        }),
      );
      x += columnWidth;
    });
  });

  const slotOf = (table: number, index: number): Box | undefined =>
    scene.buckets.find(({ id }) => id === `${tables[table].size} ${index}`);
  if (rehashIndex >= 0)
    scene.marker = rehashMarker(rehashIndex, windows.runs[0][0], slotOf, room.width, labels);
  if (event?.kind === 'move') {
    for (const to of new Set(event.moved.map((entry) => entry.to))) {
      const [source, target] = [slotOf(0, event.bucket), slotOf(1, to)];
      if (source && target) scene.arrows.push({ id: `${source.id} ${to}`, path: arrowPath(source, target) });
    }
  }
  return scene;
}

/** Over its bucket or, when that is out of view, at the edge beyond which it lies. */
function rehashMarker(
  rehashIndex: number,
  { start, length }: Run,
  slotOf: (table: number, index: number) => Box | undefined,
  width: number,
  labels: DictLabels,
): Scene['marker'] {
  const marker = { label: `rehashidx = ${rehashIndex}`, meaning: 'moving' as const, tip: labels.rehashTip };
  const slot = slotOf(0, rehashIndex);
  if (slot) return markerAt(slot.x + slot.width / 2, width, marker);
  if (rehashIndex < start) return markerAt(GUTTER, width, { ...marker, label: `← ${marker.label}` });
  const last = slotOf(0, start + length - 1)!;
  const label = rehashIndex === start + length ? marker.label : `${marker.label} →`;
  return markerAt(last.x + last.width - 2, width, { ...marker, label });
}
