import type { Int64 } from '../base/integers';
import type { StreamValue } from './stream';
import type { ConsumerGroup } from './stream-group';
import { compareIds, isZeroId, signedDifference, type StreamId } from './stream-id';

/*
 * A group's lag is `entriesAdded - entriesRead`: two counters, so that nothing has to be counted. That holds only
 * while no entry ahead of the group has been deleted. Once one has, the lag is unknown until the group is past it.
 */

/** A group's `entriesRead` when it cannot be known. */
export const UNKNOWN_COUNT = -1;

/** How many entries wait to be delivered to the group, or null if that cannot be known without counting. */
export function lagOf(stream: StreamValue, group: ConsumerGroup): Int64 | null {
  if (stream.entriesAdded === 0) return 0;
  const read = canCount(stream, group, group.lastId) ? group.entriesRead : addedUpTo(stream, group.lastId);
  return read === UNKNOWN_COUNT ? null : signedDifference(stream.entriesAdded, read);
}

/** Moves the group on to the entry that it is being handed. */
export function advanceGroup(stream: StreamValue, group: ConsumerGroup, id: StreamId): void {
  if (canCount(stream, group, id)) group.entriesRead = signedDifference(group.entriesRead, -1);
  else if (stream.entriesAdded !== 0) group.entriesRead = addedUpTo(stream, id);
  group.lastId = id;
}

function canCount(stream: StreamValue, group: ConsumerGroup, from: StreamId): boolean {
  const hasHoleAhead = stream.length > 0 && hasHole(stream) && compareIds(from, stream.maxDeletedId) <= 0;
  return group.entriesRead !== UNKNOWN_COUNT && !hasHoleAhead;
}

function hasHole({ maxDeletedId, firstId }: StreamValue): boolean {
  return !isZeroId(maxDeletedId) && compareIds(maxDeletedId, firstId) >= 0;
}

/** How many entries were ever added up to this ID. That is known only at the two ends of the stream. */
export function addedUpTo(stream: StreamValue, id: StreamId): Int64 {
  const { entriesAdded, length } = stream;
  const againstLast = compareIds(id, stream.lastId);
  if (againstLast > 0) return UNKNOWN_COUNT;
  if (againstLast === 0 || length === 0) return signedDifference(entriesAdded, 0);
  const againstFirst = compareIds(id, stream.firstId);
  if (againstFirst > 0 || hasHole(stream)) return UNKNOWN_COUNT;
  return signedDifference(entriesAdded, againstFirst === 0 ? length - 1 : length);
}
