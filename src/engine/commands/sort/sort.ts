import { type Bytes, upToNul } from '../../base/bytes';
import { fail, WRONG_TYPE } from '../../base/errors';
import { parseDouble } from '../../base/floats';
import { type Comparison, sortPartly } from '../../base/partial-sort';
import { COST } from '../../base/work';
import type { Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { Quicklist } from '../../structures/quicklist';
import { dictOf } from '../../values/dict-of';
import { ListValue } from '../../values/list';
import { SetValue } from '../../values/set';
import { ZsetValue } from '../../values/zset';
import { listed } from '../collections';
import { readSortOptions, type SortOptions } from './options';
import { compilePattern } from './pattern';

type Sortable = ListValue | SetValue | ZsetValue;

interface Weighted {
  element: Bytes;
  score: number;
  /** What ALPHA compares. Null, for a missing key, comes first. */
  text: Bytes | null;
}

const SMALLEST_NORMAL_DOUBLE = 2 ** -1022;
/** A stored result gets nodes of 8 kB and no compression, whatever the settings say. */
const STORED_NODE_SIZE = -2;

function compareText(a: Bytes | null, b: Bytes | null): number {
  if (a === b) return 0;
  return a === null || (b !== null && a < b) ? -1 : 1;
}

const byText: Comparison<Weighted> = (a, b) => compareText(a.text, b.text);
const byScore: Comparison<Weighted> = (a, b) =>
  a.score === b.score ? compareText(a.element, b.element) : a.score < b.score ? -1 : 1;

/** As `strtod` reads it, or NaN where that reports an error. */
function scoreOf(weight: Bytes): number {
  const plain = parseDouble(weight);
  const score =
    plain ?? (upToNul(weight) === '' ? 0 : parseDouble(upToNul(weight).replace(/^[ \t-\r]+/, '')));
  return score === null || (score !== 0 && Math.abs(score) < SMALLEST_NORMAL_DOUBLE) ? NaN : score;
}

/** A sorted set is read through its dict, which decides how ties come out. */
function elementsOf(source: Sortable): Bytes[] {
  if (source instanceof ListValue) return source.store.slice(0, source.length);
  if (source instanceof SetValue) return source.members();
  const members: Bytes[] = [];
  dictOf(source)!.forEach(({ key }) => members.push(key));
  return members;
}

function inOwnOrder(source: Sortable, start: number, end: number, reverse: boolean): Bytes[] {
  if (start === end) return [];
  if (source instanceof SetValue) return source.members().slice(start, end);
  const from = reverse ? source.length - 1 - start : start;
  if (source instanceof ListValue) return source.store.slice(from, end - start, reverse);
  const members: Bytes[] = [];
  source.store.walkFromIndex(from, reverse, (member) => members.push(member) < end - start);
  return members;
}

function sorted(call: Call, elements: Bytes[], options: SortOptions, start: number, end: number): Bytes[] {
  const { by, isAlphabetic, isDescending, destination } = options;
  const lookup = by === null ? null : compilePattern(call.db, by);
  const items = elements.map((element): Weighted => {
    const weight = lookup === null ? element : lookup(element);
    if (weight === null) return { element, score: 0, text: null };
    if (!isAlphabetic) return { element, score: scoreOf(weight), text: null };
    // A reply is collated as C strings, in the C locale here; a stored result is compared byte by byte.
    return { element, score: 0, text: destination === null ? upToNul(weight) : weight };
  });
  if (items.some(({ score }) => Number.isNaN(score))) {
    fail("ERR One or more scores can't be converted into double");
  }

  const ascending = isAlphabetic ? byText : byScore;
  const compare: Comparison<Weighted> = isDescending ? (a, b) => ascending(b, a) : ascending;
  if (by !== null && end - start < items.length) sortPartly(items, compare, start, end - 1);
  else items.sort(compare);
  call.server.runtime.work.nanos +=
    items.length * (COST.visitEntry + Math.ceil(Math.log2(items.length + 1)) * COST.compareElement);
  return items.slice(start, end).map(({ element }) => element);
}

function select(call: Call, options: SortOptions): Bytes[] {
  const source = call.db.lookup(call.argv[1], 'read');
  if (source === null) return [];
  if (!(source instanceof ListValue || source instanceof SetValue || source instanceof ZsetValue)) {
    throw WRONG_TYPE;
  }
  // Even SORT_RO leaves a sorted set as a skiplist.
  if (source instanceof ZsetValue && source.encoding === 'listpack') source.convertToSkiplist(null);

  const start = Math.min(options.offset, source.length);
  const end = options.count < 0 ? source.length : Math.min(start + options.count, source.length);
  if (!options.keepsOrder) return sorted(call, elementsOf(source), options, start, end);
  // A set's own order differs from server to server, so it must not reach a write.
  if (source instanceof SetValue && (options.destination !== null || call.client.scriptCall !== null)) {
    return sorted(call, source.members(), { ...options, by: null, isAlphabetic: true }, start, end);
  }
  return inOwnOrder(source, start, end, options.isDescending);
}

function sort(call: Call, mayStore: boolean): Reply {
  const options = readSortOptions(call, mayStore);
  const elements = select(call, options);
  const lookups = options.gets.map((pattern) => compilePattern(call.db, pattern));
  const output =
    lookups.length === 0 ? elements : elements.flatMap((element) => lookups.map((lookup) => lookup(element)));
  if (options.destination === null) return listed(call, output);

  const list = new ListValue(new Quicklist(call.server.runtime, STORED_NODE_SIZE, 0));
  for (const element of output) list.store.push('right', element ?? '');
  call.storeResult(options.destination, list, 'list', 'sortstore', list.length);
  return list.length;
}

export const SORT_HANDLERS: Handlers = {
  sort: (call) => sort(call, true),
  sort_ro: (call) => sort(call, false),
};
