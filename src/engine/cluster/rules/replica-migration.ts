import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { followMaster } from './roles';

/** After a failover, the other replicas need a moment to follow the new master. */
const ORPHAN_PATIENCE_MS = 5000;

function workingReplicas(master: ClusterNode): number {
  return [...master.replicas].filter((replica) => replica.health !== 'fail').length;
}

/** A spare replica moves to a master that has lost all of its own (`clusterHandleSlaveMigration`). */
export function adoptOrphanedMaster(cluster: Cluster): void {
  const { myself, server } = cluster;
  const { master } = myself;
  if (master === null || master.replicas.size < 2 || !cluster.isUp) return;
  if (!server.settings['cluster-allow-replica-migration']) return;

  const masters = cluster.peers.filter((node) => node.isMaster && node.health !== 'fail');
  const isOrphan = (node: ClusterNode): boolean =>
    node.expectsReplicas && cluster.servesSlots(node) && workingReplicas(node) === 0;
  for (const node of masters) node.orphanedAt = isOrphan(node) ? node.orphanedAt || cluster.now : 0;

  const orphan = masters.find(isOrphan);
  if (orphan === undefined || cluster.now - orphan.orphanedAt <= ORPHAN_PATIENCE_MS) return;
  if (isFirstSpare(cluster, master, masters)) followMaster(cluster, orphan, 'orphan');
}

/** No agreement is needed: each replica works out that the one to go is the smallest id at the best-off masters. */
function isFirstSpare(
  { myself, server }: Cluster,
  master: ClusterNode,
  masters: readonly ClusterNode[],
): boolean {
  const healthy = [...master.replicas].filter((replica) => replica.health === 'ok').length;
  if (healthy <= server.settings['cluster-migration-barrier']) return false;
  const most = Math.max(...masters.map(workingReplicas));
  const spares = masters
    .filter((node) => workingReplicas(node) === most)
    .flatMap((node) => [...node.replicas]);
  return most >= 2 && spares.includes(myself) && spares.every((spare) => spare.id >= myself.id);
}
