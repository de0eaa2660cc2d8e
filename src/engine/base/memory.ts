/** Bytes as real Redis would have allocated them, not as JavaScript does. */
export class ByteCounter {
  bytes = 0;
}

export const POINTER_BYTES = 8;

/**
 * What jemalloc hands out for a request: 8, then multiples of 16 up to 128, then four sizes for each
 * doubling. This is Debian's build; the jemalloc that Redis bundles also has 24, 40 and 56.
 */
export function allocationSize(requested: number): number {
  if (requested <= 8) return 8;
  if (requested <= 128) return (requested + 15) & ~15;
  const step = 1 << (29 - Math.clz32(requested - 1));
  return Math.ceil(requested / step) * step;
}
