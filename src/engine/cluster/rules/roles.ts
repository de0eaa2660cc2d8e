import { keySlot } from '../../base/key-slot';
import { pushReply } from '../../protocol/reply';
import { replicationOf } from '../../replication/replication';
import type { Cluster } from '../cluster';
import type { FollowReason } from '../milestones';
import type { ClusterNode } from '../node';
import { endManualFailover } from './manual-failover';

/** Every change of a slot's owner comes through here. */
export function reassignSlots(cluster: Cluster, slots: readonly number[], owner: ClusterNode | null): void {
  if (slots.length === 0) return;
  dropShardSubscribers(cluster, slots);
  const isFirstSlot = owner !== null && cluster.slots.heldBy(owner).count === 0;
  if (isFirstSlot && [...cluster.nodes.values()].some((node) => node.isMaster && node.replicas.size > 0)) {
    owner.expectsReplicas = true;
  }
  cluster.slots.assign(slots, owner);
  cluster.changed();
}

/** A shard channel goes with its slot, so its subscribers have to look for it again. */
function dropShardSubscribers(cluster: Cluster, slots: readonly number[]): void {
  const { shardChannels } = cluster.server.pubsub;
  if (shardChannels.listeners.size === 0) return;
  const leaving = new Set(slots.filter((slot) => cluster.slots.ownerOf(slot) === cluster.myself.shardMaster));
  for (const channel of shardChannels.names.filter((name) => leaving.has(keySlot(name))).sort()) {
    for (const client of [...shardChannels.listeners.peek(channel)!.value]) {
      shardChannels.delete(client, channel);
      client.push(pushReply(['sunsubscribe', channel, shardChannels.countOf(client)]));
    }
  }
}

export function regardAsMaster(cluster: Cluster, node: ClusterNode): void {
  if (node.isMaster) return;
  if (node.master !== null && node !== cluster.myself) node.expectsReplicas = true;
  node.setMaster(null);
  node.role = 'master';
  cluster.changed();
}

/** `master` is null if this node has not heard of it yet. */
export function regardAsReplica(cluster: Cluster, node: ClusterNode, master: ClusterNode | null): void {
  if (node.isMaster) {
    reassignSlots(cluster, cluster.slots.slotsOf(node), null);
    node.role = 'replica';
    node.expectsReplicas = false;
    cluster.changed();
  }
  if (master === null || node.master === master) return;
  node.setMaster(master);
  cluster.changed();
}

/** Makes this node, which must serve no slots, a replica (`clusterSetMaster`). */
export function followMaster(cluster: Cluster, master: ClusterNode, reason: FollowReason): void {
  if (cluster.myself.isMaster) cluster.slots.cancelMoves();
  regardAsReplica(cluster, cluster.myself, master);
  if (reason === 'slots-lost') {
    cluster.log(`Configuration change detected. Reconfiguring myself as a replica of ${master.id}`);
  }
  cluster.announce('follows', { node: master.hostAndPort, reason });
  replicateFrom(cluster, master);
  endManualFailover(cluster);
}

export function replicateFrom(cluster: Cluster, { address }: ClusterNode): void {
  replicationOf(cluster.server).follow(address.ip, address.port);
}

export function stopBeingReplica(cluster: Cluster): void {
  regardAsMaster(cluster, cluster.myself);
  replicationOf(cluster.server).promote();
}
