/** When a dict resizes, and to what. These rules are the part that differs between Redis versions. */

export const INITIAL_SIZE = 4;
const MIN_FILL_PERCENT = 10;

/** The smallest power of two that has a bucket for each entry. */
export function sizeFor(entries: number): number {
  return entries <= INITIAL_SIZE ? INITIAL_SIZE : 2 ** (32 - Math.clz32(entries - 1));
}

export function isFull(entries: number, buckets: number): boolean {
  return entries >= buckets;
}

export function isSparse(entries: number, buckets: number): boolean {
  return buckets > INITIAL_SIZE && entries * 100 < buckets * MIN_FILL_PERCENT;
}
