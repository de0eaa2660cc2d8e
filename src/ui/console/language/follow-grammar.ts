import {
  formatGrammar,
  type Grammar,
  isOptional,
  type Part,
  type Token,
  type Value,
} from '../../../engine/catalog/grammar';

/** One way to go on: a word that could come next, and what would be left after it. */
export interface Move {
  next: Token | Value;
  rest: Grammar;
}

/** Beyond this many, a `numkeys` is not spelled out key by key. */
const MOST_COUNTED_KEYS = 16;

/**
 * What is left of a grammar after these words: several readings if it is ambiguous, the likeliest first, and
 * none if the words do not fit.
 */
export function followGrammar(grammar: Grammar, words: readonly string[]): Grammar[] {
  let readings = [grammar];
  for (const word of words) {
    const moves = readings.flatMap(movesOf);
    const best = Math.max(...moves.map(({ next }) => fitOf(next, word)));
    const rests = moves
      .filter(({ next }) => best > 0 && fitOf(next, word) === best)
      .map(({ next, rest }) =>
        next.kind === 'value' && next.name === 'numkeys' ? countKeys(rest, word) : rest,
      );
    readings = [...new Map(rests.map((rest) => [formatGrammar(rest), rest])).values()];
  }
  return readings;
}

export function movesOf(grammar: Grammar): Move[] {
  const moves: Move[] = [];
  // Options may come in any order, so those that are passed over stay on offer after a later one.
  let passedOptions: Part[] = [];
  for (const [index, part] of grammar.entries()) {
    if (!isOption(part)) passedOptions = [];
    const after = [...passedOptions, ...grammar.slice(index + 1)];
    moves.push(...movesInto(part).map(({ next, rest }) => ({ next, rest: [...rest, ...after] })));
    if (!isOptional(part)) break;
    if (isOption(part)) passedOptions.push(part);
  }
  return moves;
}

/** Whether the word can come next. Following a grammar is more lenient: it lets any word stand for a number. */
export function accepts(grammar: Grammar, word: string): boolean {
  return movesOf(grammar).some(({ next }) => fitOf(next, word) > 1);
}

function movesInto(part: Part): Move[] {
  if (part.kind === 'choice') return part.branches.flatMap(movesOf);
  if (part.kind !== 'repeat') return [{ next: part, rest: [] }];
  const branches = part.part.kind === 'choice' ? part.part.branches : [[part.part]];
  const again: Part = { kind: 'repeat', part: { kind: 'choice', branches, optional: true } };
  return movesInto(part.part).map(({ next, rest }) => ({ next, rest: [...rest, again] }));
}

function isOption(part: Part): boolean {
  return isOptional(part) && movesInto(part).every(({ next }) => next.kind === 'token');
}

/** A word is read as a token if it can be, else as a number, else as any value. 0 means no fit. */
function fitOf(expected: Token | Value, word: string): number {
  if (expected.kind === 'token') return expected.text === word.toUpperCase() ? 4 : 0;
  if (expected.type === 'string' || expected.type === 'key' || expected.type === 'pattern') return 2;
  return /^[-+]?([\d.]|inf)/i.test(word) ? 3 : 1;
}

function countKeys(rest: Grammar, numkeys: string): Grammar {
  if (!/^\d+$/.test(numkeys) || Number(numkeys) > MOST_COUNTED_KEYS) return rest;
  const [{ next: key }] = movesInto(rest[0]);
  return [...Array.from({ length: Number(numkeys) }, () => key), ...rest.slice(1)];
}
