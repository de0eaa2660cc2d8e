import { type Bytes, upToNul } from '../../base/bytes';
import { CommandError, fail } from '../../base/errors';
import { type Int64, parseInt64, toInt64 } from '../../base/integers';
import { idAfter, idBefore, MAX_ID, MIN_ID, type StreamId, UINT64_MAX } from '../../values/stream-id';

const LONGEST_ID_TEXT = 127;
const INVALID_ID = new CommandError('ERR Invalid stream ID specified as stream command argument');

/** `ms-seq`, or `ms` alone, which stands for `ms-missingSeq`. */
export function parseId(argument: Bytes, missingSeq: Int64 = 0): StreamId | null {
  if (argument.length > LONGEST_ID_TEXT) return null;
  const text = upToNul(argument);
  const dash = text.indexOf('-');
  const ms = parseUnsigned(dash < 0 ? text : text.slice(0, dash));
  const seq = dash < 0 ? missingSeq : parseUnsigned(text.slice(dash + 1));
  return ms === null || seq === null ? null : { ms, seq };
}

export function idArgument(argument: Bytes, missingSeq: Int64 = 0): StreamId {
  const id = parseId(argument, missingSeq);
  if (id === null) throw INVALID_ID;
  return id;
}

/** For a command that takes a list of IDs, and changes nothing unless they are all valid. */
export function idArguments(argv: readonly Bytes[], from: number): StreamId[] {
  return argv.slice(from).map((argument) => idArgument(argument));
}

/** An ID, or `-` or `+` for the least or the greatest. */
export function idOrExtremeArgument(argument: Bytes, missingSeq: Int64 = 0): StreamId {
  if (isSymbol(argument, '-')) return MIN_ID;
  return isSymbol(argument, '+') ? MAX_ID : idArgument(argument, missingSeq);
}

/** The first ID of an interval. `(` leaves the ID itself out. */
export function startArgument(argument: Bytes): StreamId {
  if (!isExclusive(argument)) return idOrExtremeArgument(argument);
  return idAfter(idArgument(argument.slice(1))) ?? fail('ERR invalid start ID for the interval');
}

export function endArgument(argument: Bytes): StreamId {
  if (!isExclusive(argument)) return idOrExtremeArgument(argument, UINT64_MAX);
  return idBefore(idArgument(argument.slice(1), UINT64_MAX)) ?? fail('ERR invalid end ID for the interval');
}

/** Whether an argument is a sign such as `$` or `~`. Redis looks no further than a NUL. */
export function isSymbol(argument: Bytes, symbol: string): boolean {
  return argument[0] === symbol && upToNul(argument) === symbol;
}

function isExclusive(argument: Bytes): boolean {
  return argument.length > 1 && argument[0] === '(';
}

/** What is not a plain 64-bit integer goes to C's `strtoull`, which takes spaces, a sign and leading zeros. */
function parseUnsigned(text: Bytes): Int64 | null {
  const plain = parseInt64(text);
  if (plain !== null) return plain < 0 ? null : plain;
  const match = /^[ \t-\r]*([+-]?)(\d+)$/.exec(text);
  if (match === null) return null;
  const magnitude = BigInt(match[2]);
  if (magnitude > UINT64_MAX) return null;
  return toInt64(BigInt.asUintN(64, match[1] === '-' ? -magnitude : magnitude));
}
