import type { Bytes } from '../base/bytes';
import { formatAddress } from './address';
import { emit } from './events';
import type { Group } from './group';
import { saveState } from './saved-state';
import type { Sentinel } from './sentinel';

const MAX_DESYNC_MS = 1000;

export function adoptEpoch(sentinel: Sentinel, epoch: number): void {
  if (epoch <= sentinel.currentEpoch) return;
  sentinel.currentEpoch = epoch;
  saveState(sentinel);
  emit(sentinel, '+new-epoch', String(epoch), { epoch });
}

/** The random part keeps Sentinels that split one vote from splitting the next. */
export function noteAttempt(group: Group): void {
  const { now, server } = group.sentinel;
  group.lastAttemptAt = now + server.host.random.below(MAX_DESYNC_MS);
}

/**
 * The first to ask in an epoch gets the vote. It is on disk before anyone hears of it, so that a restart cannot
 * lead to a second one (`sentinelVoteLeader`).
 */
export function voteFor(group: Group, candidate: Bytes, epoch: number): void {
  const { sentinel } = group;
  adoptEpoch(sentinel, epoch);
  if (epoch <= group.vote.epoch || epoch < sentinel.currentEpoch) return;
  group.vote = { leader: candidate, epoch };
  saveState(sentinel);
  const isOwn = candidate === sentinel.id;
  emit(sentinel, '+vote-for-leader', `${candidate} ${epoch}`, {
    group: group.name,
    epoch,
    ...(isOwn ? {} : { node: whereIs(group, candidate) }),
  });
  // Having backed another, it leaves that one time to finish.
  if (!isOwn) noteAttempt(group);
}

/** A Sentinel's address, or the start of its id if it is a stranger. */
export function whereIs({ peers }: Group, runId: Bytes): Bytes {
  const peer = peers.find((each) => each.runId === runId);
  return peer === undefined ? runId.slice(0, 8) : formatAddress(peer.address);
}

/** A quorum below the majority makes detection quicker, never the election easier. */
export function votesNeeded(group: Group): number {
  return Math.max(group.majority, group.quorum);
}

/** The votes that this Sentinel knows of, its own included, by candidate. */
export function tally({ peers, vote }: Group, epoch: number): Map<Bytes, number> {
  const counts = new Map<Bytes, number>();
  for (const { leader, epoch: castIn } of [...peers.map((peer) => peer.vote), vote]) {
    if (leader !== null && castIn === epoch) counts.set(leader, (counts.get(leader) ?? 0) + 1);
  }
  return counts;
}

/** A candidate backs whoever is ahead, or else itself. Returns the votes that it has (`sentinelGetLeader`). */
export function standForElection(group: Group, epoch: number): number {
  const { id } = group.sentinel;
  const [ahead] = [...tally(group, epoch)].sort(([, first], [, second]) => second - first).at(0) ?? [id];
  voteFor(group, ahead, epoch);
  return tally(group, epoch).get(id) ?? 0;
}
