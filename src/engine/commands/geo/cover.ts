import type { Bounds, GeoCell, GeoShape, Position } from '../../frames/readings';
import { DEGREE, distanceBetween, EARTH_RADIUS, northSouthDistance } from '../../structures/earth';
import { boundsOf, cellAt, FINEST_STEP } from '../../structures/geohash';

/** Half the equator in the Mercator projection, in metres. */
const HALF_WORLD = 20037726.37;

/** Eastward and northward, in the order in which they are searched: the order of an unsorted reply. */
const NEIGHBOURS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** The distance from the centre, or null if the position is outside. */
export function distanceWithin(shape: GeoShape, position: Position): number | null {
  const { centre } = shape;
  if ('radius' in shape) {
    const distance = distanceBetween(centre, position);
    return distance > shape.radius ? null : distance;
  }
  const { latitude } = position;
  if (northSouthDistance(latitude, centre.latitude) > shape.height / 2) return null;
  if (distanceBetween(position, { longitude: centre.longitude, latitude }) > shape.width / 2) return null;
  return distanceBetween(centre, position);
}

function boundingBox({ longitude, latitude }: Position, halfWidth: number, halfHeight: number): Bounds {
  const up = halfHeight / EARTH_RADIUS / DEGREE;
  // A metre spans the most longitude on the side that is nearer the pole.
  const poleward = latitude < 0 ? latitude - up : latitude + up;
  const across = halfWidth / EARTH_RADIUS / Math.cos(poleward * DEGREE) / DEGREE;
  return { west: longitude - across, east: longitude + across, south: latitude - up, north: latitude + up };
}

/** The finest grid whose cells are likely to be wider than `reach`. Cells narrow towards the poles. */
function estimateStep(reach: number, latitude: number): number {
  if (reach === 0) return FINEST_STEP;
  let step = -1;
  for (let span = reach; span < HALF_WORLD; span *= 2) step++;
  if (Math.abs(latitude) > 66) step--;
  if (Math.abs(latitude) > 80) step--;
  return Math.max(1, Math.min(step, FINEST_STEP));
}

/** A move wraps round, at the poles too. A centre on the very edge is one cell past the grid, and may stay there. */
function neighbour({ step, column, row }: GeoCell, east: number, north: number): GeoCell {
  const moved = (index: number, by: number): number => (by === 0 ? index : (index + by) & ((1 << step) - 1));
  return { step, column: moved(column, east), row: moved(row, north) };
}

function neighboursReach(cell: GeoCell, box: Bounds): boolean {
  const northEast = boundsOf(neighbour(cell, 1, 1));
  const southWest = boundsOf(neighbour(cell, -1, -1));
  return !(
    northEast.north < box.north ||
    northEast.east < box.east ||
    southWest.south > box.south ||
    southWest.west > box.west
  );
}

/** The centre's cell, and those of its eight neighbours that the shape may reach into. */
export function coveringCells(shape: GeoShape): GeoCell[] {
  const { centre } = shape;
  const [halfWidth, halfHeight] =
    'radius' in shape ? [shape.radius, shape.radius] : [shape.width / 2, shape.height / 2];
  const box = boundingBox(centre, halfWidth, halfHeight);
  const reach = 'radius' in shape ? shape.radius : Math.hypot(halfWidth, halfHeight);
  let middle = cellAt(centre, estimateStep(reach, centre.latitude));
  if (middle.step > 1 && !neighboursReach(middle, box)) middle = cellAt(centre, middle.step - 1);

  const own = boundsOf(middle);
  const isNeedless = (east: number, north: number): boolean =>
    (north < 0 && own.south < box.south) ||
    (north > 0 && own.north > box.north) ||
    (east < 0 && own.west < box.west) ||
    (east > 0 && own.east > box.east);
  const neighbours = NEIGHBOURS.filter(([east, north]) => middle.step === 1 || !isNeedless(east, north))
    .map(([east, north]) => neighbour(middle, east, north))
    // On the coarsest grid, opposite neighbours are the same cell.
    .filter(({ column, row }, index, all) => column !== all[index - 1]?.column || row !== all[index - 1].row);
  return [middle, ...neighbours];
}
