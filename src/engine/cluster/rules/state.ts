import { SLOT_COUNT } from '../../base/key-slot';
import type { Cluster } from '../cluster';
import type { DownReason } from '../milestones';

/** A master that has just started may have been replaced meanwhile, and gives the others time to say so. */
const START_DELAY_MS = 2000;
/** So does one that was in a minority: for a node timeout, within these bounds. */
const REJOIN_DELAY_MS = { least: 500, most: 5000 };

/** Decides `cluster_state`, which is this node's own opinion (`clusterUpdateState`). */
export function updateState(cluster: Cluster): void {
  const { myself, now } = cluster;
  cluster.due.state = false;
  if (myself.isMaster && !cluster.isUp && now - cluster.server.startedAt < START_DELAY_MS) return;

  const masters = cluster.slots.holders.filter((node) => node.isMaster);
  cluster.size = masters.length;
  const isInMinority = masters.filter((node) => node.health === 'ok').length < cluster.quorum;
  if (isInMinority) cluster.inMinorityAt = now;
  const reason = gapInCoverage(cluster) ?? (isInMinority ? 'minority' : null);

  if (reason !== null && cluster.isUp) {
    cluster.isUp = false;
    cluster.log('Cluster state changed: fail');
    cluster.announce('cluster-down', { reason });
  } else if (reason === null && !cluster.isUp && !isWaitingToRejoin(cluster)) {
    cluster.isUp = true;
    cluster.log('Cluster state changed: ok');
    cluster.announce('cluster-up', {});
  }
}

/** By default, one slot without a working master stops all the others too. */
function gapInCoverage({ server, slots }: Cluster): DownReason | null {
  if (!server.settings['cluster-require-full-coverage']) return null;
  if (slots.countOwnedBy(() => true) < SLOT_COUNT) return 'unassigned';
  return slots.holders.some((node) => node.health === 'fail') ? 'owner-failed' : null;
}

function isWaitingToRejoin(cluster: Cluster): boolean {
  const delay = Math.min(Math.max(cluster.nodeTimeout, REJOIN_DELAY_MS.least), REJOIN_DELAY_MS.most);
  return cluster.myself.isMaster && cluster.now - cluster.inMinorityAt < delay;
}
