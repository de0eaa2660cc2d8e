import type { Size } from '../definition';
import { NARROW_WIDTH, type Scene } from '../marks/mark';
import { layOutLanes } from './lanes';
import { GAP, type Moment } from './moment';
import { layOutRows } from './rows';

const LANES_SHARE = 0.58;
const GUTTER = 24;

/** The clients on the left and the server's lists on the right, or one above the other on a phone. */
export function layOutClients({ width, height }: Size, moment: Moment): Scene {
  const isNarrow = width < NARROW_WIDTH;
  const lanesWidth = isNarrow ? width : Math.round(width * LANES_SHARE);
  const room = { width: lanesWidth, isTight: isNarrow };
  const corner = isNarrow
    ? { x: 0, y: layOutLanes(room, moment).bottom + GAP }
    : { x: lanesWidth + GUTTER, y: 0 };
  const rows = layOutRows(corner, width - corner.x, moment);
  const lanes = layOutLanes(room, moment, rows.source);
  return {
    height: Math.max(height, lanes.bottom, rows.bottom),
    backdrop: [...lanes.backdrop, ...rows.backdrop],
    keys: [...rows.keys, ...lanes.keys],
    notes: [],
  };
}
