import type { Bytes } from '../base/bytes';
import type { Cluster } from './cluster';
import type { ClusterNode, Health } from './node';
import { countFailureReports } from './rules/failure';
import type { SlotRange } from './slot-ranges';

const MOST_MOVES = 8;
const MOST_KEYS = 12;
const LONGEST_KEY = 256;

export interface MemberPicture {
  id: string;
  address: string;
  /** The address of its master, for a replica. */
  master: string | null;
  isReplica: boolean;
  health: Health;
  /** Masters that have said they cannot reach it. */
  reports: number;
  configEpoch: number;
  slotCount: number;
  ranges: readonly SlotRange[];
}

export interface MovePicture {
  slot: number;
  direction: 'migrating' | 'importing';
  partner: string;
  keyCount: number;
  /** The first of them. A long name is left out, since a part of it would name another key. */
  keys: Bytes[];
}

/** One node's view of its cluster. */
export interface ClusterPicture {
  id: string;
  isUp: boolean;
  currentEpoch: number;
  quorum: number;
  /** By address, the node itself included. */
  members: MemberPicture[];
  moves: MovePicture[];
  /** Its own bid to replace its master, once it has asked for votes. */
  election: { epoch: number; votes: number } | null;
}

export function clusterPicture(cluster: Cluster): ClusterPicture {
  const { myself, election, isUp, currentEpoch, quorum } = cluster;
  const members = [myself, ...cluster.peers].map((node) => memberPicture(cluster, node));
  const isStanding = myself.master?.health === 'fail' && election !== null;
  return {
    id: myself.id,
    isUp,
    currentEpoch,
    quorum,
    members: members.sort((a, b) => a.address.localeCompare(b.address, 'en', { numeric: true })),
    moves: [...movePictures(cluster, 'migrating'), ...movePictures(cluster, 'importing')],
    election: isStanding && election.epoch !== null ? { epoch: election.epoch, votes: election.votes } : null,
  };
}

function memberPicture(cluster: Cluster, node: ClusterNode): MemberPicture {
  const { count, ranges } = cluster.slots.heldBy(node);
  // A node that has met nobody does not know its own IP yet.
  const isAlone = node === cluster.myself && node.address.ip === '';
  return {
    id: node.id,
    address: (isAlone ? cluster.network.ip : '') + node.hostAndPort,
    master: node.master?.hostAndPort ?? null,
    isReplica: node.isReplica,
    health: node.health,
    reports: countFailureReports(cluster, node),
    configEpoch: node.shardMaster.configEpoch,
    slotCount: count,
    ranges,
  };
}

function movePictures({ slots, keys }: Cluster, direction: MovePicture['direction']): MovePicture[] {
  return [...slots[direction]].slice(0, MOST_MOVES).map(([slot, partner]) => ({
    slot,
    direction,
    partner: partner.hostAndPort,
    keyCount: keys.countIn(slot),
    keys: keys.keysIn(slot, MOST_KEYS).filter((key) => key.length <= LONGEST_KEY),
  }));
}
