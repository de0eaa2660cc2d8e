import type { BucketPicture } from '../../../engine/frames/dict';
import type { Meaning } from '../../theme/meaning';
import { COLUMN_EM, columnsIn, columnsOf, keyLabel } from '../kit/labels';
import { bitCount, indexBits } from './bits';

/** The geometry that the Hash table and SCAN views share: rows of buckets with chains hanging from them. */

export const GUTTER = 42;
export const MARKER_HEIGHT = 24;
export const BUCKET_HEIGHT = 32;
export const BUCKET_GAP = 3;
export const BITS_FONT = 10;
export const PADDING = 3;
export const WIDEST_ENTRY = 150;
const SMALLEST_FONT = 10.5;
const LARGEST_FONT = 15;
const TIGHTEST_PITCH = 21;
const LOOSEST_PITCH = 40;
const FEWEST_ROWS = 2;
const USUAL_ROWS = 3;
const LONGEST_LABEL = 20;

export interface Box {
  id: string;
  x: number;
  y: number;
  width: number;
  tip: string;
}

export interface BucketBox extends Box {
  label: string;
  /** The index in binary, if it fits: the bits that only the larger table has, then the rest. */
  bits: [extra: string, shared: string];
  meaning: Meaning | null;
  /** The share of the bucket, from its left, that is over and done with. */
  done: number;
}

export interface EntryLook {
  meaning: Meaning;
  /** `passed` was compared and is not the one, `gone` has left the chain, `repeated` was collected twice. */
  variant?: 'passed' | 'gone' | 'repeated' | 'more';
}

export interface EntryBox extends Box, EntryLook {
  height: number;
  label: string;
  fontSize: number;
  /** The line up to the bucket or entry that points to this one: its length, and its offset from the centre. */
  link: number;
  linkX: number;
}

export interface Caption {
  id: string;
  x: number;
  y: number;
  text: string;
  role: 'title' | 'note' | 'gap';
}

export interface Scene {
  width: number;
  height: number;
  buckets: BucketBox[];
  entries: EntryBox[];
  captions: Caption[];
  /** Points at the top of the first table. `labelX` keeps its label inside the picture. */
  marker: { x: number; labelX: number; label: string; meaning: Meaning; tip: string } | null;
  arrows: { id: string; path: string }[];
}

/** The place of one line of buckets: its top, and the rows that its chains may use. */
export interface Band {
  y: number;
  rows: number;
  pitch: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

function bottomOf({ y, rows, pitch }: Band): number {
  return y + BUCKET_HEIGHT + rows * pitch;
}

/** Shares the height between lines of buckets, evenly where their chains allow, so that they hold still. */
export function stackBands(longestChains: number[], height: number, gap: number): Band[] {
  const count = longestChains.length;
  const room = height - MARKER_HEIGHT - count * BUCKET_HEIGHT - (count - 1) * gap - PADDING;
  const wanted = Math.max(
    longestChains.reduce((sum, length) => sum + length),
    count * USUAL_ROWS + 1,
  );
  const pitch = clamp(Math.floor(room / wanted), TIGHTEST_PITCH, LOOSEST_PITCH);
  let left = clamp(Math.floor(room / pitch), count * FEWEST_ROWS, wanted);
  const rows = longestChains.map(() => 0);
  // Deal the rows in turn: first to the chains that need them, then to whichever lines have fewest.
  for (const limits of [longestChains, longestChains.map(() => Infinity)]) {
    for (let level = 0; left > 0 && level < Math.max(...limits); level++) {
      for (let line = 0; line < count && left > 0; line++) {
        if (rows[line] !== level || level >= limits[line]) continue;
        rows[line]++;
        left--;
      }
    }
  }
  const bands: Band[] = [];
  for (const [line, own] of rows.entries()) {
    bands.push({ y: line === 0 ? MARKER_HEIGHT : bottomOf(bands[line - 1]) + gap, rows: own, pitch });
  }
  return bands;
}

/** How many lines of buckets with their usual chains fit: a power of two. */
export function lineCount(height: number, gap: number): number {
  const fitting = (height - MARKER_HEIGHT) / (BUCKET_HEIGHT + USUAL_ROWS * TIGHTEST_PITCH + gap);
  return 2 ** clamp(Math.floor(Math.log2(Math.max(fitting, 1))), 0, 2);
}

export function longestChain(buckets: BucketPicture[]): number {
  return Math.max(0, ...buckets.map((bucket) => bucket.length));
}

/** The monospace columns that the longest of these buckets' keys takes. */
export function longestLabel(buckets: BucketPicture[]): number {
  const keys = buckets.flatMap((bucket) => bucket.entries);
  return Math.max(2, ...keys.map(({ key }) => columnsOf(keyLabel(key, LONGEST_LABEL))));
}

/**
 * How many buckets to show side by side: a power of two. A table of up to 16 is worth seeing whole even if
 * that shortens its keys; a larger one gives way to a window in which they can be read.
 */
export function columnCount(size: number, width: number, labelColumns: number): number {
  const readable = clamp(Math.max(labelColumns, String(size).length), 3, size <= 16 ? 4 : 9);
  const fitting = width / (readable * SMALLEST_FONT * COLUMN_EM + 2 * PADDING);
  return Math.min(size, 2 ** clamp(Math.floor(Math.log2(fitting)), 2, 5));
}

/** One size for every key in the picture: the largest at which the longest fits its column. */
export function fontFor(columnWidth: number, labelColumns: number, { pitch }: Band): number {
  const fitting = (Math.min(columnWidth, WIDEST_ENTRY) - 4 * PADDING) / (labelColumns * COLUMN_EM);
  return Math.floor(2 * clamp(fitting, SMALLEST_FONT, Math.min(LARGEST_FONT, pitch * 0.56))) / 2;
}

export function emptyScene(width: number, bands: Band[]): Scene {
  const height = bottomOf(bands[bands.length - 1]) + 2;
  return { width, height, buckets: [], entries: [], captions: [], marker: null, arrows: [] };
}

/** `sharedBits` is how many bits the smaller table uses. */
export function bucketAt(
  index: number,
  size: number,
  sharedBits: number,
  place: Pick<Box, 'x' | 'y' | 'width'>,
): Omit<BucketBox, 'meaning' | 'done' | 'tip'> {
  const bits = bitCount(size) <= columnsIn(place.width - PADDING, BITS_FONT) ? indexBits(index, size) : '';
  return {
    ...place,
    // Two tables always differ in size, so a bucket keeps its identity when the new table becomes table 0.
    id: `${size} ${index}`,
    label: String(index),
    bits: [bits.slice(0, -sharedBits), bits.slice(-sharedBits)],
  };
}

export function tableCaptions(table: number, { y }: Band, note: string): Caption[] {
  return [
    { id: `title ${table}`, x: 0, y: y + 8, text: `ht[${table}]`, role: 'title' },
    { id: `note ${table}`, x: 0, y: y + 26, text: note, role: 'note' },
  ];
}

export function markerAt(
  x: number,
  width: number,
  marker: Omit<NonNullable<Scene['marker']>, 'x' | 'labelX'>,
): Scene['marker'] {
  const reach = (columnsOf(marker.label) * 12 * COLUMN_EM) / 2 + PADDING;
  return { ...marker, x, labelX: clamp(x, reach, width - reach) };
}
