import type { Bytes } from '../../../engine/base/bytes';
import { spellArgument } from '../../../engine/protocol/split-arguments';
import { readingsAfter, splitTypedLine } from './analyze-line';
import { movesOf } from './follow-grammar';

/** Finds existing keys that start with a prefix. Both are byte strings. */
export type CompleteKey = (prefix: Bytes) => Promise<Bytes[]>;

export interface Completion {
  /** A candidate replaces the line from here to the caret. */
  start: number;
  /** The commands, subcommands and options that fit. */
  tokens: string[];
  /** What a key here would start with, or null if no key can stand here. */
  keyPrefix: Bytes | null;
}

/** What can be completed at the end of `line`, which is the text before the caret. */
export function completionAt(line: string): Completion {
  const typed = splitTypedLine(line);
  if (typed === null) return { start: line.length, tokens: [], keyPrefix: null };
  const { value, start } = typed.current;
  const expected = readingsAfter(typed.words)
    .flatMap(movesOf)
    .map((move) => move.next);
  const tokens = expected
    .map((next) => (next.kind === 'token' ? next.text : ''))
    .filter((text) => text !== '' && text.toUpperCase().startsWith(value.toUpperCase()));
  // Command names are many, so they are sorted; options keep the order of the documentation.
  if (tokens.length > 0 && typed.words.length === 0) tokens.sort();
  const prefersLowerCase = /^[a-z]/.test(value);
  return {
    start,
    tokens: [...new Set(tokens)].map((text) => (prefersLowerCase ? text.toLowerCase() : text)),
    keyPrefix: expected.some((next) => next.kind === 'value' && next.type === 'key') ? value : null,
  };
}

/** Existing keys first, quoted where they need it, then tokens. */
export async function candidatesFor(
  { tokens, keyPrefix }: Completion,
  completeKey: CompleteKey,
): Promise<string[]> {
  const keys = keyPrefix === null ? [] : await completeKey(keyPrefix);
  return [...new Set([...keys.toSorted().map(spellArgument), ...tokens])];
}
