import type { ValuePicture } from '../../frames/value';
import type { EncodingLimits, Value } from '../../values/value';
import type { Lens, LensMaker } from './values/encoding';
import { intsetLens } from './values/intset';
import { listpackLens } from './values/listpack';
import { skiplistLens } from './values/skiplist';
import { stringLens } from './values/string';
import { summaryLens } from './values/summary';
import { ziplistLens } from './values/ziplist';

/** One for each kind of picture. The first that knows a value draws it. */
const LENS_MAKERS: LensMaker[] = [stringLens, listpackLens, intsetLens, skiplistLens];

/** For a kind of value whose code is loaded on demand. */
export function addLens(make: LensMaker): void {
  LENS_MAKERS.push(make);
}

export function lensOn(value: Value, limits: EncodingLimits): Lens<ValuePicture> {
  return ziplistLens(value) ?? encodingLensOn(value, limits);
}

/** The value's own structure, even if a ziplist stands beside it. */
export function encodingLensOn(value: Value, limits: EncodingLimits): Lens {
  for (const make of LENS_MAKERS) {
    const lens = make(value, limits);
    if (lens !== null) return lens;
  }
  return summaryLens(value);
}
