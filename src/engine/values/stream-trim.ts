import { NONE } from '../structures/listpack';
import type { StreamValue } from './stream';
import { compareIds, formatId, type StreamId } from './stream-id';
import type { StreamNode } from './stream-node';

/** The freeing of one node looks like that of the next. */
const FREED_NODES_REPORTED = 3;

export interface TrimRule {
  /** The most entries to keep (MAXLEN), or the least ID to keep (MINID). */
  threshold: number | StreamId;
  /** Drop only whole nodes, which costs one free each and leaves no tombstones. */
  isApproximate: boolean;
  /** The most entries to drop, so that one command cannot run for long. */
  limit: number;
}

/** Drops the oldest entries, and returns how many. */
export function trimStream(stream: StreamValue, { threshold, isApproximate, limit }: TrimRule): number {
  const lengthBefore = stream.length;
  const nodesBefore = stream.nodes.size;
  const excess = (): number => (typeof threshold === 'number' ? stream.length - threshold : Infinity);
  const isTooOld = (node: StreamNode, at: number): boolean =>
    typeof threshold === 'number' || at === NONE || compareIds(node.idAt(at), threshold) < 0;

  const doomed: number[] = [];
  for (let node = stream.nodes.first(); node !== null && excess() > 0; node = stream.nodes.first()) {
    if (lengthBefore - stream.length + node.liveCount > limit) break;
    if (node.liveCount <= excess() && isTooOld(node, node.last())) {
      if (nodesBefore - stream.nodes.size < FREED_NODES_REPORTED)
        stream.report?.({
          step: 'free-node',
          id: formatId(node.masterId),
          cause: 'trim',
          count: node.liveCount,
        });
      stream.removeNode(node);
      continue;
    }
    if (isApproximate) break;

    for (let at = node.first(); at !== NONE && doomed.length < excess(); at = node.next(at)) {
      if (!isTooOld(node, at)) break;
      if (!node.isDeleted(at)) doomed.push(at);
    }
    stream.markDeleted(node, doomed);
    break;
  }

  const count = lengthBefore - stream.length;
  if (count > 0 || stream.length === 0) stream.refreshFirstId();
  const stoppedShort =
    typeof threshold === 'number'
      ? excess() > 0
      : stream.length > 0 && compareIds(stream.firstId, threshold) < 0;
  if (count > 0 || stoppedShort) {
    const id = formatId(stream.firstId);
    stream.report?.({ step: 'trimmed', id, count, tombstones: doomed.length, stoppedShort });
  }
  return count;
}
