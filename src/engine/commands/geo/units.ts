import type { Bytes } from '../../base/bytes';
import { fail } from '../../base/errors';
import { formatFixed } from '../../base/floats';
import type { Position } from '../../frames/readings';
import type { Reply } from '../../protocol/reply';
import { WORLD } from '../../structures/geohash';
import { floatArgument, keyword } from '../arguments';

const METRES = new Map(Object.entries({ m: 1, km: 1000, ft: 0.3048, mi: 1609.34 }));
const DISTANCE_DECIMALS = 4;
const COORDINATE_DECIMALS = 17;

/** How many metres the unit is. */
export function unitArgument(argument: Bytes): number {
  return METRES.get(keyword(argument)) ?? fail('ERR unsupported unit provided. please use M, KM, FT, MI');
}

export function positionArguments(first: Bytes, second: Bytes): Position {
  const [longitude, latitude] = [floatArgument(first), floatArgument(second)];
  if (Math.abs(longitude) > WORLD.east || Math.abs(latitude) > WORLD.north) {
    fail(`ERR invalid longitude,latitude pair ${formatFixed(longitude, 6)},${formatFixed(latitude, 6)}`);
  }
  return { longitude, latitude };
}

/** Redis scales first and rounds then, which now and again differs from `%.4f`. */
export function distanceReply(distance: number): Bytes {
  const digits = formatFixed(distance * 10 ** DISTANCE_DECIMALS, 0).padStart(DISTANCE_DECIMALS + 1, '0');
  return `${digits.slice(0, -DISTANCE_DECIMALS)}.${digits.slice(-DISTANCE_DECIMALS)}`;
}

export function positionReply({ longitude, latitude }: Position): Reply {
  return [longitude, latitude].map((value) => ({
    type: 'double',
    value,
    spelling: formatFixed(value, COORDINATE_DECIMALS).replace(/\.?0+$/, ''),
  }));
}
