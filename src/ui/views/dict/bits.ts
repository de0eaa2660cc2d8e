/** How many bits index a table of this size. */
export function bitCount(size: number): number {
  return Math.round(Math.log2(size));
}

/** The low `length` bits of a number. */
export function binary(value: number, length: number): string {
  return value.toString(2).padStart(length, '0').slice(-length);
}

/** A bucket's index or a mask, with as many bits as the table uses. */
export function indexBits(value: number, size: number): string {
  return binary(value, bitCount(size));
}
