import type { Bytes } from '../../base/bytes';
import { parseDoubleLoosely } from '../../base/floats';
import { parseInt64 } from '../../base/integers';
import { INITIAL_SIZE } from '../../structures/dict-sizing';
import { ENTRY_BYTES } from '../../structures/dict-table';
import { Intset } from '../../structures/intset';
import { Listpack } from '../../structures/listpack';
import { ElementTable } from '../../values/element-table';
import { addToTable, HashValue } from '../../values/hash';
import { SetValue } from '../../values/set';
import type { ValueContext } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { ListpackZset } from '../../values/zset-listpack';
import { SkiplistZset } from '../../values/zset-skiplist';
import type { RdbReader } from './reader';

// Reads sets, hashes and sorted sets. The encoding is chosen afresh under the present limits, so a value that
// has shrunk comes back compact. Tables are sized when Redis sizes them, which decides the order of the elements.

const DUPLICATE = 'An element appears twice';
/** In the oldest sorted sets a score is text, unless its length is one of these. */
const SPECIAL_SCORES = new Map([
  [253, NaN],
  [254, Infinity],
  [255, -Infinity],
]);

export function readListpack(reader: RdbReader): Listpack {
  return Listpack.fromBytes(reader.blob()) ?? reader.damaged('A listpack is damaged');
}

export function readSet(reader: RdbReader, context: ValueContext): SetValue {
  return setOfMembers(reader, context, reader.count(), () => reader.string());
}

/** It asks for each member once, in order. */
export function setOfMembers(
  reader: RdbReader,
  context: ValueContext,
  count: number,
  memberAt: (index: number) => Bytes,
): SetValue {
  const isLarge = count > context.settings['set-max-intset-entries'];
  const set = new SetValue(context, isLarge ? emptyTable<null>(reader, context, count) : new Intset());
  for (let index = 0; index < count; index++) {
    const member = memberAt(index);
    if (set.store instanceof Intset && parseInt64(member) === null) {
      set.store = tableOfMembers(reader, context, set);
      reader.claim(count * ENTRY_BYTES);
      set.store.dict.resizeFor(count);
    }
    if (!set.add(member)) reader.damaged(DUPLICATE);
  }
  // Wrapping the store again makes the value its owner.
  return new SetValue(context, set.store);
}

export function readIntset(reader: RdbReader, context: ValueContext): SetValue {
  const set = new SetValue(
    context,
    Intset.fromBytes(reader.blob()) ?? reader.damaged('An intset is damaged'),
  );
  if (set.length <= context.settings['set-max-intset-entries']) return set;
  return new SetValue(context, tableOfMembers(reader, context, set));
}

export function readHash(reader: RdbReader, context: ValueContext): HashValue {
  const { settings } = context;
  let left = reader.count();
  const items: Bytes[] = [];
  let isCompact = left <= settings['hash-max-listpack-entries'];
  for (; isCompact && left > 0; left--) {
    items.push(reader.string(), reader.string());
    isCompact = items.slice(-2).every((text) => text.length <= settings['hash-max-listpack-value']);
  }
  if (isCompact) return hashOfItems(reader, context, items);

  // The pair that was too long had not reached the listpack when that was converted.
  const table = tableOfItems(reader, context, items, items.length / 2 - 1);
  reader.claim(left * ENTRY_BYTES);
  if (left > INITIAL_SIZE) table.dict.resizeFor(left);
  for (; left > 0; left--) {
    if (!addToTable(table, reader.string(), reader.string())) reader.damaged(DUPLICATE);
  }
  return new HashValue(context, table);
}

/** `items` alternates fields and values. */
export function hashOfItems(reader: RdbReader, context: ValueContext, items: readonly Bytes[]): HashValue {
  if (items.some((text) => text.length > context.settings['hash-max-listpack-value'])) {
    return new HashValue(context, tableOfItems(reader, context, items));
  }
  const listpack = new Listpack();
  for (const text of items) listpack.append(text);
  return hashOfListpack(reader, context, listpack);
}

/** Only the number of fields is held against the limits here, not their lengths. */
export function hashOfListpack(reader: RdbReader, context: ValueContext, listpack: Listpack): HashValue {
  const items = distinctPairs(reader, listpack);
  const isLarge = items.length / 2 > context.settings['hash-max-listpack-entries'];
  return new HashValue(context, isLarge ? tableOfItems(reader, context, items) : listpack);
}

export function readZset(reader: RdbReader, context: ValueContext, scores: 'binary' | 'text'): ZsetValue {
  const count = reader.count();
  reader.claim(count * ENTRY_BYTES);
  const store = new SkiplistZset(context.runtime, count > INITIAL_SIZE ? count : 0);
  for (let left = count; left > 0; left--) {
    const member = reader.string();
    const score = scores === 'binary' ? reader.double() : readTextScore(reader);
    if (Number.isNaN(score)) reader.damaged('A score is not a number');
    if (store.table.dict.peek(member) !== null) reader.damaged(DUPLICATE);
    store.insert(member, score);
  }
  const zset = new ZsetValue(context, store);
  zset.compactIfSmall();
  return zset;
}

export function zsetOfListpack(reader: RdbReader, context: ValueContext, listpack: Listpack): ZsetValue {
  const items = distinctPairs(reader, listpack);
  let previous = -Infinity;
  for (let index = 0; index < items.length; index += 2) {
    const score = parseDoubleLoosely(items[index + 1]) ?? NaN;
    const follows =
      score > previous || (score === previous && (index === 0 || items[index] > items[index - 2]));
    if (!follows) reader.damaged('A sorted set is out of order');
    previous = score;
  }
  const zset = new ZsetValue(context, new ListpackZset(listpack));
  if (zset.length > context.settings['zset-max-listpack-entries']) {
    zset.convertToSkiplist('zset-max-listpack-entries');
  }
  return zset;
}

function readTextScore(reader: RdbReader): number {
  const length = reader.byte();
  return SPECIAL_SCORES.get(length) ?? parseDoubleLoosely(reader.rawText(length)) ?? NaN;
}

function distinctPairs(reader: RdbReader, listpack: Listpack): Bytes[] {
  if (listpack.length % 2 === 1) reader.damaged('A listpack of pairs has an odd length');
  reader.claim((listpack.length / 2) * ENTRY_BYTES);
  const items = listpack.toArray();
  const names = new Set(items.filter((_, index) => index % 2 === 0));
  return names.size === items.length / 2 ? items : reader.damaged(DUPLICATE);
}

function emptyTable<Payload>(reader: RdbReader, context: ValueContext, size: number): ElementTable<Payload> {
  reader.claim(size * ENTRY_BYTES);
  return new ElementTable<Payload>(context.runtime, Math.max(size, 1));
}

function tableOfMembers(reader: RdbReader, context: ValueContext, set: SetValue): ElementTable<null> {
  const table = emptyTable<null>(reader, context, set.length);
  for (const member of set.members()) table.add(member, null);
  return table;
}

function tableOfItems(
  reader: RdbReader,
  context: ValueContext,
  items: readonly Bytes[],
  size = items.length / 2,
): ElementTable<Bytes> {
  const table = emptyTable<Bytes>(reader, context, size);
  for (let index = 0; index < items.length; index += 2) {
    if (!addToTable(table, items[index], items[index + 1])) reader.damaged(DUPLICATE);
  }
  return table;
}
