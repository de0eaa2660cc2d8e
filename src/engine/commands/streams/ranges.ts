import { SYNTAX_ERROR } from '../../base/errors';
import { COST } from '../../base/work';
import { NULL_ARRAY, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { type EntryPlace, StreamValue } from '../../values/stream';
import { formatId, type StreamId } from '../../values/stream-id';
import { integerArgument, OptionReader } from '../arguments';
import { endArgument, startArgument } from './id-arguments';

export function entryReply(call: Call, { id, node, at }: EntryPlace): Reply {
  const pairs = node.pairsAt(at);
  call.server.runtime.work.nanos += COST.replyElement + pairs.length * COST.streamEntryStep;
  return [formatId(id), pairs];
}

/** `count` must be at least 1. */
export function rangeReply(
  call: Call,
  stream: StreamValue,
  [start, end]: readonly [StreamId, StreamId],
  count: number,
  reverse = false,
): Reply[] {
  const entries: Reply[] = [];
  stream.scan(start, end, reverse, (entry) => entries.push(entryReply(call, entry)) < count);
  return entries;
}

function range(call: Call, reverse: boolean): Reply {
  const { argv } = call;
  const interval = [startArgument(argv[reverse ? 3 : 2]), endArgument(argv[reverse ? 2 : 3])] as const;
  let count = Infinity;
  for (const reader = new OptionReader(argv, 4); reader.remaining > 0;) {
    if (reader.keyword() !== 'count') throw SYNTAX_ERROR;
    count = integerArgument(reader.value());
  }
  const stream = call.read(argv[1], StreamValue);
  if (stream === null) return [];
  return count > 0 ? rangeReply(call, stream, interval, count, reverse) : NULL_ARRAY;
}

export const STREAM_RANGE_HANDLERS: Handlers = {
  xrange: (call) => range(call, false),
  xrevrange: (call) => range(call, true),
  xlen: (call) => call.read(call.argv[1], StreamValue)?.length ?? 0,
};
