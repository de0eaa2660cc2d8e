/**
 * Adds one to a bucket index whose bits are read backwards: the carry starts at the highest bit under
 * `mask` and runs down. For eight buckets that gives 0, 4, 2, 6, 1, 5, 3, 7 and then 0 again.
 */
export function incrementReversed(index: number, mask: number): number {
  let result = index & mask;
  let bit = (mask + 1) >>> 1;
  while ((result & bit) !== 0) {
    result ^= bit;
    bit >>>= 1;
  }
  return result | bit;
}

/** How many buckets of a table of `size` come before `index` in that order. It is its own inverse. */
export function reverseBits(index: number, size: number): number {
  let reversed = 0;
  for (let bit = 1; bit < size; bit *= 2) reversed = reversed * 2 + ((index & bit) === 0 ? 0 : 1);
  return reversed;
}
