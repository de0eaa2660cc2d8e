import type {
  BucketPicture,
  DictEvent,
  DictPicture,
  EntryPicture,
  TablePicture,
} from '../../../engine/frames/dict';
import type { Meaning } from '../../theme/meaning';
import type { Size } from '../definition';
import { bitCount, indexBits } from './bits';
import type { DictLabels } from './labels';
import {
  type Band,
  bitsLabel,
  bottomOf,
  type Box,
  BUCKET_HEIGHT,
  type BucketBox,
  columnCount,
  type EntryLook,
  fontFor,
  GUTTER,
  hangChain,
  longestChain,
  longestLabel,
  markerAt,
  type Scene,
  stackBands,
  tableCaptions,
} from './scene';

const WIDEST_COLUMN = 124;
const BUCKET_GAP = 3;
const RUN_GAP = 16;
const LANE_HEIGHT = 24;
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

/** The runs that each table shows in this width. */
export function windowsOf({ tables, focus }: DictPicture, width: number): Run[][] {
  const largest = Math.max(...tables.map((table) => table.size));
  const columns = columnCount(
    largest,
    width - GUTTER,
    longestLabel(tables.flatMap((table) => table.buckets)),
  );
  return tables.map((table) => runsOf(table.size, focus, columns));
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
  room: Size,
  labels: DictLabels,
): Scene {
  const { tables, rehashIndex } = picture;
  const windows = windowsOf(picture, room.width);
  const shown = tables.map((table, number) => bucketsIn(table, number, windows[number], event));
  const bands = stackBands(shown.map(longestChain), room.height, LANE_HEIGHT);
  const columnWidth = columnWidthFor(shown, room.width);
  const fontSize = fontFor(columnWidth, longestLabel(shown.flat()), bands[0]);
  const sharedBits = bitCount(Math.min(...tables.map((table) => table.size)));
  const scene: Scene = {
    width: room.width,
    height: bottomOf(bands[bands.length - 1]) + 2,
    buckets: [],
    entries: [],
    captions: [],
    marker: null,
    arrows: [],
  };

  const addTable = ({ size }: TablePicture, number: number, band: Band): void => {
    scene.captions.push(...tableCaptions(number, band, tables.length > 1 ? labels.roles[number] : ''));
    let x = GUTTER;
    shown[number].forEach((bucket, position) => {
      if (startsRun(shown[number], position)) {
        const centre = { x: x + (RUN_GAP - BUCKET_GAP) / 2, y: band.y + BUCKET_HEIGHT / 2 };
        scene.captions.push({ id: `gap ${size} ${position}`, ...centre, text: '⋯', role: 'gap' });
        x += RUN_GAP;
      }
      const { index } = bucket;
      const isMoved = number === 0 && index < rehashIndex;
      const slot: BucketBox = {
        // The tables differ in size, so a bucket keeps its identity when the new table becomes table 0.
        id: `${size} ${index}`,
        x,
        y: band.y,
        width: columnWidth - BUCKET_GAP,
        label: String(index),
        bits: bitsLabel(indexBits(index, size), sharedBits, columnWidth - BUCKET_GAP),
        meaning: bucketMeaning(event, number, index, size),
        done: isMoved ? 1 : 0,
        tip: labels.bucketTip(
          number,
          index,
          size,
          tables[number].buckets.find((real) => real.index === index)!.length,
          isMoved ? labels.moved : '',
        ),
      };
      const isSearched = event?.kind === 'find' && slot.meaning !== null;
      const foundAt = isSearched ? bucket.entries.findIndex(({ key }) => key === event.entry.key) : -1;
      scene.buckets.push(slot);
      scene.entries.push(
        ...hangChain(bucket, slot, {
          band,
          fontSize,
          look: (entry, row) => entryLook(event, entry, isSearched && (foundAt < 0 || row < foundAt)),
          tip: (entry) =>
            labels.entryTip(
              entry,
              size,
              number === 0 && tables.length > 1 ? labels.bound(entry.hash & (tables[1].size - 1)) : '',
            ),
          moreTip: labels.more,
        }),
      );
      x += columnWidth;
    });
  };
  tables.forEach((table, number) => addTable(table, number, bands[number]));

  const slotOf = (table: number, index: number): Box | undefined =>
    scene.buckets.find(({ id }) => id === `${tables[table].size} ${index}`);
  if (rehashIndex >= 0) scene.marker = rehashMarker(rehashIndex, windows[0][0], slotOf, room.width, labels);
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
