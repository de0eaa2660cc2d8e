/** When a dict resizes, and to what. These rules are the part that differs between Redis versions. */

export const INITIAL_SIZE = 4;
const MIN_FILL_PERCENT = 10;
/** Rehashing writes to every entry, so while a child shares them a dict puts up with chains this long. */
const FORCED_RESIZE_RATIO = 5;

/** The smallest power of two that has a bucket for each entry. */
export function sizeFor(entries: number): number {
  return entries <= INITIAL_SIZE ? INITIAL_SIZE : 2 ** (32 - Math.clz32(entries - 1));
}

export function isFull(entries: number, buckets: number, hasChild = false): boolean {
  return entries >= (hasChild ? (FORCED_RESIZE_RATIO + 1) * buckets : buckets);
}

/** Whether a rehash between these sizes is worth going on with while a child runs. */
export function isUrgent(from: number, to: number): boolean {
  return Math.max(from / to, to / from) >= FORCED_RESIZE_RATIO;
}

export function isSparse(entries: number, buckets: number): boolean {
  return buckets > INITIAL_SIZE && entries * 100 < buckets * MIN_FILL_PERCENT;
}
