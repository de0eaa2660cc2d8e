import { reverseBits } from '../../../engine/base/reversed-bits';
import type { BucketPicture, EntryPicture, TablePicture } from '../../../engine/frames/dict';
import type { ScanEvent, ScanPicture } from '../../../engine/frames/scan';
import type { Size } from '../definition';
import { bitCount } from '../dict/bits';
import { chainsBeside, hangChain } from '../dict/chain';
import type { DictLabels } from '../dict/labels';
import type { Run } from '../dict/layout';
import {
  bucketAt,
  BUCKET_GAP,
  emptyScene,
  type BucketBox,
  clamp,
  columnCount,
  type EntryLook,
  fontFor,
  GUTTER,
  longestChain,
  longestLabel,
  markerAt,
  type Scene,
  stackBands,
  tableCaptions,
} from '../dict/scene';
import { COLUMN_EM, columnsOf, keyLabel } from '../kit/labels';
import type { ScanLabels } from './labels';
import { progressOf, shareBefore, sizesOf } from './order';

const TABLE_GAP = 10;
const CHIP_FONT = 12;
const CHIP_PADDING = 18;
const CHIP_COLUMNS = 14;

/** The buckets of the largest table that are in view, counted in visiting order. */
export function windowOf({ dict }: ScanPicture, width: number): Run {
  const { largest } = sizesOf(dict);
  const length = columnCount(
    largest,
    width - GUTTER,
    longestLabel(dict.tables.flatMap((table) => table.buckets)),
  );
  const turn = reverseBits(dict.focus[0], largest);
  return { start: turn - (turn % length), length };
}

/**
 * Lays the buckets out in visiting order, each table across the whole width. A bucket then lies exactly over
 * those it splits into, and the cursor is one point that only moves right, whatever the tables do.
 */
export function layOutScan(
  picture: ScanPicture,
  event: ScanEvent | null,
  room: Size,
  labels: ScanLabels,
  common: DictLabels,
): Scene {
  const { tables } = picture.dict;
  const { smallest, largest } = sizesOf(picture.dict);
  const window = windowOf(picture, room.width);
  const [left, right] = [window.start / largest, (window.start + window.length) / largest];
  const xOf = (share: number): number =>
    GUTTER + ((room.width - GUTTER) * (clamp(share, left, right) - left)) / (right - left);
  const inView = ({ size, buckets }: TablePicture): BucketPicture[] =>
    buckets
      .filter(({ index }) => shareBefore(index) < right && shareBefore(index) + 1 / size > left)
      .sort((a, b) => shareBefore(a.index) - shareBefore(b.index));
  const shown = tables.map(inView);
  const bands = stackBands(shown.map(longestChain), room.height, TABLE_GAP);
  const labelColumns = longestLabel(shown.flat());
  const fontSize = fontFor((room.width - GUTTER) / window.length, labelColumns, bands[0]);
  const progress = progressOf(picture);
  const visit = event?.kind === 'visit' ? event : null;
  const timesSeen = new Map(picture.seen.map(({ key, times }) => [key, times]));
  const look = ({ key }: EntryPicture, isVisited: boolean): EntryLook => {
    const times = timesSeen.get(key) ?? 0;
    return {
      meaning: isVisited ? 'examined' : times > 0 ? 'new' : 'rest',
      variant: times > 1 ? 'repeated' : undefined,
    };
  };

  const scene: Scene = {
    ...emptyScene(room.width, bands),
    marker: markerAt(clamp(xOf(progress) - BUCKET_GAP / 2, GUTTER, room.width - 5), room.width, {
      label: `${progress < left ? '← ' : ''}${labels.cursor} ${picture.cursor}${progress > right ? ' →' : ''}`,
      meaning: 'examined',
      tip: labels.cursorTip,
    }),
  };
  tables.forEach(({ size }, number) => {
    const band = bands[number];
    scene.captions.push(...tableCaptions(number, band, tables.length > 1 ? common.roles[number] : ''));
    for (const [position, bucket] of shown[number].entries()) {
      const { index } = bucket;
      const start = shareBefore(index);
      const x = xOf(start);
      const span = xOf(start + 1 / size) - x;
      const done = clamp((progress - start) * size, 0, 1);
      const isVisited =
        visit?.places.some((place) => place.table === number && place.bucket === index) ?? false;
      const state = done === 1 ? labels.behind : done === 0 ? labels.ahead : labels.partly;
      const slot: BucketBox = {
        ...bucketAt(index, size, bitCount(smallest), { x, y: band.y, width: span - BUCKET_GAP }),
        meaning: isVisited ? 'examined' : null,
        done: clamp((xOf(progress) - x) / span, 0, 1),
        tip: common.bucketTip(
          number,
          index,
          size,
          bucket.length,
          `${labels.turn(start * size + 1, size)}\n${state}`,
        ),
      };
      scene.buckets.push(slot);
      scene.entries.push(
        ...hangChain(bucket, slot, {
          band,
          fontSize,
          labelColumns,
          beside: chainsBeside(shown[number], position),
          look: (entry) => look(entry, isVisited),
          tip: (entry) => common.entryTip(entry, size, labels.times(timesSeen.get(entry.key) ?? 0)),
          moreTip: common.more,
        }),
      );
    }
  });
  return scene;
}

export interface Chip {
  /** Its place among all the keys collected. */
  number: number;
  label: string;
  duplicate: boolean;
}

/** As many of the latest collected keys as fit on one line. */
export function latestChips({ collected, collectedCount }: ScanPicture, width: number): Chip[] {
  const chips: Chip[] = [];
  let left = width;
  for (const { key, duplicate } of [...collected].reverse()) {
    const label = `${keyLabel(key, CHIP_COLUMNS)}${duplicate ? ' ↻' : ''}`;
    left -= columnsOf(label) * CHIP_FONT * COLUMN_EM + CHIP_PADDING;
    if (left < 0) break;
    chips.unshift({ number: collectedCount - chips.length, label, duplicate });
  }
  return chips;
}
