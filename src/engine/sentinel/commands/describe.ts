import type { Bytes } from '../../base/bytes';
import { mapReply, type Reply } from '../../protocol/reply';
import type { DataNode, Instance, Peer } from '../instance';
import { NEVER } from '../timings';

/** A null leaves its field out. */
type Fields = Record<string, Bytes | number | null>;

/** One entry of SENTINEL MASTERS, REPLICAS or SENTINELS. */
export function describeInstance(instance: Instance): Reply {
  const fields = {
    ...commonFields(instance),
    ...(instance.role === 'sentinel' ? peerFields(instance) : dataNodeFields(instance)),
  };
  return mapReply(
    Object.entries(fields).flatMap(([name, value]) => (value === null ? [] : [name, `${value}`])),
  );
}

/** Zero for what has not happened. */
export function ageOf({ group }: Instance, time: number | null): number {
  return time === null || time === NEVER ? 0 : group.sentinel.now - time;
}

function commonFields(instance: Instance): Fields {
  const { group, address } = instance;
  const isMaster = instance.role === 'master';
  return {
    name: instance.name,
    ip: address.ip,
    port: address.port,
    runid: instance.runId ?? '',
    flags: flagsOf(instance).join(','),
    'link-pending-commands': instance.commandLink?.pending ?? 0,
    'link-refcount': 1,
    'failover-state': isMaster ? (group.failover?.state ?? null) : null,
    'last-ping-sent': ageOf(instance, instance.unansweredSince),
    'last-ok-ping-reply': ageOf(instance, instance.lastValidReplyAt),
    'last-ping-reply': ageOf(instance, instance.lastReplyAt),
    's-down-time': instance.isDown ? ageOf(instance, instance.wentDownAt) : null,
    'o-down-time':
      isMaster && group.objectivelyDownAt !== null ? ageOf(instance, group.objectivelyDownAt) : null,
    'down-after-milliseconds': group.downAfterMs,
  };
}

function flagsOf(instance: Instance): string[] {
  const { failover, objectivelyDownAt } = instance.group;
  const isMaster = instance.role === 'master';
  const repointing = instance.role === 'slave' ? failover?.repointing.get(instance) : undefined;
  return [
    instance.isDown && 's_down',
    isMaster && objectivelyDownAt !== null && 'o_down',
    instance.role,
    instance.isDisconnected && 'disconnected',
    instance.role === 'sentinel' && instance.saysMasterIsDown && 'master_down',
    isMaster && failover !== null && 'failover_in_progress',
    instance === failover?.promoted && 'promoted',
    repointing !== undefined && `reconf_${repointing.stage}`,
    isMaster && failover?.isForced === true && 'force_failover',
    instance.wasSentScriptKill && 'script_kill_sent',
  ].filter((flag) => flag !== false);
}

function dataNodeFields(node: DataNode): Fields {
  return {
    'info-refresh': ageOf(node, node.infoAt),
    'role-reported': node.reportedRole,
    'role-reported-time': ageOf(node, node.roleChangedAt),
    ...(node.role === 'master' ? masterFields(node) : replicaFields(node)),
  };
}

function masterFields({ group }: DataNode): Fields {
  return {
    'config-epoch': group.configEpoch,
    'num-slaves': group.replicas.length,
    'num-other-sentinels': group.peers.length,
    quorum: group.quorum,
    'failover-timeout': group.failoverTimeoutMs,
    'parallel-syncs': group.parallelSyncs,
  };
}

function replicaFields({ report }: DataNode): Fields {
  return {
    'master-link-down-time': report.linkDownMs,
    'master-link-status': report.isLinkUp ? 'ok' : 'err',
    'master-host': report.upstream?.ip ?? '?',
    'master-port': report.upstream?.port ?? 0,
    'slave-priority': report.priority,
    'slave-repl-offset': report.offset,
    'replica-announced': Number(report.isAnnounced),
  };
}

function peerFields(peer: Peer): Fields {
  return {
    'last-hello-message': ageOf(peer, peer.lastHelloAt),
    'voted-leader': peer.vote.leader ?? '?',
    'voted-leader-epoch': peer.vote.epoch,
  };
}
