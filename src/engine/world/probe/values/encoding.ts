import type { EncodingPicture, ValueEvent, ValuePicture } from '../../../frames/value';
import type { Outline } from '../../../frames/encodings';
import type { EncodingLimits, Value } from '../../../values/value';

export interface Moment {
  event: ValueEvent;
  picture: ValuePicture;
}

/** A view of the structure that a value has now. It stays on that structure if the value converts to another. */
export interface Lens<Picture extends ValuePicture = EncodingPicture> {
  /** `position` is the element, from 1, on which to centre a long collection. */
  picture(position: number): Picture;
  /** Remembers the present state. The result tells how the key's value differs later, or null if it is another. */
  watch?(): (now: Value) => Moment[] | null;
}

/** What each encoding's file exports. It gives null for a value in any other encoding. */
export type LensMaker = (value: Value, limits: EncodingLimits) => Lens | null;

export function outlineOf({ type, encoding, length, bytes }: Value): Outline {
  return { type, encoding, length, bytes };
}

/** The index at which `size` of `length` items start, centred on `position` as far as the ends allow. */
export function windowStart(position: number, size: number, length: number): number {
  return Math.max(0, Math.min(position - 1 - size / 2, length - size));
}
