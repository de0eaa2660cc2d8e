import { type Bytes, upToNul } from '../base/bytes';
import { CommandError, fail, NOT_A_FLOAT, NOT_AN_INTEGER, SYNTAX_ERROR } from '../base/errors';
import { parseDouble } from '../base/floats';
import { type Int64, INT64_MAX, parseInt64 } from '../base/integers';

/** In all of these, `message` replaces Redis's usual error. It starts with the error's code. */

export function int64Argument(argument: Bytes, message?: Bytes): Int64 {
  const value = parseInt64(argument);
  if (value === null) throw message === undefined ? NOT_AN_INTEGER : new CommandError(message);
  return value;
}

/** For counts and indexes, where the digits lost beyond 2^53 cannot matter. */
export function integerArgument(argument: Bytes, message?: Bytes): number {
  return Number(int64Argument(argument, message));
}

export function integerInRange(argument: Bytes, min: Int64, max: Int64, message?: Bytes): number {
  const value = int64Argument(argument, message);
  // The missing word is Redis's own.
  if (value < min || value > max)
    fail(message ?? `ERR value is out of range, value must between ${min} and ${max}`);
  return Number(value);
}

export function int32Argument(argument: Bytes, message?: Bytes): number {
  return integerInRange(argument, -(2 ** 31), 2 ** 31 - 1, message);
}

export function nonNegativeArgument(
  argument: Bytes,
  message = 'ERR value is out of range, must be positive',
): number {
  return integerInRange(argument, 0, INT64_MAX, message);
}

export function floatArgument(argument: Bytes, message?: Bytes): number {
  const value = parseDouble(argument);
  if (value === null) throw message === undefined ? NOT_A_FLOAT : new CommandError(message);
  return value;
}

/** An option's name as Redis compares it: in any case, and only up to a NUL. */
export function keyword(argument: Bytes): string {
  return upToNul(argument).toLowerCase();
}

/** Reads the options at the end of a command from left to right. */
export class OptionReader {
  constructor(
    private readonly argv: readonly Bytes[],
    private position: number,
  ) {}

  get remaining(): number {
    return this.argv.length - this.position;
  }

  /** The next argument. Running out is a syntax error. */
  value(): Bytes {
    if (this.remaining <= 0) throw SYNTAX_ERROR;
    return this.argv[this.position++];
  }

  keyword(): string {
    return keyword(this.value());
  }
}

export function keyCountArgument(argument: Bytes): number {
  return integerInRange(argument, 1, INT64_MAX, 'ERR numkeys should be greater than 0');
}

/** Reads `numkeys key… end [COUNT count]`, with which ZMPOP, LMPOP and their blocking forms end. */
export function readMultiPop<End extends string>(
  argv: readonly Bytes[],
  keyCountAt: number,
  ends: readonly End[],
): { keys: Bytes[]; end: End; count: number } {
  const keysEnd = keyCountAt + 1 + keyCountArgument(argv[keyCountAt]);
  const reader = new OptionReader(argv, keysEnd);
  const name = reader.keyword();
  const end = ends.find((candidate) => candidate === name);
  if (end === undefined) throw SYNTAX_ERROR;

  let count: number | undefined;
  while (reader.remaining > 0) {
    if (count !== undefined || reader.keyword() !== 'count') throw SYNTAX_ERROR;
    count = integerInRange(reader.value(), 1, INT64_MAX, 'ERR count should be greater than 0');
  }
  return { keys: argv.slice(keyCountAt + 1, keysEnd), end, count: count ?? 1 };
}
