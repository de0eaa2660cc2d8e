import type { BucketPicture, EntryPicture } from '../../../engine/frames/dict';
import type { Meaning } from '../../theme/meaning';
import { COLUMN_EM, columnsIn, columnsOf, keyLabel } from '../kit/labels';

/** The geometry that the Hash table and SCAN views share: rows of buckets with chains hanging from them. */

export const GUTTER = 42;
export const MARKER_HEIGHT = 24;
export const BUCKET_HEIGHT = 32;
export const BITS_FONT = 10;
const PADDING = 3;
const WIDEST_ENTRY = 150;
const SMALLEST_FONT = 10.5;
const LARGEST_FONT = 14;
const TIGHTEST_PITCH = 21;
const LOOSEST_PITCH = 34;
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
  /** The length of the line up to the bucket or entry that points to this one. */
  link: number;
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

/** One table's place: the top of its buckets, and the rows that its chains may use. */
export interface Band {
  y: number;
  rows: number;
  pitch: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function bottomOf({ y, rows, pitch }: Band): number {
  return y + BUCKET_HEIGHT + rows * pitch;
}

/** Shares the height between the tables, evenly where their longest chains allow, so that they hold still. */
export function stackBands(longestChains: number[], height: number, gap: number): Band[] {
  const count = longestChains.length;
  const room = height - MARKER_HEIGHT - count * BUCKET_HEIGHT - (count - 1) * gap - PADDING;
  const [first, second = 0] = longestChains;
  const wanted = Math.max(first + second, count * USUAL_ROWS);
  const pitch = clamp(Math.floor(room / wanted), TIGHTEST_PITCH, LOOSEST_PITCH);
  const total = Math.max(Math.floor(room / pitch), count * FEWEST_ROWS);
  if (count === 1) return [{ y: MARKER_HEIGHT, rows: Math.min(total, wanted), pitch }];

  const half = Math.floor(Math.min(total, wanted) / 2);
  const rows = Math.max(
    1,
    first <= half ? clamp(total - second, first, half) : clamp(total - second, half, first),
  );
  const top = { y: MARKER_HEIGHT, rows, pitch };
  return [top, { y: bottomOf(top) + gap, rows: Math.min(total - rows, Math.max(second, half)), pitch }];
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
  const fitting = width / (readable * SMALLEST_FONT * COLUMN_EM + 3 * PADDING);
  return Math.min(size, 2 ** clamp(Math.floor(Math.log2(fitting)), 2, 5));
}

/** One size for every key in the picture: the largest at which the longest fits its column. */
export function fontFor(columnWidth: number, labelColumns: number, { pitch }: Band): number {
  const fitting = (Math.min(columnWidth, WIDEST_ENTRY) - 3 * PADDING) / (labelColumns * COLUMN_EM);
  return Math.floor(2 * clamp(fitting, SMALLEST_FONT, Math.min(LARGEST_FONT, pitch * 0.56))) / 2;
}

/** Splits an index's bits for a bucket's label, or leaves them out where they would not fit. */
export function bitsLabel(bits: string, sharedBits: number, width: number): BucketBox['bits'] {
  if (bits.length > columnsIn(width - PADDING, BITS_FONT)) return ['', ''];
  return [bits.slice(0, -sharedBits), bits.slice(-sharedBits)];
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

export interface ChainStyle {
  band: Band;
  fontSize: number;
  look: (entry: EntryPicture, position: number) => EntryLook;
  tip: (entry: EntryPicture) => string;
  moreTip: (count: number) => string;
}

/** The entries under a bucket. A chain too long for its band ends in a count of the rest. */
export function hangChain(bucket: BucketPicture, slot: Box, style: ChainStyle): EntryBox[] {
  const { band, fontSize } = style;
  const width = Math.min(slot.width - 2, WIDEST_ENTRY);
  const link = Math.round(band.pitch / 5);
  const boxAt = (row: number): Omit<EntryBox, 'id' | 'label' | 'tip' | 'meaning'> => ({
    x: slot.x + (slot.width - width) / 2,
    y: band.y + BUCKET_HEIGHT + row * band.pitch + link,
    width,
    height: band.pitch - link,
    fontSize,
    link,
  });
  const fitsWhole = bucket.length <= Math.min(band.rows, bucket.entries.length);
  const shown = fitsWhole ? bucket.entries : bucket.entries.slice(0, band.rows - 1);
  const boxes = shown.map((entry, row): EntryBox => ({
    ...boxAt(row),
    ...style.look(entry, row),
    id: `${entry.hash} ${entry.key}`,
    label: keyLabel(entry.key, columnsIn(width - PADDING, fontSize)),
    tip: style.tip(entry),
  }));
  if (fitsWhole) return boxes;

  const hidden = bucket.entries.slice(shown.length);
  const count = bucket.length - shown.length;
  const meanings = hidden.map((entry, offset) => style.look(entry, shown.length + offset).meaning);
  boxes.push({
    ...boxAt(shown.length),
    id: `more ${slot.id}`,
    label: `+${count}`,
    meaning: meanings.find((meaning) => meaning !== 'rest') ?? 'rest',
    variant: 'more',
    tip: [style.moreTip(count), ...hidden.map(({ key }) => keyLabel(key, 40))].join('\n'),
  });
  return boxes;
}
