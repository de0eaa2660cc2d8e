import { type Bytes, upToNul } from '../../base/bytes';
import { INT64_MAX, parseInt64 } from '../../base/integers';

/** A value that an option does not take. The message is Redis's, without its context. */
export class OptionError extends Error {}

export interface OptionTraits {
  /** An older name that still works. */
  alias?: string;
  /** Can be set at start-up only. */
  immutable?: true;
  /** CONFIG GET lists it only when asked for by its exact name. */
  hidden?: true;
  /** CONFIG SET refuses it unless `enable-protected-configs` allows. */
  protected?: true;
  /** Kept out of the slow log. */
  sensitive?: true;
  /** What Rehash would have to do for any value but the default, and cannot. Such a value is refused. */
  needs?: string;
  /** Redis can change it while running. Rehash takes a new value at start-up only, and later gives this error. */
  fixedOnceStarted?: string;
  /** Directives of this name add up, where others replace each other. */
  accumulates?: true;
}

export interface Setting<Value> {
  value: Value;
  /** As CONFIG GET shows it. It is exact where `value`, a double, might not be. */
  text: Bytes;
}

type Range = readonly [min: number | bigint, max: number | bigint];

/** What kind of value an option takes, unless it has a syntax of its own. */
export type Domain =
  | { kind: 'choice'; names: readonly string[] }
  | { kind: 'integer' | 'bytes'; range: Range }
  | { kind: 'text' };

export interface Option<Value> extends OptionTraits {
  initial: Bytes;
  takes?: Domain;
  /** `current` is for options that are set a part at a time. Throws `OptionError`. */
  parse(text: Bytes, current: Bytes): Setting<Value>;
}

export const INT_MAX = 2 ** 31 - 1;
export const LONG_MAX = INT64_MAX;
export const UNSIGNED_LONG_MAX = 2n ** 64n - 1n;

const BYTES_PER_UNIT = new Map([
  ['', 1n],
  ['b', 1n],
  ['k', 1000n],
  ['kb', 1024n],
  ['m', 1000n ** 2n],
  ['mb', 1024n ** 2n],
  ['g', 1000n ** 3n],
  ['gb', 1024n ** 3n],
]);

export function flag(initial: boolean, traits: OptionTraits = {}): Option<boolean> {
  return {
    ...traits,
    initial: initial ? 'yes' : 'no',
    takes: { kind: 'choice', names: ['yes', 'no'] },
    parse(input) {
      const text = upToNul(input).toLowerCase();
      if (text !== 'yes' && text !== 'no') throw new OptionError("argument must be 'yes' or 'no'");
      return { value: text === 'yes', text };
    },
  };
}

export function integer(initial: number, range: Range, traits: OptionTraits = {}): Option<number> {
  return {
    ...traits,
    initial: String(initial),
    takes: { kind: 'integer', range },
    parse(text) {
      const value = parseInt64(text);
      if (value === null) throw new OptionError("argument couldn't be parsed into an integer");
      return within(range, value);
    },
  };
}

/** A number of bytes, with an optional unit: `1k` is 1,000 and `1kb` is 1,024. */
export function byteSize(initial: number, range: Range, traits: OptionTraits = {}): Option<number> {
  return {
    ...traits,
    initial: String(initial),
    takes: { kind: 'bytes', range },
    parse(text) {
      const value = parseByteSize(text);
      if (value === null) throw new OptionError('argument must be a memory value');
      return within(range, value);
    },
  };
}

export function parseByteSize(text: Bytes): bigint | null {
  const [, digits, unit] = /^(\d{0,127})([a-z]*)$/.exec(upToNul(text).toLowerCase()) ?? [];
  const multiplier = BYTES_PER_UNIT.get(unit);
  if (multiplier === undefined) return null;
  const count = BigInt(digits);
  return BigInt.asUintN(64, (count > UNSIGNED_LONG_MAX ? UNSIGNED_LONG_MAX : count) * multiplier);
}

export function choice<const Name extends string>(
  initial: NoInfer<Name>,
  names: readonly Name[],
  traits: OptionTraits = {},
): Option<Name> {
  return {
    ...traits,
    initial,
    takes: { kind: 'choice', names },
    parse(text) {
      const value = names.find((name) => name === upToNul(text).toLowerCase());
      if (value === undefined) {
        throw new OptionError(`argument(s) must be one of the following: ${names.join(', ')}`);
      }
      return { value, text: value };
    },
  };
}

export function text(initial: Bytes, traits: OptionTraits = {}): Option<Bytes> {
  return { ...traits, initial, takes: { kind: 'text' }, parse: (value) => ({ value, text: value }) };
}

/** An option with a further rule. `problem` gives the error for a value that breaks it. */
export function checked<Value>(
  option: Option<Value>,
  problem: (value: Value) => string | false,
): Option<Value> {
  return {
    ...option,
    parse(input, current) {
      const setting = option.parse(input, current);
      const message = problem(setting.value);
      if (message !== false) throw new OptionError(message);
      return setting;
    },
  };
}

/** A number that Redis accepts, and then moves into the range that it can use. */
export function adjusted(option: Option<number>, adjust: (value: number) => number): Option<number> {
  return {
    ...option,
    parse(input, current) {
      const setting = option.parse(input, current);
      const value = adjust(setting.value);
      return value === setting.value ? setting : { value, text: String(value) };
    },
  };
}

function within([min, max]: Range, value: number | bigint): Setting<number> {
  if (value < min || value > max)
    throw new OptionError(`argument must be between ${min} and ${max} inclusive`);
  return { value: Number(value), text: String(value) };
}
