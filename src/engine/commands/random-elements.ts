import { fail, SYNTAX_ERROR } from '../base/errors';
import { INT64_MAX } from '../base/integers';
import { double, pairsReply, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers, ValueClass } from '../server/call';
import { HashValue } from '../values/hash';
import {
  type Collection,
  distinctElements,
  type Element,
  randomElement,
  repeatedElements,
} from '../values/random-elements';
import { SetValue } from '../values/set';
import { ZsetValue } from '../values/zset';
import { int64Argument, integerInRange, keyword } from './arguments';
import { listed } from './collections';

/** A negative count alone decides how long the reply is. Real Redis would build it until memory ran out. */
const MAX_REPEATS = 10_000_000;
const MAX_REPEATED_BYTES = 256 * 2 ** 20;

/** `pairOption` asks for each value or score too. SRANDMEMBER has none. */
function readCount({ argv }: Call, pairOption: string | null): number {
  if (pairOption === null && argv.length > 3) throw SYNTAX_ERROR;
  const count = integerInRange(argv[2], -INT64_MAX, INT64_MAX);
  if (argv.length === 3) return count;
  if (argv.length > 4 || keyword(argv[3]) !== pairOption) throw SYNTAX_ERROR;
  const exact = int64Argument(argv[2]);
  if (exact < -INT64_MAX / 2n || exact > INT64_MAX / 2n) fail('ERR value is out of range');
  return count;
}

function drawWithRepeats(call: Call, collection: Collection, count: number, inPairs: boolean): Element[] {
  if (count > MAX_REPEATS) fail(`ERR Rehash draws at most ${MAX_REPEATS} random elements at a time`);
  const elements = repeatedElements(call.server.runtime, collection, count);
  let bytes = 0;
  for (const [name, companion] of elements) {
    bytes += name.length + (inPairs && typeof companion === 'string' ? companion.length : 0);
  }
  if (bytes > MAX_REPEATED_BYTES) {
    fail(`ERR Rehash draws at most ${MAX_REPEATED_BYTES} bytes of random elements at a time`);
  }
  return elements;
}

function drawing(kind: ValueClass<Collection>, pairOption: string | null): Handler {
  return (call) => {
    const { argv, server } = call;
    const count = argv.length === 2 ? null : readCount(call, pairOption);
    const collection = call.read(argv[1], kind);
    if (count === null) return collection === null ? null : randomElement(server.runtime, collection)[0];
    if (collection === null || count === 0) return [];

    const inPairs = argv.length === 4;
    const elements =
      count > 0
        ? distinctElements(server.runtime, collection, count)
        : drawWithRepeats(call, collection, -count, inPairs);
    const items: Reply[] = [];
    for (const [name, companion] of elements) {
      items.push(name);
      if (inPairs) items.push(typeof companion === 'number' ? double(companion) : companion);
    }
    listed(call, items);
    return inPairs ? pairsReply(items) : items;
  };
}

export const RANDOM_ELEMENT_HANDLERS: Handlers = {
  srandmember: drawing(SetValue, null),
  hrandfield: drawing(HashValue, 'withvalues'),
  zrandmember: drawing(ZsetValue, 'withscores'),
};
