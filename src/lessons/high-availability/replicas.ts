import type { NodeNumber } from '../../engine/world/network/move';
import type { Move } from '../format';
import { attach, preset } from '../network-kit';
import type { Seen } from '../seen';

/** A master with its replicas, and a console on each: client 2 is on node 2. */
export function masterWith(replicas: number): Move[] {
  const consoles = Array.from({ length: replicas + 1 }, (_, index) => attach(index + 1, index + 1));
  return [preset('replicas', { replicas }), ...consoles.reverse()];
}

export function offsetOf(seen: Seen, node: NodeNumber): number {
  return seen.node(node)?.offset ?? 0;
}

/** How many bytes of the stream of node 1 a replica lacks. */
export function bytesBehind(seen: Seen, replica: NodeNumber): number {
  return Math.max(offsetOf(seen, 1) - offsetOf(seen, replica), 0);
}

/** How the latest replica that asked was answered. */
export function latestResync(seen: Seen): 'partial' | 'full' | 'none' {
  const latest = seen.milestones().findLast(({ kind }) => kind.endsWith('-resync'));
  return latest === undefined ? 'none' : latest.kind === 'full-resync' ? 'full' : 'partial';
}
