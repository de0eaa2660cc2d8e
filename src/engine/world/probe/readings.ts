import type { Reading, ReadingNote, ReadingPicture } from '../../frames/readings';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { bitmapMoments, pictureBitmap } from './values/bitmap';
import type { Moment } from './values/encoding';
import { geoMoments, pictureGeo } from './values/geo';
import { hyperLogLogMoments, pictureHyperLogLog } from './values/hyperloglog';

/** How the last command to use each value read it, if not as a plain string or sorted set. */
export class Readings {
  private readonly latest = new WeakMap<Value, Reading>();

  remember(value: Value, { kind }: ReadingNote): void {
    this.latest.set(value, value instanceof ZsetValue ? 'geo' : kind === 'bits' ? 'bitmap' : 'hyperloglog');
  }

  forget(value: Value): void {
    this.latest.delete(value);
  }

  picture(value: Value, position?: number): ReadingPicture | null {
    const reading = this.latest.get(value);
    if (reading === undefined) return null;
    if (!(value instanceof StringValue)) return pictureGeo(value as ZsetValue);
    return reading === 'bitmap' ? pictureBitmap(value, position ?? 1) : pictureHyperLogLog(value, position);
  }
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
