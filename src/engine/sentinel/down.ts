import { isArrayReply, type Reply } from '../protocol/reply';
import { emitAbout } from './events';
import type { Group } from './group';
import type { DataNode, Instance, Peer } from './instance';
import { send } from './links';

const ASK_PERIODS_AN_ANSWER_LASTS = 5;

/** How long it has owed a valid reply. */
export function silenceOf(instance: Instance): number {
  const { now } = instance.group.sentinel;
  return now - (instance.unansweredSince ?? (instance.isDisconnected ? instance.lastValidReplyAt : now));
}

/** SDOWN is one Sentinel's opinion, about any kind of instance (`sentinelCheckSubjectivelyDown`). */
export function checkSubjectivelyDown(instance: Instance): void {
  const { sentinel, downAfterMs } = instance.group;
  const isSilent = silenceOf(instance) > downAfterMs;
  const isDown = isSilent || (instance.role === 'master' && isUnfitAsMaster(instance));
  if (isDown === instance.isDown) return;
  instance.isDown = isDown;
  if (isDown) instance.wentDownAt = sentinel.now;
  else instance.wasSentScriptKill = false;
  emitAbout(instance, isDown ? '+sdown' : '-sdown', '', isSilent ? { downAfterMs } : {});
}

/** It answers, but has long called itself a replica, or is still loading long after a restart. */
function isUnfitAsMaster({ reportedRole, roleChangedAt, rebootedAt, group }: DataNode): boolean {
  const { now, timings } = group.sentinel;
  if (rebootedAt !== null && now - rebootedAt > group.rebootDownAfterMs) return true;
  return reportedRole === 'slave' && now - roleChangedAt > group.downAfterMs + 2 * timings['info-period'];
}

/** Others' word counts only while this Sentinel cannot reach the master either. */
export function downReports({ master, peers }: Group): number {
  return master.isDown ? 1 + peers.filter((peer) => peer.saysMasterIsDown).length : 0;
}

export function beliefOf({ master, objectivelyDownAt }: Group): 'up' | 'sdown' | 'odown' {
  if (objectivelyDownAt !== null) return 'odown';
  return master.isDown ? 'sdown' : 'up';
}

/** ODOWN is a count of opinions, about masters only. It is no election (`sentinelCheckObjectivelyDown`). */
export function checkObjectivelyDown(group: Group): void {
  const { master, quorum } = group;
  const reports = downReports(group);
  const isDown = reports >= quorum;
  if (isDown === (group.objectivelyDownAt !== null)) return;
  group.objectivelyDownAt = isDown ? group.sentinel.now : null;
  if (isDown) emitAbout(master, '+odown', `#quorum ${reports}/${quorum}`, { reports, quorum });
  else emitAbout(master, '-odown');
}

/**
 * One command asks two things: whether the master is down, and, if it carries an id in place of `*`, for a vote
 * (`sentinelAskMasterStateToOtherSentinels`).
 */
export function askPeers(group: Group, when: 'now' | 'if-due'): void {
  const { sentinel, master } = group;
  const askPeriod = sentinel.timings['ask-period'];
  for (const peer of group.peers) {
    const age = sentinel.now - peer.answeredAt;
    if (age > ASK_PERIODS_AN_ANSWER_LASTS * askPeriod) forgetAnswer(peer);
    if (!master.isDown || (when === 'if-due' && age < askPeriod)) continue;
    const { ip, port } = master.address;
    const candidate = group.failover === null ? '*' : sentinel.id;
    const question = ['is-master-down-by-addr', ip, String(port), String(sentinel.currentEpoch), candidate];
    send(peer, ['SENTINEL', ...question], (reply) => readAnswer(peer, reply));
  }
}

function forgetAnswer(peer: Peer): void {
  peer.saysMasterIsDown = false;
  if (peer.vote.leader !== null) peer.vote = { leader: null, epoch: peer.vote.epoch };
}

function readAnswer(peer: Peer, reply: Reply): void {
  if (!isArrayReply(reply) || reply.length !== 3) return;
  const [isDown, leader, epoch] = reply;
  if (typeof isDown !== 'number' || typeof leader !== 'string' || typeof epoch !== 'number') return;
  const { sentinel } = peer.group;
  peer.answeredAt = sentinel.now;
  peer.saysMasterIsDown = isDown === 1;
  if (leader === '*') return;
  if (epoch !== peer.vote.epoch) sentinel.log(`${peer.runId} voted for ${leader} ${epoch}`);
  peer.vote = { leader, epoch };
}
