/**
 * A byte string: each character holds one byte, 0 to 255. Keys, members and arguments are all of this
 * type. V8 stores such a string in one byte a character, which is smaller and faster than a Uint8Array.
 */
export type Bytes = string;

// The one pair of globals that browsers, workers and Node all have, and that the engine needs.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (
  label: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(array: Uint8Array): string };

const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A call takes only so many arguments, so long arrays are converted in pieces. */
const CHARACTERS_PER_CALL = 8192;
/** One reusable list of character codes for each short length, so that a read allocates only its string. */
const CODES_BY_LENGTH = Array.from({ length: 65 }, (_, length) => Array.from({ length }, () => 0));

/** TextDecoder cannot do this: its "latin1" is Windows-1252 in browsers, which changes 0x80 to 0x9f. */
export function bytesFromArray(array: Uint8Array, start = 0, end = array.length): Bytes {
  if (start <= end && end <= array.length && end - start < CODES_BY_LENGTH.length) {
    const codes = CODES_BY_LENGTH[end - start];
    for (let index = 0; index < codes.length; index++) codes[index] = array[start + index];
    return String.fromCharCode(...codes);
  }
  let bytes = '';
  for (let from = start; from < end; from += CHARACTERS_PER_CALL) {
    const piece = array.subarray(from, Math.min(end, from + CHARACTERS_PER_CALL));
    bytes += String.fromCharCode.apply(null, piece as unknown as number[]);
  }
  return bytes;
}

export function writeBytes(target: Uint8Array, offset: number, bytes: Bytes): void {
  for (let index = 0; index < bytes.length; index++) {
    target[offset + index] = bytes.charCodeAt(index);
  }
}

export function bytesToArray(bytes: Bytes): Uint8Array {
  const array = new Uint8Array(bytes.length);
  writeBytes(array, 0, bytes);
  return array;
}

export function bytesFromText(text: string): Bytes {
  return bytesFromArray(utf8Encoder.encode(text));
}

/** The text that these bytes spell in UTF-8, or null if they are not UTF-8. */
export function textFromBytes(bytes: Bytes): string | null {
  try {
    return utf8Decoder.decode(bytesToArray(bytes));
  } catch {
    return null;
  }
}

/** Below this length V8 copies a substring; from it on, the substring points into its parent. */
const SHORTEST_SHARED_SLICE = 13;

/** A substring that can be stored without keeping all of `source` (a 64 KB read buffer, say) alive. */
export function ownedSlice(source: Bytes, start: number, end: number): Bytes {
  if (end - start < SHORTEST_SHARED_SLICE) return source.slice(start, end);
  return [source.charAt(start), source.slice(start + 1, end)].join('');
}

/** What C's string functions see of these bytes: everything before the first NUL. */
export function upToNul(bytes: Bytes): Bytes {
  const nul = bytes.indexOf('\0');
  return nul < 0 ? bytes : bytes.slice(0, nul);
}
