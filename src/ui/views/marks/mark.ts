import type { Bytes } from '../../../engine/base/bytes';
import type { Meaning } from '../../theme/meaning';
import type { Point } from '../kit/drawing';
import { COLUMN_EM, columnsIn, columnsOf, keyLabel } from '../kit/labels';

export interface Area extends Point {
  width: number;
  height: number;
}

/** A line of text, placed from its mark's corner. `y` is its middle. */
export interface Words extends Point {
  text: string;
  style: 'heading' | 'caption' | 'key' | 'deleted' | 'figure';
  size: number;
  anchor: 'start' | 'middle' | 'end';
}

/** A rectangle and its words. A mark that keeps its `id` from one scene to the next travels there. */
export interface Mark extends Area {
  id: string;
  /** What it stands for, such as `sample`. */
  part: string;
  look: 'box' | 'solid' | 'slot' | 'zone' | 'rule' | 'none';
  meaning?: Meaning;
  words?: Words[];
  tip?: string;
  /** Where it comes from if it is new. */
  from?: Point;
}

/** A paragraph that the browser wraps. */
export interface Note extends Area {
  text: string;
}

export interface Scene {
  height: number;
  backdrop: Mark[];
  /** Drawn over the backdrop, as they travel across it. */
  keys: Mark[];
  notes: Note[];
}

export const NARROW_WIDTH = 640;
export const LINE_HEIGHT = 18;
const FIGURE_SIZE = 11;
const CHIP_PADDING = 6;

export function shape(id: string, look: Mark['look'], area: Area, more: Partial<Mark> = {}): Mark {
  const { x, y, width, height } = area;
  return { id, part: id.split(':')[0], look, x, y, width: Math.max(0, width), height, ...more };
}

export function label(
  id: string,
  { x, y }: Point,
  text: string,
  style: Words['style'] = 'caption',
  anchor: Words['anchor'] = 'start',
  more: Partial<Mark> = {},
): Mark {
  const words = [{ x: 0, y: 0, text, style, anchor, size: style === 'heading' ? 13 : 12 }];
  return shape(id, 'none', { x, y, width: 0, height: 0 }, { words, ...more });
}

/** Exact for the monospace font, and generous for the other. */
export function textWidth(text: string, size = 12): number {
  return columnsOf(text) * size * COLUMN_EM;
}

function keyFontSize(chipHeight: number): number {
  return chipHeight >= 26 ? 14 : chipHeight >= 20 ? 12 : 11;
}

/** The width at which a chip shows this many columns of its name and of its figure. */
export function chipWidth(height: number, nameColumns: number, figureColumns: number): number {
  const figure = figureColumns === 0 ? 0 : figureColumns * FIGURE_SIZE * COLUMN_EM + CHIP_PADDING;
  return Math.ceil(nameColumns * keyFontSize(height) * COLUMN_EM + figure + 2 * CHIP_PADDING) + 1;
}

export interface Chip extends Partial<Mark> {
  id: string;
  key: Bytes;
  /** A number at the right end. */
  figure?: string;
  isDeleted?: boolean;
}

/** A key in a box. The name gives way to the figure. */
export function chip(area: Area, { id, key, figure = '', isDeleted, ...more }: Chip): Mark {
  const y = area.height / 2;
  const room = area.width - chipWidth(area.height, 0, columnsOf(figure)) + 2;
  const largest = keyFontSize(area.height);
  const size = textWidth(keyLabel(key, 40), largest) <= room ? largest : Math.min(largest, 12);
  const name = keyLabel(key, Math.max(2, columnsIn(room, size)));
  const words: Words[] = [
    { x: CHIP_PADDING, y, text: name, style: isDeleted ? 'deleted' : 'key', size, anchor: 'start' },
  ];
  if (figure !== '') {
    const x = area.width - CHIP_PADDING;
    words.push({ x, y, text: figure, style: 'figure', size: FIGURE_SIZE, anchor: 'end' });
  }
  return shape(id, 'box', area, { words, ...more });
}

/** The cell in this column and row of an even grid. */
export function cellOf(area: Area, columns: number, rows: number, column: number, row: number): Area {
  const gap = area.height / rows >= 26 ? 4 : 2;
  const width = (area.width + 4) / columns;
  const height = (area.height + gap) / rows;
  return { x: area.x + column * width, y: area.y + row * height, width: width - 4, height: height - gap };
}

/** Numbers the marks that share an id, as one key can be in a sample or a pool twice. */
export function withUniqueIds(marks: Mark[]): Mark[] {
  const seen = new Map<string, number>();
  return marks.map((mark) => {
    const count = (seen.get(mark.id) ?? 0) + 1;
    seen.set(mark.id, count);
    return { ...mark, id: `${count} ${mark.id}` };
  });
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}
