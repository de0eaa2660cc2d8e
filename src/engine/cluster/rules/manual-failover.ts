import type { BusLink } from '../bus/link';
import { send, sendHeartbeat } from '../bus/send';
import type { Cluster, ManualFailover } from '../cluster';
import type { ClusterNode } from '../node';

// A manual failover loses no write: the master stops taking any, and the replica stands once it has them all.

const TIME_LIMIT_MS = 5000;

function begin(cluster: Cluster, replica: ClusterNode | null): ManualFailover {
  endManualFailover(cluster);
  const endsAt = cluster.now + TIME_LIMIT_MS;
  return (cluster.manualFailover = { endsAt, replica, masterOffset: null, mayStart: false });
}

/** On the replica. A forced one does without the master. */
export function requestManualFailover(cluster: Cluster, isForced: boolean): void {
  begin(cluster, null).mayStart = isForced;
  cluster.log(`${isForced ? 'Forced' : 'Manual'} failover user request accepted.`);
  if (!isForced) send(cluster, cluster.myself.master!.link, { type: 'mfstart' });
}

/** On the master. From now on its messages say that it is paused, and so at what offset. */
export function pauseForFailover(cluster: Cluster, link: BusLink, replica: ClusterNode): void {
  if (replica.master !== cluster.myself) return;
  begin(cluster, replica);
  cluster.server.pause.hold();
  cluster.log(`Manual failover requested by replica ${replica.id}.`);
  cluster.announce('pauses-for-failover', { node: replica.hostAndPort });
  sendHeartbeat(cluster, link, 'ping');
}

export function notePausedMaster(cluster: Cluster, sender: ClusterNode): void {
  if (cluster.manualFailover === null || cluster.myself.master !== sender) return;
  cluster.manualFailover.masterOffset ??= sender.replicationOffset;
}

export function mayStartManualFailover(cluster: Cluster): boolean {
  const failover = cluster.manualFailover;
  return failover !== null && (failover.mayStart ||= failover.masterOffset === cluster.replicationOffset);
}

export function abandonLateManualFailover(cluster: Cluster): void {
  if (cluster.manualFailover === null || cluster.now <= cluster.manualFailover.endsAt) return;
  cluster.log('Manual failover timed out.');
  cluster.announce('manual-failover-timed-out', {});
  endManualFailover(cluster);
}

export function endManualFailover(cluster: Cluster): void {
  if (cluster.manualFailover?.replica) cluster.server.pause.release();
  cluster.manualFailover = null;
}
