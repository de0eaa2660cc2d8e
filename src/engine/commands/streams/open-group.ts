import { type Bytes, upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';
import type { GroupStep } from '../../frames/stream';
import type { Call } from '../../server/call';
import type { StreamValue } from '../../values/stream';
import type { Consumer, ConsumerGroup, PendingEntry } from '../../values/stream-group';
import { formatId, type StreamId } from '../../values/stream-id';
import { announceBookkeeping } from './writes';

/**
 * A consumer group, as one command works on it. What is delivered or claimed depends on the clock, so such a
 * command is never propagated itself. Each of its effects is, as a command that sets the outcome.
 */
export class OpenGroup {
  constructor(
    readonly call: Call,
    readonly key: Bytes,
    readonly stream: StreamValue,
    readonly group: ConsumerGroup,
  ) {}

  /** Fails with NOGROUP if the stream or the group is missing. */
  static named(call: Call, key: Bytes, stream: StreamValue | null, name: Bytes, context = ''): OpenGroup {
    const group = stream?.group(name) ?? null;
    if (stream === null || group === null)
      fail(`NOGROUP No such key '${upToNul(key)}' or consumer group '${upToNul(name)}'${context}`);
    return new OpenGroup(call, key, stream, group);
  }

  get now(): number {
    return this.call.keyspace.now;
  }

  /** As the stream's `report`, for a step of this group. A `toId` in the step widens it to a range of entries. */
  get report():
    ((step: GroupStep & { toId?: Bytes }, consumer: Consumer | null, id: StreamId | Bytes) => void) | null {
    const { report } = this.stream;
    return (
      report &&
      ((step, consumer, id) =>
        report({
          ...step,
          id: typeof id === 'string' ? id : formatId(id),
          group: this.group.name,
          consumer: consumer?.name ?? null,
        }))
    );
  }

  /** Null if it exists already. */
  createConsumer(name: Bytes): Consumer | null {
    const consumer = this.group.addConsumer(name, this.now);
    if (consumer !== null) announceBookkeeping(this.call, this.key, 'xgroup-createconsumer');
    return consumer;
  }

  /** A consumer comes into being when it is first handed something. */
  meetConsumer(name: Bytes): Consumer {
    const consumer = this.group.consumers.get(name) ?? this.createConsumer(name)!;
    consumer.seenTime = this.now;
    return consumer;
  }

  propagateClaim(entry: PendingEntry, idText = formatId(entry.id)): void {
    const { key, group } = this;
    const delivery = ['TIME', String(entry.deliveryTime), 'RETRYCOUNT', String(entry.deliveryCount)];
    const ending = ['FORCE', 'JUSTID', 'LASTID', formatId(group.lastId)];
    this.propagate(['XCLAIM', key, group.name, entry.consumer.name, '0', idText, ...delivery, ...ending]);
  }

  propagatePosition(): void {
    const { name, lastId, entriesRead } = this.group;
    this.propagate(['XGROUP', 'SETID', this.key, name, formatId(lastId), 'ENTRIESREAD', String(entriesRead)]);
  }

  propagateConsumer(name: Bytes): void {
    this.propagate(['XGROUP', 'CREATECONSUMER', this.key, this.group.name, name]);
  }

  private propagate(argv: readonly Bytes[]): void {
    this.call.server.propagation.add(this.call.db.id, argv);
  }
}

/** For XGROUP and XINFO, which have made sure of the key and word the error differently. */
export function existingGroup({ argv }: Call, stream: StreamValue): ConsumerGroup {
  return (
    stream.group(argv[3]) ??
    fail(`NOGROUP No such consumer group '${upToNul(argv[3])}' for key name '${upToNul(argv[2])}'`)
  );
}
