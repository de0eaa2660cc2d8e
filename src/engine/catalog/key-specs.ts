import type { CommandDeclaration } from './declaration';

/** One of the first four says what happens to the key; the next four, what happens to the user's data in it. */
export type KeyFlag =
  | 'RO'
  | 'RW'
  | 'OW'
  | 'RM'
  | 'access'
  | 'update'
  | 'insert'
  | 'delete'
  | 'not_key'
  | 'incomplete'
  | 'variable_flags';

/**
 * The notation for where a command's keys are. Specs are separated by `;`, and each is a place and its flags:
 *
 *     1                 argument 1
 *     1..2  1..-1       a range; a negative end counts from the last argument
 *     1..-1/2           every second argument of a range
 *     numkeys@2         argument 2 counts the keys that follow it
 *     STORE@6           the argument after that token, which is sought from argument 6 on
 *     KEYS@-2..-1       all after that token, which is sought backwards from the last argument but one
 *     STREAMS@1..half   the first half of what follows that token
 *     ?                 only the command's own rule in keys.ts can tell
 */
export type KeySpec = { flags: readonly KeyFlag[] } & (
  { kind: 'unknown' } | { kind: 'counted'; index: number } | KeyRange
);

export interface KeyRange {
  kind: 'range';
  /** The first key, or with a `keyword`, where the search for it starts. */
  index: number;
  keyword: string | undefined;
  /** Counted from the first key, or if negative, from the end of the arguments. */
  last: number;
  step: number;
  firstHalf: boolean;
}

const PLACE = /^(?:(\w+)@)?(-?\d+)(?:\.\.(-?\d+|half))?(?:\/(\d+))?$/;

const parsed = new Map<string, readonly KeySpec[]>();

export function keySpecsOf({ keys }: CommandDeclaration): readonly KeySpec[] {
  if (keys === undefined) return [];
  let specs = parsed.get(keys);
  if (specs === undefined) parsed.set(keys, (specs = keys.split('; ').map(parseKeySpec)));
  return specs;
}

function parseKeySpec(notation: string): KeySpec {
  const [place, ...words] = notation.split(' ');
  const flags = words as KeyFlag[];
  if (place === '?') return { kind: 'unknown', flags };
  const [, keyword, start, end = start, step = '1'] = PLACE.exec(place)!;
  const index = Number(start);
  if (keyword === 'numkeys') return { kind: 'counted', index, flags };
  const firstHalf = end === 'half';
  const lastIndex = firstHalf ? -1 : Number(end);
  const last = lastIndex < 0 ? lastIndex : lastIndex - index;
  return { kind: 'range', index, keyword, last, step: Number(step), firstHalf, flags };
}

/** How clients from before Redis 7 find keys. `movable` tells them that this range misses some. */
export interface LegacyKeyRange {
  first: number;
  last: number;
  step: number;
  movable: boolean;
}

export function legacyKeyRangeOf(command: CommandDeclaration): LegacyKeyRange {
  const range = { first: 0, last: 0, step: 0, movable: false };
  for (const spec of keySpecsOf(command)) {
    const isFixed = spec.kind === 'range' && spec.keyword === undefined;
    if (isFixed && (range.first === 0 || spec.index === range.last + 1)) {
      range.first ||= spec.index;
      range.last = spec.last < 0 ? spec.last : spec.index + spec.last;
      range.step = spec.step;
    } else {
      range.movable = true;
    }
  }
  return range;
}
