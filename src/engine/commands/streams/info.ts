import { NO_SUCH_KEY } from '../../base/errors';
import { mapReply, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { type EntryPlace, StreamValue } from '../../values/stream';
import type { ConsumerGroup, PendingEntry } from '../../values/stream-group';
import { formatId, MAX_ID, MIN_ID, signedDifference } from '../../values/stream-id';
import { lagOf, UNKNOWN_COUNT } from '../../values/stream-lag';
import { integerArgument, keyword } from '../arguments';
import { listed } from '../collections';
import { catalogHelp, subcommandSyntaxError } from '../help';
import { existingGroup } from './open-group';
import { entryReply, rangeReply } from './ranges';

const DEFAULT_FULL_COUNT = 10;

type Fields = Record<string, Reply>;

function fieldsReply(fields: Fields): Reply {
  return mapReply(Object.entries(fields).flatMap((field) => field));
}

function existingStream(call: Call): StreamValue {
  const stream = call.read(call.argv[2], StreamValue);
  if (stream === null) throw NO_SUCH_KEY;
  return stream;
}

function streamInfo(call: Call): Reply {
  const stream = existingStream(call);
  const common: Fields = {
    length: stream.length,
    'radix-tree-keys': stream.nodes.size,
    'radix-tree-nodes': stream.nodes.nodeCount,
    'last-generated-id': formatId(stream.lastId),
    'max-deleted-entry-id': formatId(stream.maxDeletedId),
    'entries-added': signedDifference(stream.entriesAdded, 0),
    'recorded-first-entry-id': formatId(stream.firstId),
  };
  if (call.argv.length === 3) {
    const orNil = (entry: EntryPlace | null): Reply => entry && entryReply(call, entry);
    return fieldsReply({
      ...common,
      groups: stream.groups?.size ?? 0,
      'first-entry': orNil(stream.firstEntry()),
      'last-entry': orNil(stream.lastEntry()),
    });
  }
  const count = readFullCount(call);
  return fieldsReply({
    ...common,
    entries: rangeReply(call, stream, [MIN_ID, MAX_ID], count),
    groups: stream.allGroups().map((group) => fullGroupInfo(call, stream, group, count)),
  });
}

/** Reads `FULL [COUNT count]`: the most entries to show in each list. */
function readFullCount(call: Call): number {
  const options = call.argv.slice(3);
  const hasCount = options.length === 3 && keyword(options[1]) === 'count';
  if (keyword(options[0]) !== 'full' || (options.length > 1 && !hasCount)) throw subcommandSyntaxError(call);
  const count = hasCount ? integerArgument(options[2]) : DEFAULT_FULL_COUNT;
  return count < 0 ? DEFAULT_FULL_COUNT : count || Infinity;
}

function progressOf(stream: StreamValue, group: ConsumerGroup): Fields {
  return {
    'last-delivered-id': formatId(group.lastId),
    'entries-read': group.entriesRead === UNKNOWN_COUNT ? null : group.entriesRead,
    lag: lagOf(stream, group),
  };
}

function fullGroupInfo(call: Call, stream: StreamValue, group: ConsumerGroup, count: number): Reply {
  const pendingOf = ({ pending }: Pick<ConsumerGroup, 'pending'>, namesOwner: boolean): Fields => {
    const row = ({ id, consumer, deliveryTime, deliveryCount }: PendingEntry): Reply => [
      formatId(id),
      ...(namesOwner ? [consumer.name] : []),
      deliveryTime,
      signedDifference(deliveryCount, 0),
    ];
    return { 'pel-count': pending.size, pending: listed(call, pending.items(count).map(row)) };
  };
  return fieldsReply({
    name: group.name,
    ...progressOf(stream, group),
    ...pendingOf(group, true),
    consumers: group.consumers
      .items()
      .map((consumer) =>
        fieldsReply({ name: consumer.name, 'seen-time': consumer.seenTime, ...pendingOf(consumer, false) }),
      ),
  });
}

function groupsInfo(call: Call): Reply {
  const stream = existingStream(call);
  const describe = (group: ConsumerGroup): Reply =>
    fieldsReply({
      name: group.name,
      consumers: group.consumers.size,
      pending: group.pending.size,
      ...progressOf(stream, group),
    });
  return listed(call, stream.allGroups().map(describe));
}

function consumersInfo(call: Call): Reply {
  const consumers = existingGroup(call, existingStream(call)).consumers.items();
  return listed(
    call,
    consumers.map(({ name, pending, seenTime }) =>
      fieldsReply({ name, pending: pending.size, idle: Math.max(0, call.keyspace.now - seenTime) }),
    ),
  );
}

export const STREAM_INFO_HANDLERS: Handlers = {
  'xinfo|stream': streamInfo,
  'xinfo|groups': groupsInfo,
  'xinfo|consumers': consumersInfo,
  'xinfo|help': catalogHelp,
};
