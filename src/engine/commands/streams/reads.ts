import type { Bytes } from '../../base/bytes';
import { fail } from '../../base/errors';
import { errorReply, mapReply, NULL_ARRAY, type Reply } from '../../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../../server/call';
import { StreamValue } from '../../values/stream';
import type { Consumer } from '../../values/stream-group';
import {
  compareIds,
  formatId,
  idAfter,
  idToKey,
  MAX_ID,
  type StreamId,
  unsignedSum,
} from '../../values/stream-id';
import { advanceGroup } from '../../values/stream-lag';
import { OpenGroup } from './open-group';
import { type EntryReply, entryReply, rangeReply, spanOf } from './ranges';
import { readPosition, type ReadRequest, readRequest } from './read-arguments';

/** A reader that blocked without a COUNT is not handed more than this at once. */
const BLOCKED_DEFAULT_COUNT = 1000;
const KEY_IS_LOST = errorReply('UNBLOCKED the stream key no longer exists');

function read(call: Call): Reply | typeof NO_REPLY {
  const request = readRequest(call);
  const { keys, idTexts, member, timeoutMs } = request;
  const sources = keys.map((key, index) => {
    const stream = call.read(key, StreamValue);
    const open =
      member && OpenGroup.named(call, key, stream, member.group, ' in XREADGROUP with GROUP option');
    return { key, open, after: readPosition(idTexts[index], stream, open !== null) };
  });

  call.propagateAs();
  const count = request.count || Infinity;
  const served: [Bytes, Reply][] = [];
  for (const { key, open, after } of sources) {
    const stream = call.read(key, StreamValue);
    if (stream === null) continue;
    if (open === null) {
      if (hasEntryAfter(stream, after)) served.push([key, entriesAfter(call, stream, after, count)]);
    } else if (compareIds(after, MAX_ID) !== 0) {
      served.push([key, deliverAgain(open, readerOf(open, request), after, count)]);
      call.changes++;
    } else if (hasEntryAfter(stream, open.group.lastId)) {
      served.push([key, deliverNew(open, request, count)]);
      call.changes++;
    }
  }
  if (served.length > 0) return byKey(call, served);
  if (timeoutMs === null || !call.client.mayBlock) return NULL_ARRAY;

  return call.server.blocking.block(call, {
    keys,
    type: 'stream',
    timeoutMs,
    whenKeyIsLost: member === null ? undefined : KEY_IS_LOST,
    serve(wakened, key, stream) {
      const entries = serveBlocked(
        wakened,
        request,
        key,
        stream as StreamValue,
        sources[keys.indexOf(key)].after,
      );
      return entries === null ? NO_REPLY : byKey(wakened, [[key, entries]]);
    },
  });
}

/** Null if there is still nothing: another consumer of the group may have been served first. */
function serveBlocked(
  call: Call,
  request: ReadRequest,
  key: Bytes,
  stream: StreamValue,
  after: StreamId,
): Reply | null {
  const count = request.count || BLOCKED_DEFAULT_COUNT;
  call.propagateAs();
  if (request.member === null)
    return compareIds(stream.lastId, after) > 0 ? entriesAfter(call, stream, after, count) : null;

  const group =
    stream.group(request.member.group) ??
    fail('NOGROUP the consumer group this client was blocked on no longer exists');
  if (compareIds(stream.lastId, group.lastId) <= 0) return null;
  return deliverNew(new OpenGroup(call, key, stream, group), request, count);
}

function hasEntryAfter(stream: StreamValue, id: StreamId): boolean {
  const last = stream.lastEntry();
  return last !== null && compareIds(last.id, id) > 0;
}

function entriesAfter(call: Call, stream: StreamValue, after: StreamId, count: number): Reply {
  return rangeReply(call, stream, [idAfter(after)!, MAX_ID], count);
}

function readerOf(open: OpenGroup, { member, skipsPending }: ReadRequest): Consumer {
  const name = member!.consumer;
  // Otherwise the XCLAIM that is propagated for each delivery creates it.
  if (skipsPending && open.group.consumers.get(name) === null) open.propagateConsumer(name);
  return open.meetConsumer(name);
}

/** Hands out entries that no consumer of the group has had, and records them as pending. */
function deliverNew(open: OpenGroup, request: ReadRequest, count: number): Reply {
  const { call, stream, group, now } = open;
  const consumer = readerOf(open, request);
  const entries: EntryReply[] = [];
  stream.scan(idAfter(group.lastId)!, MAX_ID, false, (entry) => {
    if (compareIds(entry.id, group.lastId) > 0) advanceGroup(stream, group, entry.id);
    if (!request.skipsPending) open.propagateClaim(group.assign(entry.id, consumer, now, 1));
    return entries.push(entryReply(call, entry)) < count;
  });
  if (entries.length === 0) return entries;
  const { skipsPending } = request;
  if (skipsPending) open.propagatePosition();
  open.report?.({ step: 'deliver', skipsPending, ...spanOf(entries) }, consumer, entries[0][0]);
  return entries;
}

/** A consumer's own pending entries, as it reads them after a crash. One that was deleted comes without fields. */
function deliverAgain(open: OpenGroup, consumer: Consumer, after: StreamId, count: number): Reply {
  const entries: EntryReply[] = [];
  consumer.pending.walk(idToKey(idAfter(after)!), false, (pending) => {
    const entry = open.stream.find(pending.id);
    if (entry === null) return entries.push([formatId(pending.id), NULL_ARRAY]) < count;
    pending.deliveryTime = open.now;
    pending.deliveryCount = unsignedSum(pending.deliveryCount, 1);
    return entries.push(entryReply(open.call, entry)) < count;
  });
  if (entries.length > 0) open.report?.({ step: 'redeliver', ...spanOf(entries) }, consumer, entries[0][0]);
  return entries;
}

function byKey({ client }: Call, served: [Bytes, Reply][]): Reply {
  return client.protocol === 2 ? served : mapReply(served.flatMap((pair) => pair));
}

export const STREAM_READ_HANDLERS: Handlers = { xread: read, xreadgroup: read };
