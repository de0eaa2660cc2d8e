import { fail, NO_SUCH_KEY, SYNTAX_ERROR } from '../base/errors';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { ListValue } from '../values/list';
import { integerArgument, keyword, nonNegativeArgument, OptionReader } from './arguments';
import { listed } from './collections';
import { clampIndexes } from './index-range';

const ZERO_RANK =
  "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to " +
  'start from the end of the list';

/** The element that the third argument names, counting from the end if it is negative; null if there is none. */
function indexIn({ length }: ListValue, { argv }: Call): number | null {
  const given = integerArgument(argv[2]);
  const index = given < 0 ? given + length : given;
  return index >= 0 && index < length ? index : null;
}

/** The part of an inclusive range that exists. */
function span(start: number, stop: number, length: number): { first: number; count: number } {
  const range = clampIndexes({ start, stop }, length);
  return range === null
    ? { first: length, count: 0 }
    : { first: range.start, count: range.stop - range.start + 1 };
}

function lindex(call: Call): Reply {
  const list = call.read(call.argv[1], ListValue);
  const index = list === null ? null : indexIn(list, call);
  return list === null || index === null ? null : list.store.slice(index, 1)[0];
}

function lset(call: Call): Reply {
  const [, key, , element] = call.argv;
  const list = call.write(key, ListValue);
  if (list === null) throw NO_SUCH_KEY;
  list.store.replace(indexIn(list, call) ?? fail('ERR index out of range'), element);
  call.modified(key, 'list', 'lset');
  return OK;
}

function lrange(call: Call): Reply {
  const start = integerArgument(call.argv[2]);
  const stop = integerArgument(call.argv[3]);
  const list = call.read(call.argv[1], ListValue);
  if (list === null) return [];
  const { first, count } = span(start, stop, list.length);
  return listed(call, list.store.slice(first, count));
}

function ltrim(call: Call): Reply {
  const [, key] = call.argv;
  const start = integerArgument(call.argv[2]);
  const stop = integerArgument(call.argv[3]);
  const list = call.write(key, ListValue);
  if (list === null) return OK;

  const { store, length } = list;
  const { first, count } = span(start, stop, length);
  store.deleteRange(0, first);
  store.deleteRange(count, store.length - count);
  call.modified(key, 'list', 'ltrim', length - count);
  call.deleteIfEmpty(key, list);
  return OK;
}

function linsert(call: Call): Reply {
  const [, key, where, pivot, element] = call.argv;
  const side = keyword(where);
  if (side !== 'before' && side !== 'after') throw SYNTAX_ERROR;
  const list = call.write(key, ListValue);
  if (list === null) return 0;

  const [index] = positionsOf(list, pivot, { rank: 1, count: 1, maxLength: 0 });
  if (index === undefined) return -1;
  list.store.insert(index, side === 'before' ? 'left' : 'right', element);
  call.modified(key, 'list', 'linsert');
  return list.length;
}

function lrem(call: Call): Reply {
  const [, key, , element] = call.argv;
  const count = integerArgument(call.argv[2]);
  const list = call.write(key, ListValue);
  const deleted = list?.store.deleteEqual(element, count < 0, Math.abs(count) || Infinity) ?? 0;
  if (list !== null && deleted > 0) {
    call.modified(key, 'list', 'lrem', deleted);
    call.deleteIfEmpty(key, list);
  }
  return deleted;
}

/** A `count` or `maxLength` of 0 is no limit; a negative `rank` searches from the tail. */
interface Search {
  rank: number;
  count: number;
  maxLength: number;
}

function positionsOf(list: ListValue, element: string, { rank, count, maxLength }: Search): number[] {
  const positions: number[] = [];
  let matches = 0;
  list.store.search(element, rank < 0, maxLength || Infinity, (index) => {
    return ++matches < Math.abs(rank) || positions.push(index) !== count;
  });
  return positions;
}

function lpos(call: Call): Reply {
  const search: Search = { rank: 1, count: 1, maxLength: 0 };
  let hasCount = false;
  const reader = new OptionReader(call.argv, 3);
  while (reader.remaining > 0) {
    const name = reader.keyword();
    if (name === 'rank') {
      search.rank = integerArgument(reader.value()) || fail(ZERO_RANK);
    } else if (name === 'count') {
      search.count = nonNegativeArgument(reader.value(), "ERR COUNT can't be negative");
      hasCount = true;
    } else if (name === 'maxlen') {
      search.maxLength = nonNegativeArgument(reader.value(), "ERR MAXLEN can't be negative");
    } else {
      throw SYNTAX_ERROR;
    }
  }
  const list = call.read(call.argv[1], ListValue);
  const positions = list === null ? [] : positionsOf(list, call.argv[2], search);
  return hasCount ? positions : (positions[0] ?? null);
}

export const LIST_HANDLERS: Handlers = {
  llen: (call) => call.read(call.argv[1], ListValue)?.length ?? 0,
  lindex,
  lset,
  lrange,
  ltrim,
  linsert,
  lrem,
  lpos,
};
