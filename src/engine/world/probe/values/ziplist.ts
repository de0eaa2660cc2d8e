import { NotLoaded } from '../../../base/errors';
import type { ZiplistPicture } from '../../../frames/ziplist';
import type { Listpack, ListpackObserver } from '../../../structures/listpack';
import { isList } from '../../../values/is-list';
import type { Value } from '../../../values/value';
import type { Lens } from './encoding';
import { listpackOf } from './listpack';

// This file is all of the ziplist that is in the first load.

type Twin = Lens<ZiplistPicture> & ListpackObserver;
type TwinClass = new (listpack: Listpack) => Twin;

let twinClass: TwinClass | null = null;

export function provideZiplist(provided: TwinClass): void {
  twinClass = provided;
}

export function requireZiplist(): TwinClass {
  if (twinClass === null) throw new NotLoaded('The ziplist is not loaded');
  return twinClass;
}

/** The listpack that holds all of a value, if one does. */
function soleListpackOf(value: Value): Listpack | null {
  if (!isList(value)) return listpackOf(value);
  return value.store.nodeCount === 1 ? value.store.head!.read() : null;
}

/** Puts a ziplist beside the value's listpack, or takes it away. */
export function showZiplist(value: Value, isShown: boolean): void {
  const listpack = soleListpackOf(value);
  if (listpack !== null) listpack.observer = isShown ? new (requireZiplist())(listpack) : null;
}

export function ziplistLens(value: Value): Twin | null {
  const observer = soleListpackOf(value)?.observer;
  return twinClass !== null && observer instanceof twinClass ? observer : null;
}
