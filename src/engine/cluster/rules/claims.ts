import type { Header } from '../bus/messages';
import { send } from '../bus/send';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { parseRanges, rangesOf, slotsIn, spellRanges } from '../slot-ranges';
import { followMaster, reassignSlots, regardAsMaster } from './roles';

/** `slots` comes from a message, and so has been checked. */
function claimedSlots(slots: string): number[] {
  return slotsIn(parseRanges(slots)!);
}

/** Every heartbeat names the slots of its sender's shard. Nearly always, that is what we believed already. */
export function weighClaim(cluster: Cluster, sender: ClusterNode, claim: Header): void {
  if (sender.isReplica && sender.master === null) return;
  if (cluster.slots.heldBy(sender.shardMaster).text === claim.slots) return;
  if (sender.isMaster) grantClaim(cluster, sender, claim.configEpoch, claimedSlots(claim.slots));
  const newer = findNewerOwner(cluster, claim);
  if (newer !== null && newer !== sender) sendUpdate(cluster, sender, newer);
}

/** A node that holds one of the claimed slots with a higher config epoch, which makes the claim stale. */
export function findNewerOwner(cluster: Cluster, claim: Header): ClusterNode | null {
  for (const slot of claimedSlots(claim.slots)) {
    const owner = cluster.slots.claimantOf(slot);
    if (owner !== null && owner.configEpoch > claim.configEpoch) return owner;
  }
  return null;
}

/** This is how a master that comes back learns that it was replaced, even if it cannot reach its successor. */
function sendUpdate(cluster: Cluster, stale: ClusterNode, owner: ClusterNode): void {
  const slots = cluster.slots.slotsOf(owner).filter((slot) => !cluster.slots.disowned.has(slot));
  const nodeSlots = spellRanges(rangesOf(slots));
  send(cluster, stale.link, { type: 'update', node: owner.id, nodeEpoch: owner.configEpoch, nodeSlots });
}

export function acceptUpdate(cluster: Cluster, id: string, configEpoch: number, slots: string): void {
  const node = cluster.nodes.get(id);
  if (node === undefined || node === cluster.myself || node.configEpoch >= configEpoch) return;
  regardAsMaster(cluster, node);
  node.configEpoch = configEpoch;
  cluster.due.save = true;
  grantClaim(cluster, node, configEpoch, claimedSlots(slots));
}

/** A slot goes to the claim with the highest config epoch (`clusterUpdateSlotsConfigWith`). */
function grantClaim(
  cluster: Cluster,
  claimant: ClusterNode,
  epoch: number,
  claimed: readonly number[],
): void {
  const { slots, myself } = cluster;
  const won = claimed.filter((slot) => {
    // A slot that is being imported is the operator's to settle.
    if (slots.ownerOf(slot) === claimant || slots.importing.has(slot)) return false;
    return (slots.claimantOf(slot)?.configEpoch ?? -1) < epoch;
  });
  const lost = won.filter((slot) => slots.ownerOf(slot) === myself.shardMaster);
  const changesHands = won.some((slot) => slots.ownerOf(slot) !== null);

  reassignSlots(cluster, won, claimant);
  noteDisownedSlots(cluster, claimant, claimed);
  if (changesHands) {
    cluster.announce('learns-owner', {
      node: claimant.hostAndPort,
      slots: spellRanges(rangesOf(won)),
      epoch,
    });
  }
  adaptToLoss(cluster, claimant, lost, lost.length === claimed.length);
}

function noteDisownedSlots({ slots }: Cluster, claimant: ClusterNode, claimed: readonly number[]): void {
  for (const slot of slots.disowned.size > 0 ? claimed : []) {
    if (slots.ownerOf(slot) === claimant) slots.disowned.delete(slot);
  }
  const named = new Set(claimed);
  for (const slot of slots.slotsOf(claimant)) if (!named.has(slot)) slots.disowned.add(slot);
}

/** A shard that has lost its last slot follows the winner. A master that keeps some drops the lost ones' keys. */
function adaptToLoss(
  cluster: Cluster,
  winner: ClusterNode,
  lost: readonly number[],
  isFailover: boolean,
): void {
  const { myself, server } = cluster;
  const hasLostAll = lost.length > 0 && cluster.slots.heldBy(myself.shardMaster).count === 0;
  const grandmaster = myself.master?.master ?? null;
  if (hasLostAll && (isFailover || server.settings['cluster-allow-replica-migration'])) {
    followMaster(cluster, winner, 'slots-lost');
  } else if (grandmaster !== null && grandmaster !== myself) {
    followMaster(cluster, grandmaster, 'master-demoted');
  } else if (myself.isMaster) {
    // Redis 7.0 does not pass these deletions on to replicas.
    for (const key of lost.flatMap((slot) => cluster.keys.keysIn(slot))) cluster.db.delete(key);
  }
}

/** Two masters must not share a config epoch, or their claims could tie. The one with the smaller id moves on. */
export function resolveEpochCollision(cluster: Cluster, other: ClusterNode): void {
  const { myself } = cluster;
  const collides = myself.isMaster && other.isMaster && myself.configEpoch === other.configEpoch;
  if (!collides || myself.id >= other.id) return;
  takeNewEpoch(cluster);
  cluster.announce('epoch-collision', { node: other.hostAndPort, epoch: myself.configEpoch });
}

/** Makes this node's config epoch the highest, without a vote. Returns false if it already is. */
export function bumpEpochWithoutConsensus(cluster: Cluster): boolean {
  const { configEpoch } = cluster.myself;
  if (configEpoch !== 0 && configEpoch === highestEpoch(cluster)) return false;
  takeNewEpoch(cluster);
  return true;
}

export function highestEpoch({ nodes, currentEpoch }: Cluster): number {
  return Math.max(currentEpoch, ...[...nodes.values()].map((node) => node.configEpoch));
}

function takeNewEpoch(cluster: Cluster): void {
  cluster.myself.configEpoch = ++cluster.currentEpoch;
  cluster.due.save = true;
}
