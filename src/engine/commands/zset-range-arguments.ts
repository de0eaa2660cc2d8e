import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { parseDoubleLoosely } from '../base/floats';
import { AFTER_ALL_MEMBERS, Boundary } from '../structures/boundary';
import type { ZsetRange } from '../values/zset-store';
import { integerArgument, OptionReader } from './arguments';
import type { IndexRange } from './index-range';

export type RangeKind = 'rank' | 'score' | 'lex';

/** What a command's name has settled already. ZRANGE leaves the kind and the direction to its options. */
export interface RangeForm {
  readonly kind?: RangeKind;
  readonly reverse?: boolean;
  readonly stores?: boolean;
}

export interface RangeQuery {
  readonly key: Bytes;
  readonly range: IndexRange | ZsetRange;
  readonly reverse: boolean;
  readonly withScores: boolean;
  readonly offset: number;
  /** Negative for no limit. */
  readonly limit: number;
}

export function readRange(kind: RangeKind, min: Bytes, max: Bytes): IndexRange | ZsetRange {
  if (kind === 'rank') return { start: integerArgument(min), stop: integerArgument(max) };
  return readValueRange(kind, min, max);
}

export function readValueRange(kind: 'score' | 'lex', min: Bytes, max: Bytes): ZsetRange {
  const readEnd = kind === 'score' ? readScoreEnd : readLexEnd;
  return { min: readEnd(min, false), max: readEnd(max, true) };
}

/** A maximum lies after the elements that equal it and a minimum before them, unless `(` excludes those. */
function readScoreEnd(text: Bytes, isMax: boolean): Boundary {
  const excludes = text.startsWith('(');
  const score = parseDoubleLoosely(excludes ? text.slice(1) : text) ?? fail('ERR min or max is not a float');
  return Boundary.atScore(score, isMax !== excludes);
}

function readLexEnd(text: Bytes, isMax: boolean): Boundary {
  if (text.startsWith('[')) return Boundary.atMember(text.slice(1), isMax);
  if (text.startsWith('(')) return Boundary.atMember(text.slice(1), !isMax);
  if (upToNul(text) === '-') return Boundary.atMember('', false);
  if (upToNul(text) === '+') return Boundary.atMember(AFTER_ALL_MEMBERS, true);
  return fail('ERR min or max not valid string range item');
}

export function readRangeQuery(argv: readonly Bytes[], form: RangeForm): RangeQuery {
  const keyAt = form.stores ? 2 : 1;
  let { kind, reverse } = form;
  let withScores = false;
  let offset = 0;
  let limit = -1;
  for (const reader = new OptionReader(argv, keyAt + 3); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'withscores' && !form.stores) withScores = true;
    else if (name === 'rev' && reverse === undefined) reverse = true;
    else if (name === 'byscore' && kind === undefined) kind = 'score';
    else if (name === 'bylex' && kind === undefined) kind = 'lex';
    else if (name === 'limit' && reader.remaining >= 2) {
      offset = integerArgument(reader.value());
      limit = integerArgument(reader.value());
    } else throw SYNTAX_ERROR;
  }
  kind ??= 'rank';
  reverse ??= false;
  if (limit !== -1 && kind === 'rank') {
    fail('ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX');
  }
  if (withScores && kind === 'lex')
    fail('ERR syntax error, WITHSCORES not supported in combination with BYLEX');

  const from = argv[keyAt + 1];
  const to = argv[keyAt + 2];
  const range = reverse && kind !== 'rank' ? readRange(kind, to, from) : readRange(kind, from, to);
  return { key: argv[keyAt], range, reverse, withScores, offset, limit };
}
