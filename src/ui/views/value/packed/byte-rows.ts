import type { Meaning } from '../../../theme/meaning';
import type { Size } from '../../definition';
import { columnsIn, truncate } from '../../kit/labels';
import { BOX_FONT, type Drawing, LABEL_FONT, mergeShapes, type Shapes, textWidth } from '../diagram/shapes';

export interface ByteCell {
  text: string;
  /** What the byte stands for, in up to three characters. */
  detail?: string;
  /** Whether it is the user's data rather than bookkeeping. */
  isData?: boolean;
  tip: string;
}

/** Bytes that mean one thing, under a title that says what. */
export interface ByteGroup {
  id: string;
  title: string;
  caption: string;
  cells: ByteCell[];
  meaning?: Meaning;
  tip: string;
}

/** Groups that stay on one row if they can: an element, or the header. */
export type Run = ByteGroup[];

/** A window of a packed value: `elements` starts at position `first` of `length`. */
export interface ByteContent {
  header: Run;
  elements: Run[];
  footer: Run;
  first: number;
  length: number;
  position: number;
  gap: (id: string, hidden: number) => ByteGroup;
}

const CELL_WIDTHS = [40, 34, 28, 23];
const TITLE_HEIGHT = 26;
const CELL_HEIGHT = 36;
const ROW_HEIGHT = TITLE_HEIGHT + CELL_HEIGHT + 26;
const GROUP_SPACE = 2;
const RUN_SPACE = 8;

export function hex(byte: number): string {
  return byte.toString(16).padStart(2, '0');
}

export function binary(byte: number): string {
  return byte.toString(2).padStart(8, '0');
}

interface Placed {
  group: ByteGroup;
  x: number;
  row: number;
  width: number;
}

function flow(runs: Run[], cellWidth: number, room: number): Placed[] {
  const widthOf = ({ cells, title }: ByteGroup): number =>
    cells.length === 0 ? textWidth(title, BOX_FONT) + 16 : Math.min(cells.length * cellWidth, room);
  const placed: Placed[] = [];
  let [x, row] = [0, 0];
  const wrapFor = (width: number): void => {
    if (x > 0 && x + width > room) [x, row] = [0, row + 1];
  };
  for (const run of runs) {
    wrapFor(run.reduce((sum, group) => sum + widthOf(group) + GROUP_SPACE, -GROUP_SPACE));
    for (const group of run) {
      const width = widthOf(group);
      wrapFor(width);
      placed.push({ group, x, row, width });
      x += width + GROUP_SPACE;
    }
    x += RUN_SPACE;
  }
  return placed;
}

function shapesOf({ group, x, row, width }: Placed): Partial<Shapes> {
  const { id, title, caption, cells, meaning, tip } = group;
  const y = row * ROW_HEIGHT + 2;
  if (cells.length === 0) {
    return {
      boxes: [{ id, x, y, width, height: TITLE_HEIGHT + CELL_HEIGHT, text: title, look: 'spare', tip }],
    };
  }
  const cellWidth = width / cells.length;
  const fontSize = textWidth(title, BOX_FONT) > width - 4 ? LABEL_FONT : BOX_FONT;
  const text = truncate(title, columnsIn(width - 2, fontSize));
  const bytes = cells.map((cell, index) => ({
    id: `${id} byte ${index}`,
    x: x + index * cellWidth,
    y: y + TITLE_HEIGHT,
    width: cellWidth,
    height: CELL_HEIGHT,
    text: cell.text,
    detail: cell.detail ?? ' ',
    fontSize: cellWidth < 28 ? LABEL_FONT : BOX_FONT,
    meaning: cell.isData ? ('rest' as const) : undefined,
    tip: cell.tip,
  }));
  const captionY = y + TITLE_HEIGHT + CELL_HEIGHT + 10;
  const fits = textWidth(caption) <= width;
  return {
    boxes: [...bytes, { id, x, y, width, height: TITLE_HEIGHT - 2, text, fontSize, meaning, tip }],
    labels: fits ? [{ id: `${id} caption`, x, y: captionY, text: caption, anchor: 'start' }] : [],
  };
}

/** Bytes in rows, as large as fits. If the smallest do not fit, only the elements nearest to `position` stay. */
export function layOutBytes(content: ByteContent, { width, height }: Size): Drawing & { showsAll: boolean } {
  const { header, elements, footer, first, length, position, gap } = content;
  const runsOf = (start: number, end: number): Run[] => {
    const [before, after] = [first - 1 + start, length - (first - 1 + end)];
    return [
      header,
      before > 0 ? [gap('gap before', before)] : [],
      ...elements.slice(start, end),
      after > 0 ? [gap('gap after', after)] : [],
      footer,
    ].filter((run) => run.length > 0);
  };
  const rowsOf = (placed: Placed[]): number => placed.at(-1)!.row + 1;
  const fits = (placed: Placed[]): boolean =>
    rowsOf(placed) * ROW_HEIGHT <= Math.max(height + 6, 2 * ROW_HEIGHT);

  let [start, end] = [0, elements.length];
  const cellWidth =
    CELL_WIDTHS.find((size) => fits(flow(runsOf(start, end), size, width))) ?? CELL_WIDTHS.at(-1)!;
  const focus = position - first;
  while (end - start > 1 && !fits(flow(runsOf(start, end), cellWidth, width))) {
    if (focus - start >= end - 1 - focus) start++;
    else end--;
  }
  const placed = flow(runsOf(start, end), cellWidth, width);
  const shapes = mergeShapes(...placed.map(shapesOf));
  return { ...shapes, width, height: rowsOf(placed) * ROW_HEIGHT - 6, showsAll: end - start === length };
}
