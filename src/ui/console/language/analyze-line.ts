import { type Bytes, bytesFromText } from '../../../engine/base/bytes';
import {
  commandCalledBy,
  isSubcommand,
  KNOWN_COMMANDS,
  subcommandsOf,
  titleOf,
} from '../../../engine/catalog/commands';
import type { CommandDeclaration } from '../../../engine/catalog/declaration';
import { type Grammar, grammarOf, type Part } from '../../../engine/catalog/grammar';
import { scanWords } from '../../../engine/protocol/split-arguments';
import { followGrammar } from './follow-grammar';
import { GROUPS } from './help-topics';

/** A line up to the caret, split into the finished words and the one that is being typed. */
export interface TypedLine {
  words: Bytes[];
  /** `start` is an index into the line. The value is empty right after a space. */
  current: { value: Bytes; start: number; inQuotes: boolean };
}

/** Analysis runs on every keystroke, so a huge pasted line gets none. */
export const LONGEST_ANALYSED_LINE = 4096;
export const MOST_ANALYSED_WORDS = 200;

const COMMAND_NAMES = KNOWN_COMMANDS.filter((command) => !isSubcommand(command)).map(titleOf);

export function splitTypedLine(line: string): TypedLine | null {
  if (line.length > LONGEST_ANALYSED_LINE) return null;
  const words = scanWords(bytesFromText(line)).map((word) => word.value);
  if (words.length > MOST_ANALYSED_WORDS) return null;
  const last = scanWords(line).at(-1);
  if (last?.end !== line.length)
    return { words, current: { value: '', start: line.length, inQuotes: false } };
  const value = words.pop()!;
  return { words, current: { value, start: last.start, inQuotes: !last.balanced } };
}

/** The command that these words call, or its container while the subcommand is unfinished. */
export function commandOf(words: readonly Bytes[]): CommandDeclaration | undefined {
  return commandCalledBy(words) ?? commandCalledBy(words.slice(0, 1));
}

/** The ways in which the line can go on after these words, the likeliest first. */
export function readingsAfter(words: readonly Bytes[]): Grammar[] {
  if (words.length === 0) return [[oneOf([...COMMAND_NAMES, 'CLEAR', 'HELP'])]];
  if (words[0].toLowerCase() === 'help') {
    if (words.length === 1) return [[oneOf([...COMMAND_NAMES, ...GROUPS.map((group) => `@${group}`)])]];
    return words.length === 2 ? subcommandReadings(commandCalledBy(words.slice(1))) : [];
  }
  const command = commandCalledBy(words);
  if (command === undefined || subcommandsOf(command).length > 0) return subcommandReadings(command);
  return followGrammar(grammarOf(command), words.slice(isSubcommand(command) ? 2 : 1));
}

function subcommandReadings(container: CommandDeclaration | undefined): Grammar[] {
  const names = container ? subcommandsOf(container).map((command) => titleOf(command).split(' ')[1]) : [];
  return names.length > 0 ? [[oneOf(names)]] : [];
}

function oneOf(tokens: readonly string[]): Part {
  return { kind: 'choice', optional: false, branches: tokens.map((text) => [{ kind: 'token', text }]) };
}
