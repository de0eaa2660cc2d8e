import type { Network } from '../base/network';
import type { Database } from '../keyspace/database';
import { replicationOf } from '../replication/replication';
import { log, type LogLevel } from '../server/log';
import type { Server } from '../server/server';
import type { MessageType } from './bus/messages';
import { KeysBySlot } from './keys-by-slot';
import { announceOn, type ClusterMilestones, type MilestoneKind } from './milestones';
import { ClusterNode, NODE_ID_LENGTH } from './node';
import { SlotTable } from './slot-table';

export const BUS_PORT_OFFSET = 10_000;

/** A replica's bid to replace its master. */
export interface Election {
  startsAt: number;
  /** How many of the master's other replicas have more of its stream. */
  rank: number;
  /** Null until the votes are asked for. */
  epoch: number | null;
  votes: number;
}

/** CLUSTER FAILOVER, on the replica that was given it or on its master. */
export interface ManualFailover {
  readonly endsAt: number;
  /** On the master: the replica that asked. */
  readonly replica: ClusterNode | null;
  /** On the replica: where the paused master's stream ends. */
  masterOffset: number | null;
  mayStart: boolean;
}

/** One node's whole view of its cluster. It is plain state: the functions in rules/ act on it. */
export class Cluster {
  /** By id, this node included. */
  readonly nodes = new Map<string, ClusterNode>();
  /** Forgotten ids, and until when gossip may not bring each back. */
  readonly bannedUntil = new Map<string, number>();
  readonly slots = new SlotTable();
  readonly keys = new KeysBySlot();
  myself: ClusterNode;

  /** The cluster's logical clock: the highest epoch that this node has heard of. */
  currentEpoch = 0;
  lastVoteEpoch = 0;
  election: Election | null = null;
  isTooStaleToStand = false;
  manualFailover: ManualFailover | null = null;

  isUp = false;
  /** How many masters serve slots. Only they have a vote. */
  size = 1;
  inMinorityAt = 0;

  /** Work that waits until the event loop is about to sleep, so that it is done once for many changes. */
  readonly due = { failover: false, state: false, save: false };
  readonly sent = new Map<MessageType, number>();
  readonly received = new Map<MessageType, number>();
  overflowedLinks = 0;

  constructor(
    readonly server: Server,
    readonly network: Network,
  ) {
    this.myself = this.addNode();
    this.myself.role = 'master';
  }

  get now(): number {
    return Math.floor(this.server.host.nowMicros() / 1000);
  }

  get nodeTimeout(): number {
    return Number(this.server.settings['cluster-node-timeout']);
  }

  get quorum(): number {
    return Math.floor(this.size / 2) + 1;
  }

  /** A cluster has no other database. */
  get db(): Database {
    return this.server.keyspace.databases[0];
  }

  get replicationOffset(): number {
    const { upstream, offset } = replicationOf(this.server);
    return this.myself.isReplica ? (upstream?.offset ?? 0) : offset;
  }

  /** The other nodes whose ids are known. */
  get peers(): ClusterNode[] {
    return [...this.nodes.values()].filter((node) => node !== this.myself && !node.isInHandshake);
  }

  randomId(): string {
    return this.server.host.random.hex(NODE_ID_LENGTH);
  }

  addNode(id = this.randomId()): ClusterNode {
    const node = new ClusterNode(id, this.now);
    this.nodes.set(id, node);
    return node;
  }

  rename(node: ClusterNode, id: string): void {
    this.nodes.delete(node.id);
    node.id = id;
    this.nodes.set(id, node);
  }

  servesSlots(node: ClusterNode): boolean {
    return node.isMaster && this.slots.heldBy(node).count > 0;
  }

  /** The view has changed, so it has to be judged again and saved. */
  changed(): void {
    this.due.state = true;
    this.due.save = true;
  }

  log(text: string, level: LogLevel = 'warning'): void {
    log(this.server, level, text);
  }

  announce<Kind extends MilestoneKind>(kind: Kind, details: ClusterMilestones[Kind]): void {
    announceOn(this.server, kind, details);
  }
}

const clusters = new WeakMap<Server, Cluster>();

/** Null for a node that was started without `cluster-enabled`. */
export function clusterOf(server: Server): Cluster | null {
  return clusters.get(server) ?? null;
}

export function registerCluster(cluster: Cluster): void {
  clusters.set(cluster.server, cluster);
}
