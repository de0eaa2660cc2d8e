import { type Bytes, bytesFromText } from '../../../base/bytes';
import { quote, spellArgument } from '../../../protocol/split-arguments';
import { OPTION_NAMES, type OptionName, OPTIONS } from '../config';
import type { Directive } from '../../feature';

/** Every other option takes exactly one word. */
export const OPTIONS_OF_MANY_WORDS: ReadonlySet<OptionName> = new Set([
  'bind',
  'client-output-buffer-limit',
  'latency-tracking-info-percentiles',
  'oom-score-adj-values',
  'replicaof',
  'save',
  'shutdown-on-sigint',
  'shutdown-on-sigterm',
] as const);

export const BYTE_ORDER_MARK = '\xef\xbb\xbf';
const BLANKS = ' \t\r';

/** Not `trim`, which would also take the byte 0xa0 off the end of a UTF-8 character. */
function trimLine(line: Bytes): Bytes {
  let [start, end] = [0, line.length];
  while (start < end && BLANKS.includes(line[start])) start++;
  while (start < end && BLANKS.includes(line[end - 1])) end--;
  return line.slice(start, end);
}

export function contentOf(line: Bytes): Bytes {
  return trimLine(line.startsWith(BYTE_ORDER_MARK) ? line.slice(BYTE_ORDER_MARK.length) : line);
}

export function spellWords(words: readonly Bytes[]): Bytes {
  return bytesFromText(words.map(spellArgument).join(' '));
}

/** The options that get a line for each group of this many words. */
const WORDS_PER_LINE: Partial<Record<OptionName, number>> = { save: 2, 'client-output-buffer-limit': 4 };
const UNITS = [
  ['gb', 1024n ** 3n],
  ['mb', 1024n ** 2n],
  ['kb', 1024n],
] as const;

function spellByteSize(text: Bytes): Bytes {
  if (!/^[1-9]\d*$/.test(text)) return text;
  const [unit, size] = UNITS.find(([, each]) => BigInt(text) % each === 0n) ?? ['', 1n];
  return `${BigInt(text) / size}${unit}`;
}

/** The lines that give this directive, as CONFIG REWRITE spells them. */
export function linesOf([spelling, value]: Directive): Bytes[] {
  const name = OPTION_NAMES.get(spelling.toLowerCase());
  if (name === undefined) return [trimLine(`${spelling} ${value}`)];
  const kind = OPTIONS[name].takes?.kind;
  if (kind === 'text') return [`${spelling} ${quote(value)}`];
  if (kind === 'bytes') return [`${spelling} ${spellByteSize(value)}`];
  if (!OPTIONS_OF_MANY_WORDS.has(name)) return [spellWords([spelling, value])];
  if (name === 'replicaof' && value === '') return [];

  const words = value.split(' ');
  const perLine = WORDS_PER_LINE[name] ?? words.length;
  return Array.from({ length: Math.ceil(words.length / perLine) }, (_, row) =>
    spellWords([spelling, ...words.slice(row * perLine, (row + 1) * perLine)]),
  );
}
