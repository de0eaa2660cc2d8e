/** V8 keeps a typed array of up to this size inside its heap, where it is much cheaper to make. */
export const INITIAL_CAPACITY = 64;

/**
 * The same array if it has room for `needed` bytes, or else a larger copy. Redis reallocates to the exact
 * size on every change and leaves the slack to its allocator; here the slack is ours, and is never counted.
 */
export function withCapacity(bytes: Uint8Array, needed: number): Uint8Array {
  if (needed <= bytes.length) return bytes;
  const larger = new Uint8Array(Math.max(needed, 2 * bytes.length));
  larger.set(bytes);
  return larger;
}
