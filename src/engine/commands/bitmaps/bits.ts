/** Bit 0 is the highest bit of the first byte, so a bitmap reads from left to right. Past the end all is 0. */
export function bitAt(bytes: Uint8Array, offset: number): number {
  const index = byteOf(offset);
  return index < bytes.length ? (bytes[index] >> (7 - (offset & 7))) & 1 : 0;
}

export function putBit(bytes: Uint8Array, offset: number, bit: number): void {
  const mask = 0x80 >> (offset & 7);
  if (bit === 1) bytes[byteOf(offset)] |= mask;
  else bytes[byteOf(offset)] &= ~mask;
}

/** An offset can exceed the 32 bits that a shift would keep. */
export function byteOf(offset: number): number {
  return Math.floor(offset / 8);
}

/** The whole 32-bit words of an array that starts at the start of its buffer. */
export function wordsOf(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
}

/** Adds neighbouring bits, then pairs, then nibbles; the multiplication sums the four bytes. */
function onesInWord(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countOnes(bytes: Uint8Array, first: number, last: number): number {
  let ones = 0;
  let [start, end] = [first, last + 1];
  while (start < end && start % 32 !== 0) ones += bitAt(bytes, start++);
  while (start < end && end % 32 !== 0) ones += bitAt(bytes, --end);
  if (start >= end) return ones;
  const words = wordsOf(bytes).subarray(start / 32, end / 32);
  for (let index = 0; index < words.length; index++) ones += onesInWord(words[index]);
  return ones;
}

/** The first offset from `first` to `last` that holds `bit`, or -1. */
export function findBit(bytes: Uint8Array, bit: number, first: number, last: number): number {
  const words = wordsOf(bytes);
  const wordWithout = bit === 1 ? 0 : -1;
  const wordsEnd = Math.floor(last / 32) | 0;
  for (let offset = first; offset <= last; offset++) {
    if (offset % 32 === 0) {
      let index = (offset / 32) | 0;
      while (index < wordsEnd && words[index] === wordWithout) index++;
      offset = index * 32;
    }
    if (bitAt(bytes, offset) === bit) return offset;
  }
  return -1;
}
