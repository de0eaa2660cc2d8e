import type { Bytes } from '../../base/bytes';
import { SYNTAX_ERROR } from '../../base/errors';
import { COST } from '../../base/work';
import { NULL_ARRAY, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { StreamValue } from '../../values/stream';
import type { ConsumerGroup } from '../../values/stream-group';
import { compareIds, formatId, idToKey, signedDifference, type StreamId } from '../../values/stream-id';
import { integerArgument, keyword } from '../arguments';
import { listed } from '../collections';
import { endArgument, idArguments, startArgument } from './id-arguments';
import { OpenGroup } from './open-group';

interface PendingQuery {
  /** 0 lets every entry through. */
  minIdle: number;
  count: number;
  start: StreamId;
  end: StreamId;
  consumer: Bytes | undefined;
}

function xack(call: Call): Reply {
  const { argv } = call;
  const stream = call.read(argv[1], StreamValue);
  const group = stream?.group(argv[2]) ?? null;
  if (stream === null || group === null) return 0;
  const { report } = new OpenGroup(call, argv[1], stream, group);
  const acknowledged = idArguments(argv, 3).filter((id) => {
    const shown = report && group.findPending(id);
    if (shown) report({ step: 'acknowledge' }, shown.consumer, id);
    return group.forget(id) !== null;
  });
  const count = acknowledged.length;
  if (count > 0) report?.({ step: 'acknowledged', count }, null, acknowledged[count - 1]);
  call.changes += count;
  return count;
}

function xpending(call: Call): Reply {
  const { argv } = call;
  const query = argv.length === 3 ? null : readQuery(argv);
  const open = OpenGroup.named(call, argv[1], call.read(argv[1], StreamValue), argv[2]);
  return query === null ? summary(open.group) : listed(call, matching(open, query));
}

function readQuery(argv: readonly Bytes[]): PendingQuery {
  if (argv.length < 6 || argv.length > 9) throw SYNTAX_ERROR;
  const hasIdle = keyword(argv[3]) === 'idle';
  const minIdle = hasIdle ? integerArgument(argv[4]) : 0;
  if (hasIdle && argv.length < 8) throw SYNTAX_ERROR;
  const [start, end, count, consumer] = argv.slice(hasIdle ? 5 : 3);
  return {
    minIdle,
    count: integerArgument(count),
    start: startArgument(start),
    end: endArgument(end),
    consumer,
  };
}

function summary({ pending, consumers }: ConsumerGroup): Reply {
  if (pending.size === 0) return [0, null, null, NULL_ARRAY];
  const owners = consumers.items().filter((consumer) => consumer.pending.size > 0);
  return [
    pending.size,
    formatId(pending.first()!.id),
    formatId(pending.last()!.id),
    owners.map((consumer) => [consumer.name, String(consumer.pending.size)]),
  ];
}

function matching(
  { call, group, now }: OpenGroup,
  { minIdle, count, start, end, consumer }: PendingQuery,
): Reply[] {
  const owner = consumer === undefined ? group : group.consumers.get(consumer);
  const rows: Reply[] = [];
  owner?.pending.walk(idToKey(start), false, (entry) => {
    if (rows.length >= count || compareIds(entry.id, end) > 0) return false;
    call.server.runtime.work.nanos += COST.streamEntryStep;
    const idle = now - entry.deliveryTime;
    if (minIdle === 0 || idle >= minIdle)
      rows.push([
        formatId(entry.id),
        entry.consumer.name,
        Math.max(0, idle),
        signedDifference(entry.deliveryCount, 0),
      ]);
    return true;
  });
  return rows;
}

export const STREAM_PENDING_HANDLERS: Handlers = { xack, xpending };
