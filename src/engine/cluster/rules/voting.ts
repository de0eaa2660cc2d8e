import type { Header } from '../bus/messages';
import { send } from '../bus/send';
import type { Cluster } from '../cluster';
import type { VoteRefusal } from '../milestones';
import type { ClusterNode } from '../node';
import { saveOrExit } from '../nodes-file';
import { findNewerOwner } from './claims';

/** In node timeouts. It gives a winner time to be heard of before a sibling can be elected too. */
const PAUSE_BETWEEN_VOTES = 2;

/** Only a master with slots votes, and a refusal is silence (`clusterSendFailoverAuthIfNeeded`). */
export function considerVote(
  cluster: Cluster,
  candidate: ClusterNode,
  request: Header,
  isManual: boolean,
): void {
  if (!cluster.servesSlots(cluster.myself)) return;
  const details = { node: candidate.hostAndPort, epoch: request.currentEpoch };
  const reason = reasonToRefuse(cluster, candidate, request, isManual);
  if (reason !== null) return cluster.announce('refuses-vote', { ...details, reason });

  cluster.lastVoteEpoch = cluster.currentEpoch;
  candidate.master!.votedAt = cluster.now;
  // The vote is on the disk before it is sent, so that not even a restart allows a second one in this epoch.
  if (!saveOrExit(cluster)) return;
  send(cluster, candidate.link, { type: 'auth-ack' });
  cluster.log(`Failover auth granted to ${candidate.id} for epoch ${cluster.currentEpoch}`);
  cluster.announce('votes', details);
}

function reasonToRefuse(
  cluster: Cluster,
  { master }: ClusterNode,
  request: Header,
  isManual: boolean,
): VoteRefusal | null {
  if (request.currentEpoch < cluster.currentEpoch) return 'old-epoch';
  if (cluster.lastVoteEpoch === cluster.currentEpoch) return 'already-voted';
  if (master === null || (master.health !== 'fail' && !isManual)) return 'master-is-up';
  if (cluster.now - master.votedAt < PAUSE_BETWEEN_VOTES * cluster.nodeTimeout) return 'voted-lately';
  return findNewerOwner(cluster, request) === null ? null : 'stale-slots';
}
