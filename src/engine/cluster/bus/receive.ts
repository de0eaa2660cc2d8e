import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { acceptUpdate } from '../rules/claims';
import { countVote } from '../rules/election';
import { acceptVerdict } from '../rules/failure';
import { receiveHeartbeat } from '../rules/heartbeat';
import { notePausedMaster, pauseForFailover } from '../rules/manual-failover';
import { considerVote } from '../rules/voting';
import type { BusLink } from './link';
import type { Message } from './messages';

/** Takes one message from the bus to the rule that deals with it (`clusterProcessPacket`). */
export function receive(cluster: Cluster, link: BusLink, message: Message): void {
  cluster.received.set(message.type, (cluster.received.get(message.type) ?? 0) + 1);
  const sender = identifySender(cluster, link, message);
  if (sender !== null) learnFromHeader(cluster, sender, message);

  if (message.type === 'ping' || message.type === 'pong' || message.type === 'meet') {
    return receiveHeartbeat(cluster, link, sender, message);
  }
  // A stranger gets an answer to its PING, and no other say.
  if (sender === null) return;
  switch (message.type) {
    case 'fail':
      return acceptVerdict(cluster, sender, message.node);
    case 'auth-req':
      return considerVote(cluster, sender, message, message.isManual);
    case 'auth-ack':
      return countVote(cluster, sender, message.currentEpoch);
    case 'mfstart':
      return pauseForFailover(cluster, link, sender);
    case 'update':
      return acceptUpdate(cluster, message.node, message.nodeEpoch, message.nodeSlots);
    case 'publish':
      return void cluster.server.pubsub.publish(message.channel, message.message);
    case 'publishshard':
      return void cluster.server.pubsub.publishToShard(message.channel, message.message);
  }
}

function identifySender(cluster: Cluster, link: BusLink, message: Message): ClusterNode | null {
  if (link.node !== null && !link.node.isInHandshake) return link.node;
  const sender = cluster.nodes.get(message.sender) ?? null;
  if (sender !== null && link.node === null) {
    sender.inboundLink?.close();
    sender.inboundLink = link;
    link.node = sender;
  }
  return sender;
}

/** Any message is a sign of life, and epochs only ever move forward. */
function learnFromHeader(cluster: Cluster, sender: ClusterNode, message: Message): void {
  sender.heardAt = cluster.now;
  sender.replicationOffset = message.offset;
  cluster.currentEpoch = Math.max(cluster.currentEpoch, message.currentEpoch);
  if (message.configEpoch > sender.configEpoch) {
    sender.configEpoch = message.configEpoch;
    cluster.due.save = true;
  }
  if (message.isPaused) notePausedMaster(cluster, sender);
}
