import type { StreamEvent, StreamPicture } from '../../../../engine/frames/stream';
import type { Meaning } from '../../../theme/meaning';
import { columnsIn, truncate } from '../../kit/labels';
import { type Label, LABEL_FONT, type Shapes } from '../diagram/shapes';
import type { Words } from './words';

export const ROW = 26;
export const CELL_HEIGHT = 20;
export const CAPTION_HEIGHT = 22;
export const CELL_PADDING = 8;

/** What the three parts of the picture share. */
export interface Scene {
  picture: StreamPicture;
  event: StreamEvent | null;
  words: Words;
}

export interface Area {
  x: number;
  y: number;
  width: number;
}

export interface Part extends Shapes {
  height: number;
}

/** The colour that each step gives to the node, the entries and the pending entries that it is about. */
export const MARKS: Record<StreamEvent['step'], { node?: Meaning; entry?: Meaning; pending?: Meaning }> = {
  'open-node': { node: 'new' },
  append: { entry: 'new' },
  read: { node: 'examined', entry: 'examined' },
  tombstone: { entry: 'evicted' },
  'free-node': { node: 'evicted' },
  emptied: {},
  trimmed: {},
  position: { entry: 'examined' },
  deliver: { entry: 'examined', pending: 'new' },
  redeliver: { pending: 'examined' },
  acknowledge: { pending: 'evicted' },
  acknowledged: {},
  vanished: { pending: 'evicted' },
  examine: { pending: 'examined' },
  claimed: { pending: 'moving' },
};

/** Neighbouring IDs differ only at their ends: `…4821-0`. */
export function shortId(id: string): string {
  return id.replace(/\d{7,}/g, (digits) => `…${digits.slice(-5)}`);
}

/** The one line of text that heads an area, or a row within it. */
export function caption(id: string, text: string, { x, y, width }: Area): Label {
  return {
    id,
    x,
    y: y + CELL_HEIGHT / 2,
    text: truncate(text, columnsIn(width, LABEL_FONT)),
    anchor: 'start',
    strong: true,
  };
}

/** The start of the `size` places among `length` that have `centre` in their middle, as nearly as they can. */
export function windowStart(centre: number, size: number, length: number): number {
  return Math.max(0, Math.min(centre - Math.floor((size - 1) / 2), length - size));
}
