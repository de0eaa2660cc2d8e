import type { Bytes } from '../base/bytes';
import { type Address, formatAddress, sameAddress } from './address';
import { emitAbout } from './events';
import { confirmPromotion } from './failover';
import type { Group } from './group';
import type { DataNode, DataRole } from './instance';
import { sendReplicaOf } from './links';
import { trackRepointing } from './repointing';
import { InfoText } from './report';
import { saveState } from './saved-state';

/** All that a Sentinel knows of replication comes from INFO (`sentinelRefreshInstanceInfo`). */
export function readInfo(node: DataNode, text: Bytes): void {
  const info = new InfoText(text);
  const { sentinel, failover } = node.group;
  node.infoText = text;
  node.infoAt = sentinel.now;
  noticeRestart(node, info.field('run_id'));
  if (node.role === 'master') discoverReplicas(node.group, info.replicas);
  noticeUpstream(node, info);
  noticeRole(node, info.field('role') === 'master' ? 'master' : 'slave');

  if (sentinel.tiltSince !== null || node.role === 'master') return;
  if (node.reportedRole === 'slave') {
    repointStrayReplica(node);
    trackRepointing(node);
  } else if (node === failover?.promoted) {
    confirmPromotion(node.group, failover);
  } else {
    demoteSecondMaster(node);
  }
}

function noticeRestart(node: DataNode, runId: Bytes | null): void {
  if (runId === null) return;
  if (node.runId !== null && node.runId !== runId) {
    emitAbout(node, '+reboot');
    if (node.role === 'master' && node.group.rebootDownAfterMs > 0) node.rebootedAt = node.infoAt;
  }
  node.runId = runId;
}

/** Replicas are only ever added. One that has gone stays on the list, as down, until SENTINEL RESET. */
function discoverReplicas(group: Group, addresses: readonly Address[]): void {
  for (const address of addresses) {
    if (group.replicaAt(address) !== undefined) continue;
    emitAbout(group.addReplica(address), '+slave');
    saveState(group.sentinel);
  }
}

function noticeUpstream(node: DataNode, info: InfoText): void {
  const before = node.report.upstream;
  node.report = info.updating(node.report);
  const { upstream } = node.report;
  if (upstream !== null && (before === null || !sameAddress(before, upstream))) {
    node.upstreamChangedAt = node.infoAt;
  }
}

function noticeRole(node: DataNode, role: DataRole): void {
  if (role === node.reportedRole) return;
  node.reportedRole = role;
  node.roleChangedAt = node.infoAt;
  if (role === 'slave') node.upstreamChangedAt = node.infoAt;
  emitAbout(node, role === node.role ? '+role-change' : '-role-change', `new reported role is ${role}`);
}

/** Usually the old master, back again. Four hello periods leave time to hear if it has in fact been promoted. */
function demoteSecondMaster(node: DataNode): void {
  const patienceMs = 4 * node.group.sentinel.timings['publish-period'];
  imposeMaster(node, node.roleChangedAt, patienceMs, '+convert-to-slave');
}

/** The wait is long because another Sentinel may be repointing the replicas one by one. */
function repointStrayReplica(node: DataNode): void {
  const { upstream } = node.report;
  if (upstream !== null && sameAddress(upstream, node.group.master.address)) return;
  imposeMaster(node, node.upstreamChangedAt, node.group.failoverTimeoutMs, '+fix-slave-config');
}

function imposeMaster(
  node: DataNode,
  wrongSince: number,
  patienceMs: number,
  event: '+convert-to-slave' | '+fix-slave-config',
): void {
  const { master, sentinel } = node.group;
  const hasWaited = sentinel.now - Math.max(wrongSince, node.wentDownAt) > patienceMs;
  if (hasWaited && looksSound(master) && sendReplicaOf(node, master.address)) {
    emitAbout(node, event, '', { to: formatAddress(master.address) });
  }
}

/** `sentinelMasterLooksSane` */
function looksSound({ reportedRole, isDown, infoAt, group }: DataNode): boolean {
  const { now, timings } = group.sentinel;
  return reportedRole === 'master' && !isDown && now - infoAt < 2 * timings['info-period'];
}
