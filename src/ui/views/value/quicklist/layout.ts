import type { QuicklistNodePicture, QuicklistPicture } from '../../../../engine/frames/quicklist';
import type { ValueEvent } from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n/format';
import type { Size } from '../../definition';
import { columnsIn, keyLabel, truncate } from '../../kit/labels';
import {
  type Box,
  BOX_FONT,
  clamp,
  type Drawing,
  LABEL_FONT,
  mergeShapes,
  type Shapes,
  textWidth,
} from '../diagram/shapes';
import { focusOf, type Marks, marksOf, nearest } from './marks';
import type { Words } from './words';

const NARROWEST = 96;
const WIDEST = 150;
const GAP_WIDTH = 52;
const END_WIDTH = 40;
const LINK = 24;
const NODE_TOP = 18;
const NODE_HEIGHT = 38;
const BAR_TOP = NODE_TOP + NODE_HEIGHT + 4;
const ELEMENTS_TOP = BAR_TOP + 26;
const ROW = 22;
const FEWEST_ROWS = 5;
const NARROWEST_CELL = 44;
const FEWEST_CELL_ROWS = 4;
const CELL_HEIGHT = 40;
const CELL_ROW = CELL_HEIGHT + 6;

type Node = QuicklistNodePicture;
/** A number stands for that many that are not drawn. */
type OrGap<Item> = Item | number;

/** The items in order, with gaps for the places from `first` up to `end` that they leave out. */
function withGaps<Item>(
  items: Item[],
  placeOf: (item: Item) => number,
  first: number,
  end: number,
): OrGap<Item>[] {
  let expected = first;
  const row = items
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap((item) => {
      const hidden = placeOf(item) - expected;
      expected = placeOf(item) + 1;
      return [hidden, item];
    });
  return [...row, end - expected].filter((each) => each !== 0);
}

/** The arrangement of as many of the ranked items as fit, and of one at least. */
function mostThatFit<Item>(
  ranked: Item[],
  arrange: (items: Item[]) => OrGap<Item>[],
  fits: (row: OrGap<Item>[]) => boolean,
): OrGap<Item>[] {
  let count = ranked.length;
  while (count > 1 && !fits(arrange(ranked.slice(0, count)))) count--;
  return arrange(ranked.slice(0, count));
}

function widthOf(columns: OrGap<Node>[], nodeWidth: number): number {
  return columns.reduce<number>(
    (sum, each) => sum + LINK + (typeof each === 'number' ? GAP_WIDTH : nodeWidth),
    -LINK,
  );
}

function chooseColumns(picture: QuicklistPicture, focus: Node, width: number): OrGap<Node>[] {
  const { nodes, nodeCount } = picture;
  // The two ends rank just behind the neighbours of the focus.
  const distance = ({ number }: Node): number =>
    Math.min(Math.abs(number - focus.number + 0.1), number === 1 || number === nodeCount ? 1.5 : Infinity);
  return mostThatFit(
    nearest(nodes, distance),
    (chosen) => withGaps(chosen, (node) => node.number, 1, nodeCount + 1),
    (columns) => widthOf(columns, NARROWEST) <= width,
  );
}

interface Cells {
  width: number;
  perRow: number;
}

function chooseCells({ nodes, length }: QuicklistPicture, size: Size): Cells | null {
  if (nodes.length !== 1 || nodes[0].elements.length !== length) return null;
  // The two spaces leave room for a margin and for the sign of a change.
  const widths = nodes[0].elements.map(({ text }) => textWidth(`  ${keyLabel(text, 20)}`, BOX_FONT) + 6);
  const width = clamp(Math.ceil(Math.max(...widths)), NARROWEST_CELL, WIDEST);
  const perRow = Math.floor(size.width / width);
  const room = Math.max(FEWEST_CELL_ROWS * CELL_ROW, size.height - ELEMENTS_TOP);
  return Math.ceil(length / perRow) * CELL_ROW <= room ? { width, perRow } : null;
}

interface Setting {
  picture: QuicklistPicture;
  marks: Marks;
  words: Words;
  width: number;
  rows: number;
  /** Set if the list is one short node, whose elements then read from left to right, as its commands name them. */
  cells: Cells | null;
  /** Equal elements are told apart by their order. */
  idOf: (text: string) => string;
}

function elementBox(
  { index, text }: Node['elements'][number],
  place: Pick<Box, 'x' | 'y' | 'width' | 'height'>,
  { marks, words, idOf }: Setting,
): Box {
  const { meaning, sign } = marks.element(index);
  const label = sign + keyLabel(text, columnsIn(place.width - 6, BOX_FONT) - sign.length);
  const tip = `${keyLabel(text, 80)}\n${words.index(index)}`;
  return { ...place, id: idOf(text), text: label, meaning, tip };
}

function elementRows(node: Node, { width, perRow }: Cells, setting: Setting): Box[] {
  return node.elements.map((element) => {
    const { index } = element;
    const [x, y] = [(index % perRow) * width, ELEMENTS_TOP + Math.floor(index / perRow) * CELL_ROW];
    return { ...elementBox(element, { x, y, width, height: CELL_HEIGHT }, setting), detail: String(index) };
  });
}

function elementColumn(node: Node, x: number, setting: Setting): Box[] {
  const { picture, words, width, rows } = setting;
  const { serial, start, length, byteLength, compressedBytes } = node;
  if (compressedBytes !== null) {
    const tip = words.compressed(byteLength, compressedBytes);
    const detail = `${formatNumber(compressedBytes)} B`;
    return [{ id: `lzf ${serial}`, x, y: ELEMENTS_TOP, width, height: 2 * ROW, text: 'LZF', detail, tip }];
  }
  const distance = ({ index }: { index: number }): number =>
    Math.min(Math.abs(index - picture.position + 1), index - start + 0.5, start + length - index - 0.5);
  const cells = mostThatFit(
    nearest(node.elements, distance),
    (chosen) => withGaps(chosen, (element) => element.index, start, start + length),
    (column) => column.length <= rows,
  );
  return cells.map((cell, row) => {
    const place = { x, y: ELEMENTS_TOP + row * ROW, width, height: ROW };
    if (typeof cell === 'number') {
      const [text, tip] = [`…${formatNumber(cell)}…`, words.hiddenElements(cell)];
      return { ...place, id: `hidden ${serial} ${row}`, text, tip, fontSize: LABEL_FONT, look: 'spare' };
    }
    return elementBox(cell, place, setting);
  });
}

function nodeShapes(node: Node, x: number, setting: Setting): Partial<Shapes> {
  const { picture, marks, words, width, cells } = setting;
  const { serial, number, start, length, byteLength } = node;
  const { maxNodeLength, maxNodeBytes, nodeCount } = picture;
  const isCounted = maxNodeLength !== null && length / maxNodeLength >= byteLength / maxNodeBytes;
  const [used, limit, unit] = isCounted ? [length, maxNodeLength, ''] : [byteLength, maxNodeBytes, ' B'];
  const fitted = (text: string, font: number): string => truncate(text, columnsIn(width, font));
  const id = `node ${serial}`;
  const meaning = marks.node(node);
  const bar = { x, y: BAR_TOP, height: 6, tip: words.fillTip };
  const middle = x + width / 2;
  const ends = [number === 1 && 'head', number === nodeCount && 'tail'].filter((end) => end !== false);
  return {
    boxes: [
      {
        id,
        x,
        y: NODE_TOP,
        width,
        height: NODE_HEIGHT,
        text: fitted(words.node(number), BOX_FONT),
        detail: fitted(words.count(length), LABEL_FONT),
        meaning,
        tip: words.nodeTip(start, start + length - 1, byteLength),
      },
      { ...bar, id: `${id} limit`, width, look: 'spare' },
      {
        ...bar,
        id: `${id} fill`,
        width: width * Math.min(used / limit, 1),
        look: 'bar',
        meaning: meaning ?? 'rest',
      },
      ...(cells ? elementRows(node, cells, setting) : elementColumn(node, x, setting)),
    ],
    labels: [
      {
        id: `${id} used`,
        x: middle,
        y: BAR_TOP + 15,
        text: fitted(`${formatNumber(used)}/${formatNumber(limit)}${unit}`, LABEL_FONT),
        tip: words.fillTip,
      },
      ...ends.map((end, index) => {
        const shift = (index - (ends.length - 1) / 2) * (cells ? width - END_WIDTH : END_WIDTH);
        return { id: end, x: middle + shift, y: NODE_TOP - 9, text: end, strong: true };
      }),
    ],
  };
}

/** The `next` and `prev` pointers between the column at `x` and the one before it. */
function links(id: string, x: number, dashed: boolean): Partial<Shapes> {
  const both = { dy: 0, arrow: true, dashed };
  return {
    lines: [
      { ...both, id: `${id} next`, x: x - LINK, y: NODE_TOP + 13, dx: LINK },
      { ...both, id: `${id} prev`, x, y: NODE_TOP + NODE_HEIGHT - 13, dx: -LINK },
    ],
  };
}

/** Nodes from left to right, each above its elements. Of a long list, those near its position and its ends. */
export function layOutQuicklist(
  picture: QuicklistPicture,
  event: ValueEvent | null,
  size: Size,
  words: Words,
): Drawing & { showsAll: boolean; isInRows: boolean } {
  const focus = focusOf(picture);
  const columns = focus ? chooseColumns(picture, focus, size.width) : [];
  const nodes = columns.filter((column) => typeof column !== 'number');
  const cells = chooseCells(picture, size);
  const width = cells
    ? Math.max(WIDEST, cells.width * Math.min(cells.perRow, picture.length))
    : clamp(Math.floor((size.width - widthOf(columns, 0)) / nodes.length), NARROWEST, WIDEST);
  const rows = Math.max(FEWEST_ROWS, Math.floor((size.height - ELEMENTS_TOP) / ROW));
  const occurrences = new Map<string, number>();
  const idOf = (text: string): string => {
    occurrences.set(text, (occurrences.get(text) ?? 0) + 1);
    return `element ${occurrences.get(text)} ${text}`;
  };
  const setting = { picture, marks: marksOf(picture, event), words, width, rows, cells, idOf };

  const parts = columns.flatMap((column, index): Partial<Shapes>[] => {
    const x = widthOf(columns.slice(0, index), width) + LINK;
    if (typeof column !== 'number') {
      const isAfterGap = typeof columns[index - 1] === 'number';
      return [nodeShapes(column, x, setting), index > 0 ? links(`node ${column.serial}`, x, isAfterGap) : {}];
    }
    const id = `gap ${columns.slice(0, index).filter((each) => typeof each === 'number').length}`;
    const place = { x, y: NODE_TOP, width: GAP_WIDTH, height: NODE_HEIGHT };
    const text = truncate(formatNumber(column), columnsIn(GAP_WIDTH, LABEL_FONT));
    const tip = words.hiddenNodes(column);
    const gap: Box = { ...place, id, text, detail: words.nodes, fontSize: LABEL_FONT, look: 'spare', tip };
    return [{ boxes: [gap] }, index > 0 ? links(id, x, true) : {}];
  });
  const shapes = mergeShapes(...parts);
  const height = Math.max(ELEMENTS_TOP, ...shapes.boxes.map((box) => box.y + box.height)) + 2;
  const drawn = [...occurrences.values()].reduce((sum, count) => sum + count, 0);
  return {
    ...shapes,
    width: size.width,
    height,
    showsAll: drawn === picture.length,
    isInRows: cells !== null,
  };
}
