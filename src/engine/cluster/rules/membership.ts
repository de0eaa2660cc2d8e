import type { Cluster } from '../cluster';
import { type Address, type ClusterNode, isSameAddress } from '../node';
import { reassignSlots, replicateFrom } from './roles';

/** Time enough to send CLUSTER FORGET to every node. */
const BAN_MS = 60_000;
const SHORTEST_HANDSHAKE_MS = 1000;

/** Nothing is sent yet: cron connects to every node that has no link. */
export function startHandshake(cluster: Cluster, address: Address, needsMeet: boolean): void {
  const isUnderWay = [...cluster.nodes.values()].some(
    (node) => node.isInHandshake && isSameAddress(node.address, address),
  );
  if (needsMeet && isUnderWay) return;
  Object.assign(cluster.addNode(), { address, needsMeet, isInHandshake: true });
}

export function hasHandshakeExpired(cluster: Cluster, node: ClusterNode): boolean {
  return (
    node.isInHandshake && cluster.now - node.createdAt > Math.max(cluster.nodeTimeout, SHORTEST_HANDSHAKE_MS)
  );
}

export function changeAddress(cluster: Cluster, node: ClusterNode, address: Address): void {
  if (isSameAddress(node.address, address)) return;
  node.address = address;
  node.hasLostAddress = false;
  node.link?.close();
  if (cluster.myself.master === node) replicateFrom(cluster, node);
  cluster.changed();
}

export function removeNode(cluster: Cluster, node: ClusterNode): void {
  const { slots, nodes } = cluster;
  for (const moves of [slots.migrating, slots.importing]) {
    for (const [slot, partner] of moves) if (partner === node) moves.delete(slot);
  }
  reassignSlots(cluster, slots.slotsOf(node), null);
  for (const other of nodes.values()) other.failureReports.delete(node);
  for (const replica of node.replicas) replica.setMaster(null);
  node.setMaster(null);
  node.link?.close();
  node.inboundLink?.close();
  nodes.delete(node.id);
}

/** The others still gossip about the node, and would bring it back at once but for the ban. */
export function forgetNode(cluster: Cluster, node: ClusterNode): void {
  cluster.bannedUntil.set(node.id, cluster.now + BAN_MS);
  removeNode(cluster, node);
  cluster.announce('forgot', { node: node.hostAndPort });
  cluster.changed();
}

export function isBanned(cluster: Cluster, id: string): boolean {
  return (cluster.bannedUntil.get(id) ?? 0) > cluster.now;
}
