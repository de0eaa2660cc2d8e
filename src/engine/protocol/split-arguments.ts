import { type Bytes, bytesFromText, textFromBytes, upToNul } from '../base/bytes';

/** One argument of a line, and where it was written. `end` is exclusive. */
export interface Word {
  value: Bytes;
  start: number;
  end: number;
  /** False if a quote is never closed, or if something follows the closing quote without a space. */
  balanced: boolean;
}

const ESCAPED_BY_LETTER = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
  ['b', '\b'],
  ['a', '\x07'],
]);

const ESCAPE_OF_BYTE = new Map<Bytes, Bytes>([
  ['\\', '\\\\'],
  ['"', '\\"'],
  ...[...ESCAPED_BY_LETTER].map(([letter, byte]): [Bytes, Bytes] => [byte, `\\${letter}`]),
]);

const SPACES = ' \t\n\r\v\f';
/** A vertical tab or form feed separates words, yet does not end an unquoted one. */
const ENDS_OF_BARE_TEXT = ' \t\n\r"\'';
const DOUBLE_QUOTED_ESCAPE = /\\(?:x([0-9a-fA-F]{2})|(.))/gs;

/** Splits a line as redis-cli and the inline protocol do. Null means unbalanced quotes. */
export function splitArguments(line: Bytes): Bytes[] | null {
  const words = scanWords(upToNul(line));
  return words.every((word) => word.balanced) ? words.map((word) => word.value) : null;
}

/** Like `splitArguments`, but it carries on past a fault, since a line being typed usually has one. */
export function scanWords(line: Bytes): Word[] {
  const words: Word[] = [];
  let position = 0;
  while (position < line.length) {
    if (SPACES.includes(line[position])) {
      position++;
    } else {
      const word = scanWord(line, position);
      words.push(word);
      position = word.end;
    }
  }
  return words;
}

function scanWord(line: Bytes, start: number): Word {
  let opening = start;
  while (opening < line.length && !ENDS_OF_BARE_TEXT.includes(line[opening])) opening++;
  const bare = line.slice(start, opening);
  const mark = line.charAt(opening);
  if (mark !== '"' && mark !== "'") return { value: bare, start, end: opening, balanced: true };

  const closing = findClosingQuote(line, opening);
  const inside = line.slice(opening + 1, closing);
  const value = bare + (mark === '"' ? resolveEscapes(inside) : inside.replaceAll("\\'", "'"));
  if (closing === line.length) return { value, start, end: closing, balanced: false };
  const end = closing + 1;
  return { value, start, end, balanced: end === line.length || SPACES.includes(line[end]) };
}

/** Between double quotes a backslash protects any character; between single quotes, only a single quote. */
function findClosingQuote(line: Bytes, opening: number): number {
  const mark = line[opening];
  for (let position = opening + 1; position < line.length; position++) {
    if (line[position] === mark) return position;
    if (line[position] === '\\' && (mark === '"' || line[position + 1] === mark)) position++;
  }
  return line.length;
}

/** As between double quotes: `\r`, `\n`, `\x00` and the like. */
export function resolveEscapes(text: Bytes): Bytes {
  return text.replace(DOUBLE_QUOTED_ESCAPE, (_escape, hex: string | undefined, letter: string) =>
    hex === undefined ? (ESCAPED_BY_LETTER.get(letter) ?? letter) : String.fromCharCode(parseInt(hex, 16)),
  );
}

/** The bytes between double quotes, as redis-cli prints a string. `splitArguments` reads it back. */
export function quote(bytes: Bytes): Bytes {
  return `"${escapeBytes(bytes)}"`;
}

/** Like `quote`, but valid UTF-8 stays text. Invisible characters are still escaped, so that none can hide. */
export function quoteReadably(bytes: Bytes): string {
  const text = /[\x80-\xff]/.test(bytes) ? textFromBytes(bytes) : null;
  if (text === null) return quote(bytes);
  return `"${text.replace(/(?! )[\p{C}\p{Z}"\\]/gu, (character) => escapeBytes(bytesFromText(character)))}"`;
}

/** The text to type for these bytes to arrive as one argument: quoted only if it has to be. */
export function spellArgument(bytes: Bytes): string {
  const quoted = quoteReadably(bytes);
  return bytes === '' || /[ '\\]/.test(quoted) ? quoted : quoted.slice(1, -1);
}

function escapeBytes(bytes: Bytes): Bytes {
  return bytes.replace(/[^ !#-[\]-~]/g, escapeByte);
}

function escapeByte(byte: Bytes): Bytes {
  return ESCAPE_OF_BYTE.get(byte) ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
}
