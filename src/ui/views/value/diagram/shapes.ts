import type { Meaning } from '../../../theme/meaning';
import { COLUMN_EM, columnsOf } from '../../kit/labels';

/** A shape keeps its `id` from one picture to the next, and so travels rather than blinks. */
interface Shape {
  id: string;
  x: number;
  y: number;
  /** Without one, a shape is structure rather than data. */
  meaning?: Meaning;
  tip?: string;
}

/** `x` and `y` are its top left corner. */
export interface Box extends Shape {
  width: number;
  height: number;
  text?: string;
  /** A second, quieter line. */
  detail?: string;
  fontSize?: number;
  /** `spare` is allocated but unused; `bar` is a solid measure; `outline` surrounds other boxes. */
  look?: 'spare' | 'bar' | 'outline';
}

/** A straight line from `x`, `y`. */
export interface Line extends Shape {
  dx: number;
  dy: number;
  arrow?: boolean;
  /** Stands for several links, through nodes that are not drawn. */
  dashed?: boolean;
}

/** `y` is the middle of its line. */
export interface Label extends Shape {
  text: string;
  anchor?: 'start' | 'middle' | 'end';
  strong?: boolean;
}

export interface Shapes {
  boxes: Box[];
  lines: Line[];
  labels: Label[];
}

export interface Drawing extends Shapes {
  width: number;
  height: number;
}

export const BOX_FONT = 13;
export const LABEL_FONT = 11;

export function textWidth(text: string, fontSize = LABEL_FONT): number {
  return columnsOf(text) * fontSize * COLUMN_EM;
}

export function mergeShapes(...parts: Partial<Shapes>[]): Shapes {
  return {
    boxes: parts.flatMap((part) => part.boxes ?? []),
    lines: parts.flatMap((part) => part.lines ?? []),
    labels: parts.flatMap((part) => part.labels ?? []),
  };
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}
