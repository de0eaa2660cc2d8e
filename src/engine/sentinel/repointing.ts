import { formatAddress, sameAddress } from './address';
import { emitAbout } from './events';
import type { Failover, Group } from './group';
import type { DataNode } from './instance';
import { sendReplicaOf } from './links';

/**
 * Points the other replicas at the promoted one, `parallel-syncs` at a time, since a replica that loads a new
 * copy serves no reads. Returns whether the failover is over (`sentinelFailoverReconfNextSlave`).
 */
export function repointReplicas(group: Group, failover: Failover): boolean {
  const { now, timings } = group.sentinel;
  const { repointing } = failover;
  const others = group.replicas.filter((replica) => replica !== failover.promoted);

  let busy = [...repointing.values()].filter(({ stage }) => stage !== 'done').length;
  for (const replica of others) {
    if (busy >= group.parallelSyncs) break;
    const progress = repointing.get(replica);
    if (progress === undefined) {
      if (repoint(replica, failover, '+slave-reconf-sent')) busy++;
    } else if (progress.stage === 'sent' && now - progress.sentAt > timings['slave-reconf-timeout']) {
      emitAbout(replica, '-slave-reconf-sent-timeout');
      progress.stage = 'done';
    }
  }
  return endIfDone(group, failover, others);
}

/** `sentinelFailoverDetectEnd` */
function endIfDone(group: Group, failover: Failover, others: readonly DataNode[]): boolean {
  if (failover.promoted!.isDown) return false;
  const stageOf = (replica: DataNode): string | undefined => failover.repointing.get(replica)?.stage;
  const isOverdue = group.sentinel.now - failover.stateSince > group.failoverTimeoutMs;
  if (!isOverdue && others.some((replica) => !replica.isDown && stageOf(replica) !== 'done')) return false;

  if (isOverdue) emitAbout(group.master, '+failover-end-for-timeout');
  emitAbout(group.master, '+failover-end');
  if (isOverdue) {
    // A best effort: all the rest at once.
    const rest = others.filter((replica) => stageOf(replica) !== 'done' && stageOf(replica) !== 'sent');
    for (const replica of rest) repoint(replica, failover, '+slave-reconf-sent-be');
  }
  return true;
}

function repoint(
  replica: DataNode,
  { promoted, repointing }: Failover,
  event: '+slave-reconf-sent' | '+slave-reconf-sent-be',
): boolean {
  if (replica.isDisconnected) return false;
  sendReplicaOf(replica, promoted!.address);
  repointing.set(replica, { stage: 'sent', sentAt: replica.group.sentinel.now });
  emitAbout(replica, event, '', { to: formatAddress(promoted!.address) });
  return true;
}

/** A replica's INFO first names the new master, and then shows the link as up. */
export function trackRepointing(replica: DataNode): void {
  const { failover } = replica.group;
  const progress = failover?.repointing.get(replica);
  if (progress === undefined) return;
  const { upstream, isLinkUp } = replica.report;
  if (progress.stage === 'sent' && upstream !== null && sameAddress(upstream, failover!.promoted!.address)) {
    progress.stage = 'inprog';
    emitAbout(replica, '+slave-reconf-inprog');
  }
  if (progress.stage === 'inprog' && isLinkUp) {
    progress.stage = 'done';
    emitAbout(replica, '+slave-reconf-done');
  }
}
