import type { GeoPicture } from '../../../../engine/frames/readings';
import type { ValueEvent } from '../../../../engine/frames/value';
import type { Size } from '../../definition';
import { type Drawing, type Label, mergeShapes } from '../diagram/shapes';
import { layOutMap } from './map';
import { panelRows } from './panel';
import type { Words } from './words';

/** Room for all 52 bits in one line. */
const PANEL_WIDTH = 350;
const GAP = 20;
const ROW_HEIGHT = 20;
const LEAST_MAP = 260;
const ROWS_BELOW = 10;

/** The panel stands beside the map or, where that is too narrow, below it. */
export function layOutGeo(picture: GeoPicture, event: ValueEvent | null, room: Size, words: Words): Drawing {
  const isBeside = room.width >= PANEL_WIDTH + GAP + LEAST_MAP;
  const map = isBeside
    ? { width: room.width - PANEL_WIDTH - GAP, height: Math.max(room.height - 4, ROWS_BELOW * ROW_HEIGHT) }
    : { width: room.width, height: Math.max(room.height - 6 * ROW_HEIGHT, ROWS_BELOW * ROW_HEIGHT) };
  const [x, y] = isBeside ? [map.width + GAP, 0] : [0, map.height + 4];
  const rows = panelRows(picture, event, isBeside ? Math.floor(map.height / ROW_HEIGHT) : ROWS_BELOW, words);
  const labels = rows.map((row, index): Label => ({
    id: `row ${index}`,
    x,
    y: y + (index + 0.5) * ROW_HEIGHT,
    anchor: 'start',
    ...row,
  }));
  return {
    ...mergeShapes(layOutMap(picture, map), { labels }),
    width: room.width,
    height: Math.max(map.height, y + rows.length * ROW_HEIGHT),
  };
}
