import type { BusLink } from '../bus/link';
import type { Heartbeat } from '../bus/messages';
import { sendHeartbeat } from '../bus/send';
import type { Cluster } from '../cluster';
import { type Address, type ClusterNode, NO_ADDRESS } from '../node';
import { resolveEpochCollision, weighClaim } from './claims';
import { notePong } from './failure';
import { learnFromGossip } from './gossip';
import { changeAddress, removeNode, startHandshake } from './membership';
import { regardAsMaster, regardAsReplica } from './roles';

/** A new link starts with a heartbeat. It does not restart the clock of a PING that is still unanswered. */
export function greet(cluster: Cluster, link: BusLink): void {
  const node = link.node!;
  const { pingSentAt } = node;
  sendHeartbeat(cluster, link, node.needsMeet ? 'meet' : 'ping');
  if (pingSentAt !== 0) node.pingSentAt = pingSentAt;
  node.needsMeet = false;
}

/** PING, PONG and MEET have the same contents: the sender's own state, and gossip. */
export function receiveHeartbeat(
  cluster: Cluster,
  link: BusLink,
  sender: ClusterNode | null,
  heartbeat: Heartbeat,
): void {
  if (heartbeat.type !== 'pong') answer(cluster, link, sender, heartbeat);
  if (!link.isInbound) {
    if (!confirmIdentity(cluster, link, sender, heartbeat)) return;
    if (heartbeat.type === 'pong') notePong(cluster, link.node!);
  }
  if (sender === null || sender === cluster.myself) return;

  sender.neverFailsOver = heartbeat.neverFailsOver;
  sender.hostname = heartbeat.hostname;
  if (heartbeat.type === 'ping' && link.isInbound) changeAddress(cluster, sender, addressOf(link, heartbeat));
  if (heartbeat.master === null) regardAsMaster(cluster, sender);
  else regardAsReplica(cluster, sender, cluster.nodes.get(heartbeat.master) ?? null);
  weighClaim(cluster, sender, heartbeat);
  resolveEpochCollision(cluster, sender);
  learnFromGossip(cluster, sender, heartbeat.gossip);
}

function addressOf(link: BusLink, { address }: Heartbeat): Address {
  return { ...address, ip: address.ip || link.remoteIp };
}

function answer(cluster: Cluster, link: BusLink, sender: ClusterNode | null, heartbeat: Heartbeat): void {
  const { myself } = cluster;
  // A node learns its own IP from the first that reaches it.
  if (myself.address.ip === '') {
    myself.address = { ...myself.address, ip: cluster.network.ip };
    cluster.due.save = true;
  }
  if (sender === null && heartbeat.type === 'meet')
    startHandshake(cluster, addressOf(link, heartbeat), false);
  sendHeartbeat(cluster, link, 'pong');
}

/** Whether the node that was dialled is the one that has answered, or has now been given its real id. */
function confirmIdentity(
  cluster: Cluster,
  link: BusLink,
  known: ClusterNode | null,
  heartbeat: Heartbeat,
): boolean {
  const node = link.node!;
  if (node.isInHandshake && known !== null) {
    if (known !== cluster.myself) changeAddress(cluster, known, addressOf(link, heartbeat));
    removeNode(cluster, node);
    return false;
  }
  if (node.isInHandshake) {
    cluster.rename(node, heartbeat.sender);
    node.isInHandshake = false;
    node.role = heartbeat.master === null ? 'master' : 'replica';
    cluster.announce('met', { node: node.hostAndPort });
    cluster.due.save = true;
  } else if (node.id !== heartbeat.sender) {
    node.address = NO_ADDRESS;
    node.hasLostAddress = true;
    link.close();
    cluster.due.save = true;
    return false;
  }
  return true;
}
