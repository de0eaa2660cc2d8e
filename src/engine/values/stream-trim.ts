import { NONE } from '../structures/listpack';
import type { StreamValue } from './stream';
import { compareIds, type StreamId } from './stream-id';
import type { StreamNode } from './stream-node';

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
  const excess = (): number => (typeof threshold === 'number' ? stream.length - threshold : Infinity);
  const isTooOld = (node: StreamNode, at: number): boolean =>
    typeof threshold === 'number' || at === NONE || compareIds(node.idAt(at), threshold) < 0;

  for (let node = stream.nodes.first(); node !== null && excess() > 0; node = stream.nodes.first()) {
    if (lengthBefore - stream.length + node.liveCount > limit) break;
    if (node.liveCount <= excess() && isTooOld(node, node.last())) {
      stream.removeNode(node);
      continue;
    }
    if (isApproximate) break;

    const doomed: number[] = [];
    for (let at = node.first(); at !== NONE && doomed.length < excess(); at = node.next(at)) {
      if (!isTooOld(node, at)) break;
      if (!node.isDeleted(at)) doomed.push(at);
    }
    stream.markDeleted(node, doomed);
    break;
  }
  if (stream.length < lengthBefore || stream.length === 0) stream.refreshFirstId();
  return lengthBefore - stream.length;
}
