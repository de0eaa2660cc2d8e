import { type Bytes, textFromBytes } from '../../../engine/base/bytes';

/** The width of one column of the monospace font, in ems. */
export const COLUMN_EM = 0.605;

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const LONGEST_CHARACTER_BYTES = 4;

/** Readable UTF-8 as it is; anything else with `\xNN` for each byte outside printable ASCII. */
export function displayBytes(bytes: Bytes): string {
  if (bytes === '') return '""';
  const text = textFromBytes(bytes);
  if (text !== null && !INVISIBLE.test(text)) return text;
  return bytes.replace(/[^ -~]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** How many monospace columns the text takes: two for a Chinese character or an emoji. */
export function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text) columns += WIDE.test(character) ? 2 : 1;
  return columns;
}

function takeColumns(characters: string[], columns: number): string[] {
  let left = columns;
  const end = characters.findIndex((character) => (left -= columnsOf(character)) < 0);
  return end < 0 ? characters : characters.slice(0, end);
}

/** Cuts out the middle, because keys tend to share their start and differ at the end: `use…1042`. */
export function truncate(text: string, maxColumns: number): string {
  if (text.length <= maxColumns * 2 && columnsOf(text) <= maxColumns) return text;
  const reach = maxColumns * 2;
  const tail = takeColumns([...text.slice(-reach)].reverse(), Math.ceil((maxColumns - 1) / 2));
  const ending = tail.reverse().join('');
  const head = takeColumns([...text.slice(0, reach)], maxColumns - 1 - columnsOf(ending));
  return `${head.join('')}…${ending}`;
}

/** Drops the middle of a huge string before it is decoded, keeping UTF-8 characters whole. */
function endsOf(bytes: Bytes, length: number): Bytes {
  if (bytes.length <= length * 2) return bytes;
  const head = bytes.slice(0, length).replace(/[\xc0-\xff][\x80-\xbf]{0,3}$/, '');
  return head + bytes.slice(-length).replace(/^[\x80-\xbf]{1,3}/, '');
}

export function keyLabel(key: Bytes, maxColumns: number): string {
  return truncate(displayBytes(endsOf(key, (maxColumns + 2) * LONGEST_CHARACTER_BYTES)), maxColumns);
}

/** How many monospace columns fit in this many pixels. */
export function columnsIn(width: number, fontSize: number): number {
  return Math.max(1, Math.floor(width / (fontSize * COLUMN_EM)));
}
