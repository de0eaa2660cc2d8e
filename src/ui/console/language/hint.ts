import type { CommandDeclaration } from '../../../engine/catalog/declaration';
import { formatGrammar } from '../../../engine/catalog/grammar';
import { commandOf, readingsAfter, splitTypedLine } from './analyze-line';
import { completionAt } from './complete';

export interface Hint {
  command: CommandDeclaration | undefined;
  /** What may still follow, to be shown right after the line. */
  text: string;
}

export function hintFor(line: string): Hint {
  const typed = splitTypedLine(line);
  if (typed === null || line.trim() === '') return { command: undefined, text: '' };
  const { words, current } = typed;
  if (current.start === line.length) return { command: commandOf(words), text: remainderAfter(words) ?? '' };

  const finished = [...words, current.value];
  const command = commandOf(finished);
  if (current.inQuotes) return { command, text: '' };
  const remainder = remainderAfter(finished);
  if (remainder !== null) return { command, text: remainder && ` ${remainder}` };

  const { tokens } = completionAt(line);
  return { command, text: tokens.length === 1 ? tokens[0].slice(current.value.length) : '' };
}

/** Null if the words do not fit any command. */
function remainderAfter(words: readonly string[]): string | null {
  if (words.length === 1 && words[0].toLowerCase() === 'help') return '[command|@group]';
  const [reading] = readingsAfter(words);
  return reading === undefined ? null : formatGrammar(reading);
}
