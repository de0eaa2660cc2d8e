import type { CommandDeclaration } from './declaration';

/**
 * The notation for a command's arguments:
 *
 *     EX  *  $  ""      a token, typed as it stands (in any letter case)
 *     member            a value; `seconds:int` gives it a type; `key` and `pattern` are their own types
 *     [a b]             optional
 *     (a | b)           one of these; also `[a | b]`
 *     a...  (a b)...    once or more; `[a]...` is any number of times
 *
 * Neighbouring optional parts that start with a token may come in any order. A value named `numkeys` counts
 * the keys that follow it.
 */
export type Grammar = readonly Part[];

export type ValueType = 'string' | 'int' | 'float' | 'key' | 'pattern' | 'time';

export type Token = { kind: 'token'; text: string };
export type Value = { kind: 'value'; name: string; type: ValueType };

export type Part =
  | Token
  | Value
  | { kind: 'choice'; branches: readonly Grammar[]; optional: boolean }
  | { kind: 'repeat'; part: Part };

const LEXEME = /\.\.\.|[[\]()|]|[^\s[\]()|.]+/g;
const VALUE_TYPES: readonly ValueType[] = ['string', 'int', 'float', 'key', 'pattern', 'time'];

export function grammarOf(command: CommandDeclaration): Grammar {
  return parseGrammar(command.grammar ?? '');
}

export function parseGrammar(notation: string): Grammar {
  const lexemes = [...(notation.match(LEXEME) ?? [])];
  const grammar = takeSequence(lexemes);
  if (lexemes.length > 0) throw new Error(`Stray ${lexemes[0]} in the grammar ${notation}`);
  return grammar;
}

function takeSequence(lexemes: string[]): Part[] {
  const parts: Part[] = [];
  while (lexemes.length > 0 && !'|)]'.includes(lexemes[0])) {
    const lexeme = lexemes.shift()!;
    if (lexeme === '...') parts.push({ kind: 'repeat', part: parts.pop()! });
    else if (lexeme === '[' || lexeme === '(') parts.push(takeChoice(lexemes, lexeme === '['));
    else parts.push(parseWord(lexeme));
  }
  return parts;
}

function takeChoice(lexemes: string[], optional: boolean): Part {
  const branches: Grammar[] = [];
  let separator: string | undefined;
  do {
    branches.push(takeSequence(lexemes));
    separator = lexemes.shift();
  } while (separator === '|');
  if (separator !== (optional ? ']' : ')')) throw new Error('A bracket in a grammar is not closed');
  return { kind: 'choice', branches, optional };
}

function parseWord(word: string): Token | Value {
  if (!/^[a-z]/.test(word)) return { kind: 'token', text: word === '""' ? '' : word };
  const [name, typeName = name === 'key' || name === 'pattern' ? name : 'string'] = word.split(':');
  const type = VALUE_TYPES.find((candidate) => candidate === typeName);
  if (type === undefined) throw new Error(`Unknown type in the grammar word ${word}`);
  return { kind: 'value', name, type };
}

/** In the style of Redis's documentation: `key field value [field value ...]`. */
export function formatGrammar(grammar: Grammar): string {
  return grammar.map(formatPart).join(' ');
}

function formatPart(part: Part): string {
  switch (part.kind) {
    case 'token':
      return part.text === '' ? '""' : part.text;
    case 'value':
      return part.name;
    case 'choice':
      if (part.optional) return `[${formatInside(part)}]`;
      return part.branches.length > 1 ? `<${formatInside(part)}>` : formatInside(part);
    case 'repeat': {
      const more = `[${formatInside(part.part)} ...]`;
      return isOptional(part) ? more : `${formatPart(part.part)} ${more}`;
    }
  }
}

function formatInside(part: Part): string {
  return part.kind === 'choice' ? part.branches.map(formatGrammar).join('|') : formatPart(part);
}

export function isOptional(part: Part): boolean {
  return part.kind === 'repeat' ? isOptional(part.part) : part.kind === 'choice' && part.optional;
}
