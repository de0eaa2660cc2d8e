import type { Bytes } from '../../base/bytes';
import { SYNTAX_ERROR } from '../../base/errors';
import { COST } from '../../base/work';
import { NULL_ARRAY, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { type EntryPlace, StreamValue } from '../../values/stream';
import { formatId, type StreamId } from '../../values/stream-id';
import { integerArgument, OptionReader } from '../arguments';
import { endArgument, startArgument } from './id-arguments';

export type EntryReply = readonly [id: Bytes, pairs: Reply];

/** The IDs of the first and the last of these entries, which must not be none. */
export function spanOf(entries: readonly EntryReply[]): { id: Bytes; toId: Bytes; count: number } {
  return { id: entries[0][0], toId: entries[entries.length - 1][0], count: entries.length };
}

export function entryReply(call: Call, { id, node, at }: EntryPlace): EntryReply {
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
  const entries: EntryReply[] = [];
  stream.scan(start, end, reverse, (entry) => entries.push(entryReply(call, entry)) < count);
  if (entries.length > 0)
    stream.report?.({ step: 'read', ...spanOf(reverse ? [...entries].reverse() : entries) });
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
