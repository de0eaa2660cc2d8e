import type { Bytes } from '../../../engine/base/bytes';
import type { BucketPicture, EntryPicture } from '../../../engine/frames/dict';
import { COLUMN_EM, columnsIn, columnsOf, keyLabel } from '../kit/labels';
import {
  type Band,
  type Box,
  BUCKET_HEIGHT,
  clamp,
  type EntryBox,
  type EntryLook,
  PADDING,
  WIDEST_ENTRY,
} from './scene';

const LABEL_MARGIN = 28;
/** How far an entry may reach into a free column beside it: short of the middle, where an arrow may run. */
const SPILL = 0.4;

export interface ChainStyle {
  band: Band;
  fontSize: number;
  /** The columns of the longest key in the picture. */
  labelColumns: number;
  /** The chain lengths to the left and right. A long key may reach past a shorter chain. */
  beside: [number, number];
  look: (entry: EntryPicture, position: number) => EntryLook;
  tip: (entry: EntryPicture) => string;
  moreTip: (count: number) => string;
}

/** The chain lengths on each side of a bucket in a line. The line's ends leave no room. */
export function chainsBeside(line: BucketPicture[], position: number): ChainStyle['beside'] {
  return [line[position - 1]?.length ?? Infinity, line[position + 1]?.length ?? Infinity];
}

/** The entries under a bucket. A chain too long for its band ends in a count of the rest. */
export function hangChain(bucket: BucketPicture, slot: Box, style: ChainStyle): EntryBox[] {
  const { band, fontSize, labelColumns, beside } = style;
  const link = Math.round(band.pitch / 4.5);
  const middle = slot.x + slot.width / 2;
  const usualWidth = Math.min(slot.width, WIDEST_ENTRY, labelColumns * fontSize * COLUMN_EM + LABEL_MARGIN);
  const boxAt = (row: number, text: Bytes): Omit<EntryBox, 'id' | 'tip' | 'meaning'> => {
    const [left, right] = beside.map((length) => slot.width * (0.5 + (length > row ? 0 : SPILL)));
    const label = keyLabel(text, columnsIn(Math.min(left + right, WIDEST_ENTRY) - PADDING, fontSize));
    const width = clamp(columnsOf(label) * fontSize * COLUMN_EM + 2 * PADDING, usualWidth, left + right);
    const x = clamp(middle - width / 2, middle - left, middle + right - width);
    const y = band.y + BUCKET_HEIGHT + row * band.pitch + link;
    return { x, y, width, height: band.pitch - link, label, fontSize, link, linkX: middle - x - width / 2 };
  };
  const fitsWhole = bucket.length <= Math.min(band.rows, bucket.entries.length);
  const shown = fitsWhole ? bucket.entries : bucket.entries.slice(0, band.rows - 1);
  const boxes = shown.map((entry, row): EntryBox => ({
    ...boxAt(row, entry.key),
    ...style.look(entry, row),
    id: `${entry.hash} ${entry.key}`,
    tip: style.tip(entry),
  }));
  if (fitsWhole) return boxes;

  const hidden = bucket.entries.slice(shown.length);
  const count = bucket.length - shown.length;
  const meanings = hidden.map((entry, offset) => style.look(entry, shown.length + offset).meaning);
  boxes.push({
    ...boxAt(shown.length, `+${count}`),
    id: `more ${slot.id}`,

    meaning: meanings.find((meaning) => meaning !== 'rest') ?? 'rest',
    variant: 'more',
    tip: [style.moreTip(count), ...hidden.map(({ key }) => keyLabel(key, 40))].join('\n'),
  });
  return boxes;
}
