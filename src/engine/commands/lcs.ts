import { type Bytes, bytesToArray } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { COST } from '../base/work';
import { mapReply, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { StringValue } from '../values/string';
import { integerArgument, OptionReader } from './arguments';

/** Redis keeps a 32-bit length for every pair of prefixes, and refuses a table above `proto-max-bulk-len`. */
const CELL_BYTES = 4;

interface Match {
  startA: number;
  startB: number;
  length: number;
}

/**
 * Along a row of the usual table, each length equals the one before or exceeds it by 1, so a cell needs one bit.
 * A whole row then follows from the row above by one long addition (Hyyrö's form of the bit-parallel method).
 * The result tells whether `b[j]` adds nothing to what `a[0…i]` shares with the bytes before it.
 */
function tabulate(a: Uint8Array, b: Uint8Array): (i: number, j: number) => boolean {
  const words = Math.ceil(b.length / 32);
  const placesOfByte = new Int32Array(256 * words);
  b.forEach((byte, j) => (placesOfByte[byte * words + (j >> 5)] |= 1 << j));
  const rows = new Int32Array((a.length + 1) * words).fill(-1, 0, words);
  for (let i = 0; i < a.length; i++) {
    for (let word = 0, carry = 0; word < words; word++) {
      const above = rows[i * words + word];
      const matching = above & placesOfByte[a[i] * words + word];
      const sum = (above + matching + carry) | 0;
      carry = (matching | (above & ~sum)) >>> 31;
      rows[(i + 1) * words + word] = sum | (above & ~matching);
    }
  }
  return (i, j) => (rows[(i + 1) * words + (j >> 5)] & (1 << j)) !== 0;
}

/** The stretches that make up the longest common subsequence, from the last to the first. */
function findMatches(a: Uint8Array, b: Uint8Array): Match[] {
  if (a.length === 0) return [];
  const addsNothing = tabulate(a, b);
  const matches: Match[] = [];
  for (let i = a.length - 1, j = b.length - 1; i >= 0 && j >= 0;) {
    let length = 0;
    while (length <= Math.min(i, j) && a[i - length] === b[j - length]) length++;
    if (length > 0) {
      i -= length;
      j -= length;
      matches.push({ startA: i + 1, startB: j + 1, length });
    } else if (addsNothing(i, j)) j--;
    else i--;
  }
  return matches;
}

function readStrings(call: Call): Bytes[] {
  const values = call.argv.slice(1, 3).map((key) => call.db.lookup(key, 'read'));
  return values.map((value) => {
    if (value === null) return '';
    return value instanceof StringValue
      ? value.text
      : fail('ERR The specified keys must contain string values');
  });
}

function lcs(call: Call): Reply {
  const [a, b] = readStrings(call);
  const flags = new Set<string>();
  let shortest = 0;
  for (const reader = new OptionReader(call.argv, 3); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'minmatchlen') shortest = integerArgument(reader.value());
    else if (['idx', 'len', 'withmatchlen'].includes(name)) flags.add(name);
    else throw SYNTAX_ERROR;
  }
  if (flags.has('idx') && flags.has('len')) {
    fail('ERR If you want both the length and indexes, please just use IDX.');
  }

  const { server } = call;
  const cells = (a.length + 1) * (b.length + 1);
  if (cells * CELL_BYTES > server.settings['proto-max-bulk-len']) {
    fail('ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  }
  if (server.checkCapacity(cells * CELL_BYTES) !== null) {
    fail('ERR Insufficient memory, failed allocating transient memory for LCS');
  }
  server.runtime.work.nanos += cells * COST.tableCell;

  const matches = findMatches(bytesToArray(a), bytesToArray(b));
  const total = matches.reduce((sum, { length }) => sum + length, 0);
  if (flags.has('len')) return total;
  if (!flags.has('idx')) {
    return matches.reduce((text, { startA, length }) => a.slice(startA, startA + length) + text, '');
  }
  const ranges = matches
    .filter(({ length }) => length >= shortest)
    .map(({ startA, startB, length }) => [
      [startA, startA + length - 1],
      [startB, startB + length - 1],
      ...(flags.has('withmatchlen') ? [length] : []),
    ]);
  return mapReply(['matches', ranges, 'len', total]);
}

export const LCS_HANDLERS: Handlers = { lcs };
