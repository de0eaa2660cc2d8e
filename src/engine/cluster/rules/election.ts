import { replicationOf } from '../../replication/replication';
import { broadcast, broadcastPong } from '../bus/send';
import type { Cluster, Election } from '../cluster';
import type { ClusterNode } from '../node';
import { saveOrExit } from '../nodes-file';
import { endManualFailover, mayStartManualFailover } from './manual-failover';
import { reassignSlots, stopBeingReplica } from './roles';
import { updateState } from './state';

/** Time for the FAIL message to reach the voters. As much again, at random, keeps replicas from standing together. */
const BASE_DELAY_MS = 500;
const DELAY_PER_RANK_MS = 1000;
const SHORTEST_ELECTION_MS = 2000;

/** Takes a replica one step towards replacing its master (`clusterHandleSlaveFailover`). */
export function advanceElection(cluster: Cluster): void {
  const { myself, server, election } = cluster;
  const { master } = myself;
  const isManual = mayStartManualFailover(cluster);
  if (master === null || !cluster.servesSlots(master)) return;
  if (!isManual && (master.health !== 'fail' || server.settings['cluster-replica-no-failover'])) return;
  if (!isManual && abstainsAsStale(cluster, master)) return;

  const duration = Math.max(2 * cluster.nodeTimeout, SHORTEST_ELECTION_MS);
  if (election === null || cluster.now - election.startsAt > 2 * duration)
    return planElection(cluster, master);
  if (election.epoch === null && cluster.manualFailover === null) yieldToFresherReplicas(cluster, election);
  const age = cluster.now - election.startsAt;
  if (age < 0 || age > duration) return;

  if (election.epoch === null) {
    askForVotes(cluster, election);
  } else if (election.votes >= cluster.quorum) {
    myself.configEpoch = Math.max(myself.configEpoch, election.epoch);
    cluster.log("Failover election won: I'm the new master.");
    cluster.log(`configEpoch set to ${myself.configEpoch} after successful failover`);
    replaceMaster(cluster, election.votes);
    // Redis 7.0 keeps the count, so a winner that is demoted at once can promote itself again on the same votes.
    election.votes = 0;
  }
}

/** A replica that lost its master long before the failure would bring back old data. */
function abstainsAsStale(cluster: Cluster, master: ClusterNode): boolean {
  const { server, nodeTimeout } = cluster;
  const { upstream } = replicationOf(server);
  const heardAt = upstream?.state === 'connected' ? upstream.lastHeardAt : (upstream?.downSince ?? 0);
  const silence = (server.unixSeconds - heardAt) * 1000 - nodeTimeout;
  const factor = server.settings['cluster-replica-validity-factor'];
  const limit = server.settings['repl-ping-replica-period'] * 1000 + factor * nodeTimeout;

  const isStale = factor > 0 && silence > limit;
  if (isStale && !cluster.isTooStaleToStand) cluster.announce('too-stale', { node: master.hostAndPort });
  return (cluster.isTooStaleToStand = isStale);
}

function siblingsOf({ myself }: Cluster): ClusterNode[] {
  return [...myself.master!.replicas].filter((replica) => replica !== myself);
}

/** The replica with the most of the master's stream stands first, so the least is lost. */
function rankOf(cluster: Cluster): number {
  const offset = cluster.replicationOffset;
  return siblingsOf(cluster).filter((other) => !other.neverFailsOver && other.replicationOffset > offset)
    .length;
}

function planElection(cluster: Cluster, master: ClusterNode): void {
  const isManual = cluster.manualFailover !== null;
  const rank = isManual ? 0 : rankOf(cluster);
  const jitter = cluster.server.host.random.below(BASE_DELAY_MS);
  const delayMs = isManual ? 0 : BASE_DELAY_MS + jitter + rank * DELAY_PER_RANK_MS;
  cluster.election = { startsAt: cluster.now + delayMs, rank, epoch: null, votes: 0 };
  cluster.due.failover = isManual;
  const standing = `rank #${rank}, offset ${cluster.replicationOffset}`;
  cluster.log(`Start of election delayed for ${delayMs} milliseconds (${standing}).`);
  cluster.announce('election-planned', { node: master.hostAndPort, delayMs, rank });
  // They need this node's offset for their own ranks.
  broadcastPong(cluster, siblingsOf(cluster));
}

function yieldToFresherReplicas(cluster: Cluster, election: Election): void {
  const rank = Math.max(rankOf(cluster), election.rank);
  election.startsAt += (rank - election.rank) * DELAY_PER_RANK_MS;
  election.rank = rank;
}

function askForVotes(cluster: Cluster, election: Election): void {
  election.epoch = ++cluster.currentEpoch;
  cluster.log(`Starting a failover election for epoch ${election.epoch}.`);
  cluster.announce('election-started', { epoch: election.epoch });
  broadcast(cluster, { type: 'auth-req', isManual: cluster.manualFailover !== null });
  cluster.changed();
}

export function countVote(cluster: Cluster, voter: ClusterNode, epoch: number): void {
  const { election } = cluster;
  if (election === null || election.epoch === null) return;
  if (!cluster.servesSlots(voter) || epoch < election.epoch) return;
  election.votes++;
  cluster.due.failover = true;
}

/** The new config epoch makes this node's claim to the slots beat the old master's everywhere. */
export function replaceMaster(cluster: Cluster, votes: number): void {
  const { myself, slots } = cluster;
  const master = myself.master!;
  const details = { node: master.hostAndPort, epoch: myself.configEpoch, slots: slots.heldBy(master).text };
  cluster.announce('promoted', { ...details, votes });
  stopBeingReplica(cluster);
  reassignSlots(cluster, slots.slotsOf(master), myself);
  updateState(cluster);
  if (saveOrExit(cluster)) broadcastPong(cluster);
  endManualFailover(cluster);
}
