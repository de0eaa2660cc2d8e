import type { Bytes } from '../base/bytes';
import type { Server } from '../server/server';
import { formatAddress } from './address';
import { beliefOf, downReports, silenceOf } from './down';
import { tally, votesNeeded, whereIs } from './election';
import { nextAttemptAt } from './failover';
import type { FailoverState, Group, Vote } from './group';
import { type Candidate, rankReplicas } from './ranking';
import { sentinelOf } from './sentinel';

// What a Sentinel believes, as plain data. Nodes are named by `ip:port`.

export interface SentinelPicture {
  id: Bytes;
  epoch: number;
  /** Null unless it is in TILT. */
  tiltLeftMs: number | null;
  groups: GroupPicture[];
}

export interface VotePicture {
  /** Null if the vote went to the Sentinel that is pictured. */
  candidate: Bytes | null;
  epoch: number;
}

export interface PeerPicture {
  address: Bytes;
  isDown: boolean;
  saysMasterIsDown: boolean;
  vote: VotePicture | null;
}

export interface GroupPicture {
  name: Bytes;
  master: Bytes;
  /** The address that clients are given. */
  answer: Bytes;
  configEpoch: number;
  belief: 'up' | 'sdown' | 'odown';
  silenceMs: number;
  downAfterMs: number;
  reports: number;
  quorum: number;
  votesNeeded: number;
  vote: VotePicture | null;
  failover: { state: FailoverState; epoch: number; votes: number; promoted: Bytes | null } | null;
  /** How long it must wait before it may stand for election. */
  holdOffMs: number;
  peers: PeerPicture[];
  /** As the replicas stand now. */
  ranking: readonly Candidate[];
  /** As they stood when this Sentinel last led a failover, unless a later one has replaced that. */
  choice: { epoch: number; ranking: readonly Candidate[] } | null;
}

/** Null for a node that is no Sentinel. */
export function sentinelPicture(server: Server): SentinelPicture | null {
  const sentinel = sentinelOf(server);
  if (sentinel === null) return null;
  const { id, currentEpoch, tiltSince, timings, now, groups } = sentinel;
  return {
    id,
    epoch: currentEpoch,
    tiltLeftMs: tiltSince === null ? null : Math.max(0, tiltSince + timings['tilt-period'] - now),
    groups: [...groups.values()].map(groupPicture),
  };
}

function groupPicture(group: Group): GroupPicture {
  const { master, failover, sentinel, lastChoice } = group;
  return {
    name: group.name,
    master: formatAddress(master.address),
    answer: formatAddress(group.currentAddress),
    configEpoch: group.configEpoch,
    belief: beliefOf(group),
    silenceMs: silenceOf(master),
    downAfterMs: group.downAfterMs,
    reports: downReports(group),
    quorum: group.quorum,
    votesNeeded: votesNeeded(group),
    vote: votePicture(group, group.vote),
    failover: failover && {
      state: failover.state,
      epoch: failover.epoch,
      votes: tally(group, failover.epoch).get(sentinel.id) ?? 0,
      promoted: failover.promoted && formatAddress(failover.promoted.address),
    },
    holdOffMs: Math.max(0, nextAttemptAt(group) - sentinel.now),
    peers: group.peers.map(({ address, isDown, saysMasterIsDown, vote }) => ({
      address: formatAddress(address),
      isDown,
      saysMasterIsDown,
      vote: votePicture(group, vote),
    })),
    ranking: rankReplicas(group),
    choice: lastChoice !== null && lastChoice.epoch >= group.configEpoch ? lastChoice : null,
  };
}

function votePicture(group: Group, { leader, epoch }: Vote): VotePicture | null {
  if (leader === null) return null;
  return { candidate: leader === group.sentinel.id ? null : whereIs(group, leader), epoch };
}
