import { adoptEpoch, noteAttempt, standForElection, votesNeeded } from './election';
import { emitAbout, type SentinelEvent } from './events';
import type { Failover, FailoverState, Group } from './group';
import { hurryHellos } from './hello';
import { sendReplicaOf } from './links';
import { bestReplica, rankReplicas } from './ranking';
import { repointReplicas } from './repointing';
import { saveState } from './saved-state';

/** After an attempt, its own or one that it voted for, a Sentinel waits twice `failover-timeout`. */
export function nextAttemptAt({ lastAttemptAt, failoverTimeoutMs }: Group): number {
  return lastAttemptAt + 2 * failoverTimeoutMs;
}

/** Returns whether it began one (`sentinelStartFailoverIfNeeded`). */
export function startFailoverIfDue(group: Group): boolean {
  if (group.objectivelyDownAt === null || group.failover !== null) return false;
  const { sentinel } = group;
  if (sentinel.now >= nextAttemptAt(group)) {
    startFailover(group, false);
    return true;
  }
  if (group.loggedAttemptAt !== group.lastAttemptAt) {
    group.loggedAttemptAt = group.lastAttemptAt;
    const waitSeconds = Math.ceil((nextAttemptAt(group) - sentinel.now) / 1000);
    sentinel.log(`Next failover delay: I will not start a failover for ${waitSeconds} seconds`);
  }
  return false;
}

export function startFailover(group: Group, isForced: boolean): void {
  const { sentinel } = group;
  const epoch = sentinel.currentEpoch + 1;
  adoptEpoch(sentinel, epoch);
  const repointing: Failover['repointing'] = new Map();
  group.failover = {
    epoch,
    isForced,
    state: 'wait_start',
    stateSince: sentinel.now,
    promoted: null,
    repointing,
  };
  emitAbout(group.master, '+try-failover', '', { epoch });
  noteAttempt(group);
}

const STEPS: Record<FailoverState, (group: Group, failover: Failover) => void> = {
  wait_start: awaitElection,
  select_slave: selectReplica,
  send_slaveof_noone: orderPromotion,
  // `confirmPromotion` ends this state, when INFO shows the new role.
  wait_promotion: giveUpOnSlowReplica,
  reconf_slaves(group, failover) {
    if (repointReplicas(group, failover)) enter(group, failover, 'update_config');
  },
  // The tick switches to the new master once it has visited every instance.
  update_config() {},
};

/** One step in each tick (`sentinelFailoverStateMachine`). */
export function advanceFailover(group: Group): void {
  if (group.failover !== null) STEPS[group.failover.state](group, group.failover);
}

function awaitElection(group: Group, failover: Failover): void {
  const { sentinel, master } = group;
  const { epoch, isForced } = failover;
  const votes = standForElection(group, epoch);
  const details = { epoch, votes, needed: votesNeeded(group), voters: group.peers.length + 1 };
  if (votes >= details.needed || isForced) {
    emitAbout(master, '+elected-leader', '', { ...details, forced: Number(isForced) });
    if (sentinel.crashesAt('crash-after-election')) return;
    enter(group, failover, 'select_slave');
    emitAbout(master, '+failover-state-select-slave');
    return;
  }
  const timeoutMs = Math.min(sentinel.timings['election-timeout'], group.failoverTimeoutMs);
  if (sentinel.now - group.lastAttemptAt > timeoutMs) abort(group, '-failover-abort-not-elected', details);
}

function selectReplica(group: Group, failover: Failover): void {
  const ranking = rankReplicas(group);
  group.lastChoice = { epoch: failover.epoch, ranking };
  const replica = bestReplica(group, ranking);
  if (replica === undefined) return abort(group, '-failover-abort-no-good-slave');
  const { priority, offset } = replica.report;
  emitAbout(replica, '+selected-slave', '', { priority, offset, by: ranking.at(1)?.losesOn ?? 'default' });
  failover.promoted = replica;
  enter(group, failover, 'send_slaveof_noone');
  emitAbout(replica, '+failover-state-send-slaveof-noone');
}

function orderPromotion(group: Group, failover: Failover): void {
  const replica = failover.promoted!;
  if (replica.isDisconnected) return giveUpOnSlowReplica(group, failover);
  sendReplicaOf(replica, null);
  emitAbout(replica, '+failover-state-wait-promotion');
  enter(group, failover, 'wait_promotion');
}

function giveUpOnSlowReplica(group: Group, { stateSince }: Failover): void {
  if (group.sentinel.now - stateSince > group.failoverTimeoutMs)
    abort(group, '-failover-abort-slave-timeout');
}

/** The point of no return: the new config epoch is saved and spread, so the failover outlives its leader. */
export function confirmPromotion(group: Group, failover: Failover): void {
  if (failover.state !== 'wait_promotion') return;
  group.configEpoch = failover.epoch;
  enter(group, failover, 'reconf_slaves');
  saveState(group.sentinel);
  emitAbout(failover.promoted!, '+promoted-slave', '', { epoch: failover.epoch });
  if (group.sentinel.crashesAt('crash-after-promotion')) return;
  emitAbout(group.master, '+failover-state-reconf-slaves', '', { parallelSyncs: group.parallelSyncs });
  hurryHellos(group);
}

function enter({ sentinel }: Group, failover: Failover, state: FailoverState): void {
  failover.state = state;
  failover.stateSince = sentinel.now;
}

function abort(group: Group, event: SentinelEvent, details: Record<string, number> = {}): void {
  emitAbout(group.master, event, '', details);
  group.failover = null;
}
