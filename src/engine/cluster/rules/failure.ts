import { broadcast } from '../bus/send';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';

/** Both are in node timeouts. */
const REPORT_LIFETIME = 2;
const TIME_LEFT_FOR_FAILOVER = 2;

/** How long a node has owed an answer while sending nothing else either. */
export function silenceOf(cluster: Cluster, node: ClusterNode): number {
  return node.pingSentAt === 0 ? 0 : cluster.now - Math.max(node.pingSentAt, node.heardAt);
}

/** PFAIL: a private opinion, which by itself starts no failover. */
export function suspectIfSilent(cluster: Cluster, node: ClusterNode): void {
  if (node.health !== 'ok' || silenceOf(cluster, node) <= cluster.nodeTimeout) return;
  node.health = 'pfail';
  cluster.due.state = true;
  cluster.announce('suspects', { node: node.hostAndPort, timeoutMs: cluster.nodeTimeout });
}

export function countFailureReports(cluster: Cluster, node: ClusterNode): number {
  const oldest = cluster.now - REPORT_LIFETIME * cluster.nodeTimeout;
  return [...node.failureReports.values()].filter((reportedAt) => reportedAt >= oldest).length;
}

/** FAIL: this node suspects it, and so does a majority of the masters (`markNodeAsFailingIfNeeded`). */
export function markFailedOnQuorum(cluster: Cluster, node: ClusterNode): void {
  if (node.health !== 'pfail') return;
  const reports = countFailureReports(cluster, node) + (cluster.myself.isMaster ? 1 : 0);
  if (reports < cluster.quorum) return;
  markFailed(cluster, node);
  cluster.log(`Marking node ${node.id} as failing (quorum reached).`, 'notice');
  cluster.announce('marks-failed', { node: node.hostAndPort, reports, masters: cluster.size });
  broadcast(cluster, { type: 'fail', node: node.id });
}

/** A FAIL message is believed without a check, even by a node that can reach the accused. */
export function acceptVerdict(cluster: Cluster, sender: ClusterNode, id: string): void {
  const node = cluster.nodes.get(id);
  if (node === undefined || node === cluster.myself || node.health === 'fail') return;
  markFailed(cluster, node);
  cluster.log(`FAIL message received from ${sender.id} about ${node.id}`, 'notice');
  cluster.announce('hears-failed', { node: node.hostAndPort, by: sender.hostAndPort });
}

function markFailed(cluster: Cluster, node: ClusterNode): void {
  node.health = 'fail';
  node.failedAt = cluster.now;
  cluster.changed();
}

/** An answer ends a suspicion. A failed master stays so for a while, in case a replica is about to take over. */
export function notePong(cluster: Cluster, node: ClusterNode): void {
  node.pongReceivedAt = cluster.now;
  node.pingSentAt = 0;
  if (node.health === 'ok') return;
  const mayBeReplaced = cluster.now - node.failedAt <= TIME_LEFT_FOR_FAILOVER * cluster.nodeTimeout;
  if (node.health === 'fail' && cluster.servesSlots(node) && mayBeReplaced) return;
  node.health = 'ok';
  cluster.announce('clears-failure', { node: node.hostAndPort });
  cluster.changed();
}
