import type { Bytes } from '../base/bytes';
import { type Address, sameAddress } from './address';
import { DataNode, type Instance, Peer } from './instance';
import type { Candidate } from './ranking';
import type { Sentinel } from './sentinel';
import { NEVER } from './timings';

/** The epoch outlasts the name: a Sentinel that forgets whom it voted for still cannot vote twice. */
export interface Vote {
  readonly leader: Bytes | null;
  readonly epoch: number;
}

export type FailoverState =
  'wait_start' | 'select_slave' | 'send_slaveof_noone' | 'wait_promotion' | 'reconf_slaves' | 'update_config';

/** How far a replica is in following the promoted one. */
export interface Repointing {
  stage: 'sent' | 'inprog' | 'done';
  readonly sentAt: number;
}

/** An attempt by this Sentinel to replace the master. */
export interface Failover {
  readonly epoch: number;
  /** SENTINEL FAILOVER needs nobody's agreement. */
  readonly isForced: boolean;
  state: FailoverState;
  stateSince: number;
  promoted: DataNode | null;
  readonly repointing: Map<DataNode, Repointing>;
}

/** One monitored master with its replicas, and the other Sentinels that watch it. */
export class Group {
  master: DataNode;
  replicas: DataNode[] = [];
  peers: Peer[] = [];

  downAfterMs: number;
  failoverTimeoutMs: number;
  parallelSyncs = 1;
  rebootDownAfterMs = 0;
  authUser: Bytes | null = null;
  authPass: Bytes | null = null;
  /** By lower-case name, for servers that use `rename-command`. */
  readonly renamedCommands = new Map<string, Bytes>();

  /** The epoch of the failover that made this node the master. The higher one wins any disagreement. */
  configEpoch = 0;
  /** Null unless the master is objectively down. */
  objectivelyDownAt: number | null = null;
  vote: Vote = { leader: null, epoch: 0 };
  failover: Failover | null = null;
  /** When this Sentinel last began a failover or voted for another's, plus a random delay. */
  lastAttemptAt = NEVER;
  loggedAttemptAt = NEVER;
  /** Redis does not keep this. It lets an onlooker see why the last failover chose as it did. */
  lastChoice: { readonly epoch: number; readonly ranking: readonly Candidate[] } | null = null;

  constructor(
    readonly sentinel: Sentinel,
    readonly name: Bytes,
    address: Address,
    public quorum: number,
  ) {
    this.master = new DataNode(this, address, 'master');
    this.downAfterMs = sentinel.timings['default-down-after'];
    this.failoverTimeoutMs = sentinel.timings['default-failover-timeout'];
  }

  get instances(): Instance[] {
    return [this.master, ...this.replicas, ...this.peers];
  }

  /** Of every Sentinel ever seen, reachable or not. That is why a minority cannot elect a leader. */
  get majority(): number {
    return Math.floor((this.peers.length + 1) / 2) + 1;
  }

  /** What clients are told. It changes as soon as the promotion is seen, before the failover ends. */
  get currentAddress(): Address {
    const { failover } = this;
    const isPromoted = failover?.state === 'reconf_slaves' || failover?.state === 'update_config';
    return (isPromoted ? failover.promoted! : this.master).address;
  }

  replicaAt(address: Address): DataNode | undefined {
    return this.replicas.find((replica) => sameAddress(replica.address, address));
  }

  addReplica(address: Address): DataNode {
    const replica = new DataNode(this, address, 'slave');
    this.replicas.push(replica);
    return replica;
  }

  addPeer(address: Address, runId: Bytes): Peer {
    const peer = new Peer(this, address, runId);
    this.peers.push(peer);
    return peer;
  }

  /** Whether it was known. */
  forgetPeer(runId: Bytes): boolean {
    const peer = this.peers.find((each) => each.runId === runId);
    peer?.disconnect();
    this.peers = this.peers.filter((each) => each !== peer);
    return peer !== undefined;
  }

  /** Starts afresh with the master at `address`, and no replicas. Peers, settings and epochs stay. */
  reset(address: Address): void {
    for (const node of [this.master, ...this.replicas]) node.disconnect();
    const { lastDialAt, lastHelloSentAt, infoAt, infoText } = this.master;
    // The periods run on, so the next INFO may be ten seconds away.
    const rhythm = { lastDialAt, lastHelloSentAt, infoAt, infoText };
    this.master = Object.assign(new DataNode(this, address, 'master'), rhythm);
    this.replicas = [];
    this.objectivelyDownAt = null;
    this.vote = { leader: null, epoch: this.vote.epoch };
    this.failover = null;
    this.lastAttemptAt = NEVER;
  }
}
