import type { ComparedBlock, ComparedEntry, ZiplistPicture } from '../../../../engine/frames/ziplist';
import { formatNumber } from '../../../i18n/format';
import type { Meaning } from '../../../theme/meaning';
import { columnsIn, keyLabel } from '../../kit/labels';
import {
  type Box,
  BOX_FONT,
  clamp,
  type Drawing,
  LABEL_FONT,
  mergeShapes,
  type Shapes,
} from '../diagram/shapes';
import { hex } from '../packed/byte-rows';
import type { Words } from './words';

export const FATES: Record<NonNullable<ComparedEntry['fate']>, { meaning: Meaning; sign: string }> = {
  added: { meaning: 'new', sign: '+' },
  stale: { meaning: 'evicted', sign: '!' },
  resized: { meaning: 'moving', sign: '⇄' },
  mended: { meaning: 'examined', sign: '✎' },
};

const LINK_WIDTH = 52;
/** A link is drawn wider for each further byte, though not to scale. */
const WIDTH_PER_BYTE = 6;
const DATA_WIDTH = 50;
const WIDEST_ENTRY = LINK_WIDTH + 4 * WIDTH_PER_BYTE + DATA_WIDTH;
const EDGE_WIDTH = 44;
const END_WIDTH = 24;
const SPACE = 5;
const TITLE_TOP = 18;
const TITLE_HEIGHT = 20;
const CELL_HEIGHT = 36;
const ROW_HEIGHT = 102;

type Side = 'ziplist' | 'listpack';

function linkWidthOf({ link }: ComparedEntry): number {
  return LINK_WIDTH + (link.length - 1) * WIDTH_PER_BYTE;
}

function entryShapes(
  entry: ComparedEntry,
  side: Side,
  x: number,
  top: number,
  words: Words,
): Partial<Shapes> {
  const { serial, text, size, offset, tag, link, linkValue, fate } = entry;
  const id = `${side} ${serial}`;
  const linkWidth = linkWidthOf(entry);
  const [name, linkX, dataX] =
    side === 'ziplist' ? (['prevlen', x, x + linkWidth] as const) : (['backlen', x + DATA_WIDTH, x] as const);
  const { meaning, sign } = fate ? FATES[fate] : { meaning: undefined, sign: '' };
  const cell = { y: top + TITLE_HEIGHT + 2, height: CELL_HEIGHT };
  const tip = `${keyLabel(text, 60)}\n${words.entry(size, offset, tag.map(hex).join(' '))}`;
  const title = `${sign} ${formatNumber(size)} B`.trim();
  const data = keyLabel(text, columnsIn(DATA_WIDTH - 4, LABEL_FONT));
  const linkTip = words[name](linkValue);
  return {
    boxes: [
      { id, x, y: top, width: linkWidth + DATA_WIDTH, height: TITLE_HEIGHT, text: title, meaning, tip },
      {
        ...cell,
        id: `${id} data`,
        x: dataX,
        width: DATA_WIDTH,
        text: data,
        fontSize: LABEL_FONT,
        meaning: 'rest',
        tip,
      },
      {
        ...cell,
        id: `${id} link`,
        x: linkX,
        width: linkWidth,
        text: String(linkValue),
        detail: name,
        meaning,
        tip: linkTip,
      },
    ],
    labels: [
      {
        id: `${id} bytes`,
        x: side === 'ziplist' ? x : linkX + linkWidth,
        y: cell.y + CELL_HEIGHT + 9,
        text: link.map(hex).join(' '),
        anchor: side === 'ziplist' ? 'start' : 'end',
        meaning,
        tip: linkTip,
      },
    ],
  };
}

function rowShapes(block: ComparedBlock, side: Side, first: number, count: number, words: Words): Shapes {
  const top = (side === 'ziplist' ? 0 : ROW_HEIGHT) + TITLE_TOP;
  const shown = block.entries.filter(({ index }) => index >= first && index < first + count);
  const after = block.length - first - shown.length;
  const edge = { y: top, height: TITLE_HEIGHT + 2 + CELL_HEIGHT, fontSize: LABEL_FONT };
  const gap = (name: string, x: number, hidden: number): Box => {
    const [id, text, tip] = [`${side} ${name}`, `…${hidden}`, words.hidden(hidden)];
    return { ...edge, id, x, width: EDGE_WIDTH, text, tip, look: 'spare' };
  };
  const header: Box = {
    ...edge,
    id: `${side} header`,
    x: 0,
    width: EDGE_WIDTH,
    text: 'header',
    detail: `${block.header.length} B`,
    tip: `${block.header.map(hex).join(' ')}\n${words[`${side}Header`]}`,
  };
  let x = EDGE_WIDTH + SPACE;
  const entries = shown.map((entry) => {
    const shapes = entryShapes(entry, side, x, top, words);
    x += linkWidthOf(entry) + DATA_WIDTH + SPACE;
    return shapes;
  });
  const end: Box = { ...edge, id: `${side} end`, x, width: END_WIDTH, text: 'ff', fontSize: BOX_FONT };
  const heading = `${words[side]} · ${formatNumber(block.byteLength)} B`;
  return mergeShapes(...entries, {
    boxes: [first > 0 ? gap('before', 0, first) : header, after > 0 ? gap('after', x, after) : end],
    labels: [{ id: side, x: 0, y: top - 9, text: heading, anchor: 'start', strong: true }],
  });
}

/** The ziplist above the listpack, each with as many entries around the position as would fit at their widest. */
export function layOutComparison(
  picture: ZiplistPicture,
  width: number,
  words: Words,
): Drawing & { showsAll: boolean } {
  const { ziplist, listpack, position } = picture;
  const count = clamp(Math.floor((width - 2 * EDGE_WIDTH - SPACE) / (WIDEST_ENTRY + SPACE)), 1, 12);
  const first = clamp(position - 1 - Math.floor((count - 1) / 2), 0, listpack.length - count);
  const shapes = mergeShapes(
    rowShapes(ziplist, 'ziplist', first, count, words),
    rowShapes(listpack, 'listpack', first, count, words),
  );
  return { ...shapes, width, height: 2 * ROW_HEIGHT - 8, showsAll: count >= listpack.length };
}
