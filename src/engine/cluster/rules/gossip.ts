import type { Rumour } from '../bus/messages';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { countFailureReports, markFailedOnQuorum } from './failure';
import { changeAddress, isBanned } from './membership';

const CLOCK_TOLERANCE_MS = 500;

/** How news of nodes spreads without a centre (`clusterProcessGossipSection`). */
export function learnFromGossip(cluster: Cluster, sender: ClusterNode, gossip: readonly Rumour[]): void {
  for (const rumour of gossip) {
    const node = cluster.nodes.get(rumour.id);
    if (node === undefined) {
      discover(cluster, rumour);
    } else if (node !== cluster.myself) {
      if (sender.isMaster) takeFailureReport(cluster, sender, node, rumour);
      if (rumour.health === 'ok') takeSignOfLife(cluster, node, rumour);
    }
  }
}

/** A friend's friend is trusted, so one MEET with any member is enough to join. */
function discover(cluster: Cluster, { id, address, role, health }: Rumour): void {
  if (!isBanned(cluster, id)) Object.assign(cluster.addNode(id), { address, role, health });
}

function takeFailureReport(cluster: Cluster, reporter: ClusterNode, node: ClusterNode, rumour: Rumour): void {
  if (rumour.health === 'ok') {
    node.failureReports.delete(reporter);
  } else {
    node.failureReports.set(reporter, cluster.now);
    markFailedOnQuorum(cluster, node);
  }
}

/** Another's PONG saves a PING of our own. And a node that only we cannot reach may have moved. */
function takeSignOfLife(cluster: Cluster, node: ClusterNode, rumour: Rumour): void {
  const isBeyondDoubt = node.pingSentAt === 0 && countFailureReports(cluster, node) === 0;
  if (isBeyondDoubt && rumour.pongReceivedAt <= cluster.now + CLOCK_TOLERANCE_MS) {
    node.pongReceivedAt = Math.max(node.pongReceivedAt, rumour.pongReceivedAt);
  }
  if (node.health !== 'ok') changeAddress(cluster, node, rumour.address);
}
