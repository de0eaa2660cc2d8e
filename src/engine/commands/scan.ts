import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { formatDouble } from '../base/floats';
import { globMatches } from '../base/glob';
import { COST } from '../base/work';
import type { ScanOptions } from '../frames/scan';
import type { Reply } from '../protocol/reply';
import type { Call, Handler, Handlers, ValueClass } from '../server/call';
import type { Dict } from '../structures/dict';
import { scanStep } from '../structures/dict-scan';
import type { DictEntry } from '../structures/dict-table';
import { dictOf } from '../values/dict-of';
import { HashValue } from '../values/hash';
import { SetValue } from '../values/set';
import type { Value } from '../values/value';
import { ZsetValue } from '../values/zset';
import type { ListpackZset } from '../values/zset-listpack';
import type { SkiplistZset } from '../values/zset-skiplist';
import { integerArgument, OptionReader } from './arguments';

/** A call gives up after this many steps for each element wanted, so that a sparse table cannot stall it. */
const STEPS_PER_WANTED_ELEMENT = 10;

/** Redis reads a cursor with `strtoul`, so a sign and an empty string pass. Only its low bits pick a bucket. */
function readCursor(argument: Bytes): number {
  const text = upToNul(argument);
  if (/^\d{0,9}$/.test(text)) return Number(text);
  const [, sign, digits] = /^([+-]?)0*(\d{1,20})$/.exec(text) ?? fail('ERR invalid cursor');
  if (BigInt(digits) >= 2n ** 64n) fail('ERR invalid cursor');
  return Number(BigInt.asUintN(30, BigInt(sign + digits)));
}

function readOptions(reader: OptionReader, allowsType: boolean): ScanOptions {
  const options: ScanOptions = { count: 10, pattern: null, type: null };
  while (reader.remaining > 0) {
    const name = reader.keyword();
    if (name === 'count') {
      options.count = integerArgument(reader.value());
      if (options.count < 1) throw SYNTAX_ERROR;
    } else if (name === 'match') {
      const pattern = reader.value();
      options.pattern = pattern === '*' ? null : pattern;
    } else if (name === 'type' && allowsType) {
      options.type = reader.keyword();
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

function matches({ pattern }: ScanOptions, name: Bytes): boolean {
  return pattern === null || globMatches(pattern, name);
}

/**
 * Collects whole buckets until there are COUNT entries, and only then filters them. So a reply can be longer
 * than COUNT, or empty. `itemsPerEntry` is 2 where a value comes with each name, which doubles the step limit.
 */
function scanDict<Payload>(
  dict: Dict<Payload>,
  start: number,
  { count, pattern, type }: ScanOptions,
  itemsPerEntry: number,
  emit: (entry: DictEntry<Payload>, items: Bytes[]) => void,
): Reply {
  const entries: DictEntry<Payload>[] = [];
  const maxSteps = count * itemsPerEntry * STEPS_PER_WANTED_ELEMENT + 1;
  let cursor = start;
  let steps = 0;
  do {
    cursor = scanStep(dict, cursor, entries);
    steps++;
  } while (cursor !== 0 && steps < maxSteps && entries.length < count);

  const items: Bytes[] = [];
  for (const entry of entries) emit(entry, items);
  dict.runtime.work.nanos += items.length * COST.replyElement;
  const returned = items.length / itemsPerEntry;
  dict.runtime.probe?.report('scan', dict, {
    kind: 'reply',
    cursor,
    steps,
    count,
    pattern,
    type,
    collected: entries.length,
    returned,
  });
  return [String(cursor), items];
}

function scan({ argv, db }: Call): Reply {
  const cursor = readCursor(argv[1]);
  const options = readOptions(new OptionReader(argv, 2), true);
  return scanDict(db.keys, cursor, options, 1, ({ key }, items) => {
    if (!matches(options, key)) return;
    if (options.type !== null && (db.lookup(key, 'inspect')?.type ?? 'none') !== options.type) return;
    if (!db.expireIfDue(key)) items.push(key);
  });
}

interface Scannable<Kind> {
  /** The elements of a compact encoding, which come back whole whatever the cursor and COUNT. */
  packedItems(value: Kind): Bytes[];
  /** For a kind that has a value with each name: that value, from what its dict holds. */
  companion?(value: Kind, payload: unknown): Bytes;
}

function scanElements<Kind extends Value>(
  kind: ValueClass<Kind>,
  { packedItems, companion }: Scannable<Kind>,
): Handler {
  const itemsPerEntry = companion === undefined ? 1 : 2;
  return (call) => {
    const cursor = readCursor(call.argv[2]);
    const value = call.read(call.argv[1], kind);
    if (value === null) return ['0', []];
    const options = readOptions(new OptionReader(call.argv, 3), false);

    const dict = dictOf(value);
    if (dict === null) {
      const items = packedItems(value);
      return ['0', items.filter((_, index) => matches(options, items[index - (index % itemsPerEntry)]))];
    }
    return scanDict(dict, cursor, options, itemsPerEntry, (entry, items) => {
      if (!matches(options, entry.key)) return;
      items.push(entry.key);
      if (companion !== undefined) items.push(companion(value, entry.value));
    });
  };
}

export const SCAN_HANDLERS: Handlers = {
  scan,
  sscan: scanElements(SetValue, { packedItems: (set) => set.members() }),
  hscan: scanElements(HashValue, {
    packedItems: (hash) => hash.items(),
    companion: (_, value) => value as Bytes,
  }),
  zscan: scanElements(ZsetValue, {
    packedItems: ({ store }) => (store as ListpackZset).listpack.toArray(),
    companion: ({ store }, node) => formatDouble((store as SkiplistZset).list.nodes.score(node as number)),
  }),
};
