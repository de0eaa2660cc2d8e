import type { BitmapEvent, BitmapPicture } from '../../../../engine/frames/readings';
import { formatNumber } from '../../../i18n/format';
import type { Meaning } from '../../../theme/meaning';
import type { Size } from '../../definition';
import { clamp, type Drawing, mergeShapes, type Shapes, textWidth } from '../diagram/shapes';
import type { Words } from './words';

const SMALLEST_BIT = 19;
const LARGEST_BIT = 38;
const BYTE_GAP = 14;
const LABEL_HEIGHT = 18;
const ROW_GAP = 12;
const MOST_BYTES = 48;

/** What the command did to a bit, if anything. */
function meaningOf(offset: number, bit: number, event: BitmapEvent | null): Meaning | null {
  if (event === null || offset < event.first || offset > event.last) return null;
  if (event.action === 'count') return bit === 1 ? 'examined' : null;
  if (event.action === 'find') return offset === event.found ? 'examined' : null;
  if (event.action === 'combine') return bit === 1 ? 'new' : null;
  return event.action === 'get' || (event.action === 'field' && event.written === null) ? 'examined' : 'new';
}

function spell(byte: number): string {
  const hex = `0x${byte.toString(16).padStart(2, '0')}`;
  return byte > 0x20 && byte < 0x7f ? `"${String.fromCharCode(byte)}" ${hex}` : hex;
}

/** Rows of bytes, each with its first offset and its value above, and a line under the bits that were used. */
export function layOutBitmap(
  picture: BitmapPicture,
  event: BitmapEvent | null,
  { width, height }: Size,
  words: Words,
): Drawing & { showsAll: boolean } {
  const fitting = 2 ** Math.max(0, Math.floor(Math.log2((width + BYTE_GAP) / (8 * SMALLEST_BIT + BYTE_GAP))));
  const perRow = clamp(picture.length, 1, fitting);
  const side = Math.min(Math.floor(((width - 2 + BYTE_GAP) / perRow - BYTE_GAP) / 8), LARGEST_BIT);
  const rowHeight = LABEL_HEIGHT + side + ROW_GAP;
  const allRows = Math.ceil(picture.length / perRow);
  const rows = Math.min(allRows, clamp(Math.floor(height / rowHeight), 1, Math.floor(MOST_BYTES / perRow)));
  const firstRow = clamp(
    Math.floor((picture.position - 1) / perRow) - Math.floor(rows / 2),
    0,
    allRows - rows,
  );

  const layOutByte = (byte: number, place: number): Shapes => {
    const start = (firstRow * perRow + place) * 8;
    const x = 1 + (place % perRow) * (8 * side + BYTE_GAP);
    const y = Math.floor(place / perRow) * rowHeight + LABEL_HEIGHT;
    const boxes = Array.from({ length: 8 }, (_, index) => {
      const bit = (byte >> (7 - index)) & 1;
      return {
        id: `bit ${start + index}`,
        x: x + index * side,
        y,
        width: side - 2,
        height: side - 2,
        text: String(bit),
        meaning: meaningOf(start + index, bit, event) ?? (bit === 1 ? 'rest' : undefined),
        look: bit === 0 && meaningOf(start + index, bit, event) === null ? ('spare' as const) : undefined,
        tip: words.bitTip(formatNumber(start + index), formatNumber(start / 8), index),
      };
    });
    const offset = formatNumber(start);
    const labels: Shapes['labels'] = [
      { id: `offset ${start}`, x, y: y - 9, text: offset, anchor: 'start', strong: true },
    ];
    if (textWidth(`${offset} ${spell(byte)}`) < 8 * side) {
      labels.push({ id: `byte ${start}`, x: x + 8 * side - 2, y: y - 9, text: spell(byte), anchor: 'end' });
    }
    const [from, to] = event
      ? [Math.max(event.first - start, 0), Math.min(event.last - start + 1, 8)]
      : [0, 0];
    const used = {
      id: `used ${start}`,
      x: x + from * side,
      y: y + side + 3,
      dx: (to - from) * side - 2,
      dy: 0,
    };
    return { boxes, labels, lines: to > from ? [{ ...used, meaning: 'examined' }] : [] };
  };

  const first = firstRow * perRow - picture.start;
  return {
    ...mergeShapes(...picture.data.slice(first, first + rows * perRow).map(layOutByte)),
    width,
    height: rows * rowHeight,
    showsAll: rows === allRows,
  };
}
