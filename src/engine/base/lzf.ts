/**
 * LZF, which Redis uses for RDB strings and the inner nodes of a list. The stream is a sequence of
 *
 *     000lllll  <1 to 32 bytes>                    a literal run
 *     lllddddd  [more length]  dddddddd            a copy of earlier output, by length and distance
 */

const LONGEST_RUN = 32;
const SHORTEST_COPY = 3;
const LONGEST_COPY = 264;
const FARTHEST_COPY = 8192;
const LENGTH_CONTINUES = 7;

/** Where each hash of three bytes was last seen. Positions count on across calls, so it needs no clearing. */
const lastSeen = new Float64Array(2 ** 16);
let origin = 0;

/** Redis's choice of hash, which finds the same copies and so gives the same sizes. */
function hashAt(input: Uint8Array, at: number): number {
  const word = (input[at] << 16) | (input[at + 1] << 8) | input[at + 2];
  return ((word >> 8) - word * 5) & 0xffff;
}

/** Redis's compressor leaves the last two bytes alone, except that it checks its limit only after 19. */
function longestCopy(bytesLeft: number): number {
  return Math.max(bytesLeft >= 19 ? 19 : SHORTEST_COPY, Math.min(LONGEST_COPY, bytesLeft - 2));
}

/** Null if the result would not fit into `limit` bytes, with the few to spare that Redis wants. */
export function lzfCompress(input: Uint8Array, limit: number): Uint8Array | null {
  const output = new Uint8Array(input.length + Math.ceil(input.length / LONGEST_RUN) + 1);
  const base = origin;
  origin += input.length;
  let written = 0;
  let pending = 0;

  const writeLiteralsUpTo = (end: number): void => {
    while (pending < end) {
      const runEnd = Math.min(pending + LONGEST_RUN, end);
      output[written++] = runEnd - pending - 1;
      while (pending < runEnd) output[written++] = input[pending++];
    }
  };

  for (let at = 0; at + SHORTEST_COPY <= input.length;) {
    const hash = hashAt(input, at);
    const source = lastSeen[hash] - base;
    lastSeen[hash] = base + at;

    // As in Redis, a copy never starts at the very first byte.
    const longest = longestCopy(input.length - at);
    let length = 0;
    if (source > 0 && at - source <= FARTHEST_COPY) {
      while (length < longest && input[source + length] === input[at + length]) length++;
    }
    if (length < SHORTEST_COPY) {
      at++;
      continue;
    }

    writeLiteralsUpTo(at);
    const distance = at - source - 1;
    const lengthCode = length - 2;
    output[written++] = (Math.min(lengthCode, LENGTH_CONTINUES) << 5) | (distance >> 8);
    if (lengthCode >= LENGTH_CONTINUES) output[written++] = lengthCode - LENGTH_CONTINUES;
    output[written++] = distance;
    pending = at += length;
    if (at + SHORTEST_COPY <= input.length) {
      lastSeen[hashAt(input, at - 2)] = base + at - 2;
      lastSeen[hashAt(input, at - 1)] = base + at - 1;
    }
  }
  const trailingLiterals = Math.min(input.length - pending, 2);
  const spare = trailingLiterals === 0 ? 4 : 3 - trailingLiterals;
  writeLiteralsUpTo(input.length);
  return written + spare > limit ? null : output.slice(0, written);
}

/** Null unless `input` is sound and gives exactly `length` bytes. */
export function lzfDecompress(input: Uint8Array, length: number): Uint8Array | null {
  // Three bytes can stand for no more than one longest copy, so a false length is seen before it is allocated.
  if (length > (input.length * LONGEST_COPY) / 3) return null;
  const output = new Uint8Array(length);
  let written = 0;
  for (let at = 0; at < input.length;) {
    const control = input[at++];
    const lengthCode = control >> 5;
    if (lengthCode === 0) {
      const end = at + control + 1;
      if (end > input.length || written + control >= length) return null;
      while (at < end) output[written++] = input[at++];
    } else {
      const end = written + lengthCode + 2 + (lengthCode === LENGTH_CONTINUES ? input[at++] : 0);
      let source = written - (((control & 0x1f) << 8) | input[at++]) - 1;
      if (at > input.length || source < 0 || end > length) return null;
      while (written < end) output[written++] = output[source++];
    }
  }
  return written === length ? output : null;
}
