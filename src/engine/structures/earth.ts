import type { Position } from '../frames/readings';

/** Redis takes the Earth for a sphere, which is wrong by up to 0.5%. In metres. */
export const EARTH_RADIUS = 6372797.560856;
export const DEGREE = Math.PI / 180;

export function northSouthDistance(from: number, to: number): number {
  return EARTH_RADIUS * Math.abs(to * DEGREE - from * DEGREE);
}

/** Along the surface, by the haversine formula. */
export function distanceBetween(from: Position, to: Position): number {
  const across = Math.sin((to.longitude * DEGREE - from.longitude * DEGREE) / 2);
  if (across === 0) return northSouthDistance(from.latitude, to.latitude);
  const [start, end] = [from.latitude * DEGREE, to.latitude * DEGREE];
  const along = Math.sin((end - start) / 2);
  const haversine = along * along + Math.cos(start) * Math.cos(end) * across * across;
  return 2 * EARTH_RADIUS * Math.asin(Math.sqrt(haversine));
}
