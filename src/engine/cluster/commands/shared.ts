import { type Bytes, upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';
import { SLOT_COUNT } from '../../base/key-slot';
import { integerInRange } from '../../commands/arguments';
import type { Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';

/** By declared name. They are called only on a cluster node. */
export type ClusterHandlers = Readonly<Record<string, (cluster: Cluster, call: Call) => Reply>>;

export function slotArgument(argument: Bytes): number {
  return integerInRange(argument, 0, SLOT_COUNT - 1, 'ERR Invalid or out of range slot');
}

export function nodeArgument(cluster: Cluster, id: Bytes, complaint = 'Unknown node'): ClusterNode {
  return cluster.nodes.get(id) ?? fail(`ERR ${complaint} ${upToNul(id)}`);
}
