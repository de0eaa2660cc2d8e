import type { Bounds, GeoCell, Position } from '../frames/readings';

/*
 * A geohash turns a place into one number. Halve the map from west to east and from south to north, and note
 * which half the place is in, 26 times over. Those 52 bits fit a double exactly, so they can be a sorted set's
 * score, and all places in one cell share their first bits: a cell is a range of scores.
 */
export const FINEST_STEP = 26;

/** The square of the Web Mercator projection, which leaves out the poles. */
export const WORLD: Bounds = { west: -180, east: 180, south: -85.05112878, north: 85.05112878 };

const HALF_BITS = 16;

export function cellAt({ longitude, latitude }: Position, step: number, world = WORLD): GeoCell {
  return {
    step,
    column: Math.floor(((longitude - world.west) / (world.east - world.west)) * 2 ** step),
    row: Math.floor(((latitude - world.south) / (world.north - world.south)) * 2 ** step),
  };
}

export function boundsOf({ step, column, row }: GeoCell): Bounds {
  const share = 1 / (1 << step);
  const [width, height] = [WORLD.east - WORLD.west, WORLD.north - WORLD.south];
  return {
    west: WORLD.west + column * share * width,
    east: WORLD.west + (column + 1) * share * width,
    south: WORLD.south + row * share * height,
    north: WORLD.south + (row + 1) * share * height,
  };
}

/** Moves each of 16 bits to twice its place: `abc` becomes `0a0b0c`. */
function spread(bits: number): number {
  let word = (bits | (bits << 8)) & 0x00ff00ff;
  word = (word | (word << 4)) & 0x0f0f0f0f;
  word = (word | (word << 2)) & 0x33333333;
  return (word | (word << 1)) & 0x55555555;
}

/** The reverse: keeps every other bit of 32. */
function squeeze(bits: number): number {
  let word = bits & 0x55555555;
  word = (word | (word >> 1)) & 0x33333333;
  word = (word | (word >> 2)) & 0x0f0f0f0f;
  word = (word | (word >> 4)) & 0x00ff00ff;
  return (word | (word >> 8)) & 0xffff;
}

/** The column's and the row's bits take turns, the column's first. */
export function hashOf({ column, row }: GeoCell): number {
  const high = spread(column >>> HALF_BITS) * 2 + spread(row >>> HALF_BITS);
  return high * 2 ** 32 + (spread(column & 0xffff) * 2 + spread(row & 0xffff));
}

/** From `min` up to, but not including, `max`. */
export function scoresOf(cell: GeoCell): { min: number; max: number } {
  const size = 4 ** (FINEST_STEP - cell.step);
  return { min: hashOf(cell) * size, max: (hashOf(cell) + 1) * size };
}

export function scoreAt(position: Position): number {
  return hashOf(cellAt(position, FINEST_STEP));
}

/** The middle of the score's cell, which is why GEOPOS does not give back exactly what was added. */
export function positionOf(score: number): Position {
  // ZADD can store any score. One that is no 64-bit unsigned integer is taken to the nearest that is.
  const high = Math.min(Math.max(score, 0) / 2 ** 32, 2 ** 32 - 1) >>> 0;
  const low = score >= 2 ** 64 ? -1 : Math.max(score, 0) >>> 0;
  const { west, east, south, north } = boundsOf({
    step: FINEST_STEP,
    column: squeeze(high >>> 1) * 2 ** HALF_BITS + squeeze(low >>> 1),
    row: squeeze(high) * 2 ** HALF_BITS + squeeze(low),
  });
  return {
    longitude: Math.min((west + east) / 2, WORLD.east),
    latitude: Math.min((south + north) / 2, WORLD.north),
  };
}
