import type { Reading, ReadingNote, ReadingPicture } from '../../frames/readings';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import type { ZsetValue } from '../../values/zset';
import { bitmapMoments, pictureBitmap } from './values/bitmap';
import type { Moment } from './values/encoding';
import { geoMoments, pictureGeo } from './values/geo';
import { hyperLogLogMoments, pictureHyperLogLog } from './values/hyperloglog';

export function pictureAs(reading: Reading, value: Value, position?: number): ReadingPicture | null {
  if (!(value instanceof StringValue)) return pictureGeo(value as ZsetValue);
  return reading === 'bitmap' ? pictureBitmap(value, position ?? 1) : pictureHyperLogLog(value, position);
}

/** A note is only ever about a value of the type that its command accepts. */
export function momentsOf(value: Value, note: ReadingNote, isFirst: boolean): Moment[] {
  switch (note.kind) {
    case 'bits':
      return bitmapMoments(value as StringValue, note);
    case 'geo-use':
    case 'geo-add':
    case 'geo-search':
      return geoMoments(value as ZsetValue, note, isFirst);
    default:
      return hyperLogLogMoments(value as StringValue, note);
  }
}
