import type { Size } from '../definition';
import type { Point } from '../kit/drawing';
import { type Area, cellOf, clamp, LINE_HEIGHT, NARROW_WIDTH } from '../marks/mark';
import { MEMORY_HEIGHT } from './memory-layout';

export const POOL_SLOTS = 16;
export const HEADING_ROW = 22;
const POOL_ROWS = POOL_SLOTS / 2;
const LEAST_CHIP_WIDTH = 116;
const NARROW_ROW_HEIGHT = 19;
const NARROW_NOTE_HEIGHT = 56;
/** The sample, the pool and the victim together, in columns of keys. */
const OTHER_COLUMNS = 4.2;

/** A grid of chips, filled column by column. Its heading stands above it. */
export interface Panel extends Area {
  columns: number;
  rows: number;
}

export interface Panels {
  keys: Panel;
  sample: Panel;
  pool: Panel;
  victim: Panel;
  ideal: Panel;
  /** Stands in for the sample and the pool under a policy that has neither. */
  middle: Area;
  arrows: Point[];
  height: number;
}

export function cell(panel: Panel, index: number): Area {
  return cellOf(panel, panel.columns, panel.rows, Math.floor(index / panel.rows), index % panel.rows);
}

/** Left to right, in the order in which a key travels. */
function widePanels({ width, height }: Size, hasPool: boolean): Panels {
  const gap = width >= 800 ? 24 : 16;
  const y = MEMORY_HEIGHT + HEADING_ROW + 2;
  const rowHeight = clamp(Math.floor((height - y - 2) / POOL_ROWS), 18, 40);
  const columns = clamp(Math.floor((width - 3 * gap) / 126 - OTHER_COLUMNS), 1, 4);
  const unit = (width - 3 * gap) / (columns + OTHER_COLUMNS);
  const grid = { y, height: POOL_ROWS * rowHeight - 2, rows: POOL_ROWS };
  const sample = { ...grid, x: columns * unit + gap, width: unit, columns: 1 };
  const pool = { ...grid, x: sample.x + unit + gap, width: 2 * unit, columns: 2 };
  const middle = { ...grid, x: pool.x + unit / 2, width: 1.5 * unit };
  const keys = hasPool ? { width: columns * unit, columns } : { width: middle.x - gap, columns: columns + 1 };
  const x = pool.x + pool.width + gap;
  const single = { x, width: width - x, height: Math.max(rowHeight - 4, 26), columns: 1, rows: 1 };
  const stops = hasPool ? [sample.x, pool.x, x] : [];
  return {
    keys: { ...grid, ...keys, x: 0 },
    sample,
    pool,
    victim: { ...single, y },
    ideal: { ...single, y: y + Math.max(3 * rowHeight, 82) },
    middle,
    arrows: stops.map((stop) => ({ x: stop - gap / 2, y: y + rowHeight / 2 - 1 })),
    height: y + grid.height + 4,
  };
}

/** Top to bottom. */
function narrowPanels({ width, height }: Size, hasPool: boolean): Panels {
  const middleHeight = hasPool ? POOL_ROWS * NARROW_ROW_HEIGHT - 2 : NARROW_NOTE_HEIGHT;
  const fixed = MEMORY_HEIGHT + 3 * HEADING_ROW + middleHeight + 60;
  const rows = clamp(Math.floor((height - fixed) / NARROW_ROW_HEIGHT), 3, 8);
  const columns = Math.max(2, Math.floor(width / LEAST_CHIP_WIDTH));
  const keys = {
    x: 0,
    y: MEMORY_HEIGHT + HEADING_ROW,
    width,
    height: rows * NARROW_ROW_HEIGHT + 6,
    columns,
    rows,
  };
  const grid = { y: keys.y + keys.height + HEADING_ROW + 4, height: middleHeight, rows: POOL_ROWS };
  const unit = (width - 12) / 3;
  const single = {
    y: grid.y + grid.height + HEADING_ROW + 4,
    width: width / 2 - 6,
    height: 24,
    columns: 1,
    rows: 1,
  };
  return {
    keys,
    sample: { ...grid, x: 0, width: unit, columns: 1 },
    pool: { ...grid, x: unit + 12, width: 2 * unit, columns: 2 },
    victim: { ...single, x: 0 },
    ideal: { ...single, x: width / 2 + 6 },
    middle: { ...grid, x: 0, width },
    arrows: [],
    height: single.y + single.height + LINE_HEIGHT + 4,
  };
}

export function arrangePanels(size: Size, hasPool: boolean): Panels {
  return size.width < NARROW_WIDTH ? narrowPanels(size, hasPool) : widePanels(size, hasPool);
}
