import { bytesToArray } from '../../../base/bytes';
import type { BitmapEvent, BitmapPicture } from '../../../frames/readings';
import { Sds } from '../../../structures/sds';
import type { StringValue } from '../../../values/string';
import { type Moment, outlineOf, windowStart } from './encoding';

const BYTES_SHOWN = 128;

export function pictureBitmap(value: StringValue, wanted: number): BitmapPicture {
  const { content, length } = value;
  const position = Math.max(1, Math.min(wanted, length));
  const start = windowStart(position, BYTES_SHOWN, length);
  const text = (content instanceof Sds ? content : value.text).slice(
    start,
    Math.min(start + BYTES_SHOWN, length),
  );
  return { kind: 'bitmap', ...outlineOf(value), position, start, data: [...bytesToArray(text)] };
}

export function bitmapMoments(value: StringValue, event: BitmapEvent): Moment[] {
  const offset = event.action === 'find' ? event.last : event.first;
  return [{ event, picture: pictureBitmap(value, Math.floor(offset / 8) + 1) }];
}
