import type { Bytes } from '../../../engine/base/bytes';
import type { ClientsEvent, ClientsPicture } from '../../../engine/frames/clients';
import type { Language } from '../../i18n';
import type { Point } from '../kit/drawing';
import { columnsOf, keyLabel } from '../kit/labels';
import { type Area, chipWidth, type Mark } from '../marks/mark';

export interface Moment {
  picture: ClientsPicture;
  event: ClientsEvent | null;
  language: Language;
}

/** Part of the scene, and where it ends. */
export interface Section {
  backdrop: Mark[];
  keys: Mark[];
  bottom: number;
}

export const CHIP_HEIGHT = 26;
export const GAP = 6;
export const LONGEST_FIGURE = 14;

export function widthFor(name: Bytes, figure = ''): number {
  return chipWidth(CHIP_HEIGHT, columnsOf(keyLabel(name, 40)), columnsOf(figure));
}

/** Hands out places from left to right, and wraps as text does. */
export class Flow {
  private x: number;
  private y: number;

  constructor(
    private readonly corner: Point,
    private readonly width: number,
  ) {
    ({ x: this.x, y: this.y } = corner);
  }

  get bottom(): number {
    return this.y + CHIP_HEIGHT;
  }

  place(wanted: number): Area {
    const width = Math.min(wanted, this.width);
    if (this.x + width > this.corner.x + this.width) {
      this.x = this.corner.x;
      this.y += CHIP_HEIGHT + GAP;
    }
    const area = { x: this.x, y: this.y, width, height: CHIP_HEIGHT };
    this.x += width + GAP;
    return area;
  }
}
