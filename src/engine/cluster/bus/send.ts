import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import type { BusLink } from './link';
import { type Body, encodeMessage, type Header, type Heartbeat, type Rumour } from './messages';

/** A heartbeat tells of a tenth of the cluster, and of at least this many nodes. */
const FEWEST_RUMOURS = 3;
const DRAWS_PER_RUMOUR = 3;

function headerOf(cluster: Cluster): Header {
  const { myself, server } = cluster;
  return {
    sender: myself.id,
    address: { ...myself.address, ip: server.settings['cluster-announce-ip'] },
    master: myself.master?.id ?? null,
    currentEpoch: cluster.currentEpoch,
    configEpoch: myself.shardMaster.configEpoch,
    slots: cluster.slots.heldBy(myself.shardMaster).text,
    offset: cluster.replicationOffset,
    neverFailsOver: myself.neverFailsOver,
    isPaused: myself.isMaster && cluster.manualFailover !== null,
  };
}

/** Nothing is kept for a node that has no link. */
export function send(cluster: Cluster, link: BusLink | null, body: Body): void {
  if (link === null) return;
  link.write(encodeMessage({ ...body, ...headerOf(cluster) }));
  cluster.sent.set(body.type, (cluster.sent.get(body.type) ?? 0) + 1);
}

export function broadcast(cluster: Cluster, body: Body): void {
  for (const node of cluster.peers) send(cluster, node.link, body);
}

/** A few nodes at random, and every suspected one, so that suspicions meet quickly (`clusterSendPing`). */
function chooseGossip(cluster: Cluster): ClusterNode[] {
  const nodes = [...cluster.nodes.values()];
  const wanted = Math.min(Math.max(Math.floor(nodes.length / 10), FEWEST_RUMOURS), nodes.length - 2);
  const isKnown = (node: ClusterNode): boolean =>
    node !== cluster.myself && !node.isInHandshake && !node.hasLostAddress;

  const chosen = new Set<ClusterNode>();
  for (let draws = wanted * DRAWS_PER_RUMOUR; draws > 0 && chosen.size < wanted; draws--) {
    const node = nodes[cluster.server.host.random.below(nodes.length)];
    const matters = node.link !== null || cluster.servesSlots(node);
    if (isKnown(node) && matters && node.health !== 'pfail') chosen.add(node);
  }
  return [...chosen, ...nodes.filter((node) => isKnown(node) && node.health === 'pfail')];
}

function rumourAbout({ id, address, role, health, pongReceivedAt }: ClusterNode): Rumour {
  // Redis sends this time in whole seconds.
  return { id, address, role, health, pongReceivedAt: pongReceivedAt - (pongReceivedAt % 1000) };
}

export function sendHeartbeat(cluster: Cluster, link: BusLink | null, type: Heartbeat['type']): void {
  if (link === null) return;
  if (type === 'ping' && !link.isInbound) link.node!.pingSentAt = cluster.now;
  const gossip = chooseGossip(cluster).map(rumourAbout);
  send(cluster, link, { type, hostname: cluster.myself.hostname, gossip });
}

/** A PONG that nobody asked for spreads news at once. */
export function broadcastPong(cluster: Cluster, nodes: readonly ClusterNode[] = cluster.peers): void {
  for (const node of nodes) sendHeartbeat(cluster, node.link, 'pong');
}
