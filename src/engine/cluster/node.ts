import type { Bytes } from '../base/bytes';
import type { BusLink } from './bus/link';

export const NODE_ID_LENGTH = 40;
export const NODE_ID = /^[a-z0-9]{40}$/;

/** `pfail` is one node's own suspicion. `fail` is the verdict of a majority of the masters. */
export type Health = 'ok' | 'pfail' | 'fail';
/** Null until the node has said what it is. */
export type Role = 'master' | 'replica' | null;

export interface Address {
  /** Empty while unknown. */
  ip: Bytes;
  port: number;
  busPort: number;
}

export const NO_ADDRESS: Address = { ip: '', port: 0, busPort: 0 };

export function isSameAddress(a: Address, b: Address): boolean {
  return a.ip === b.ip && a.port === b.port && a.busPort === b.busPort;
}

/** What one node believes of another, or of itself. Times are Unix milliseconds, and 0 stands for never. */
export class ClusterNode {
  address = NO_ADDRESS;
  hostname: Bytes = '';
  /** Another node has answered at its address. */
  hasLostAddress = false;
  /** Until it answers, it goes by a made-up id. */
  isInHandshake = false;
  /** It is greeted with MEET, which unlike PING makes it take a stranger in. */
  needsMeet = false;

  role: Role = null;
  master: ClusterNode | null = null;
  readonly replicas = new Set<ClusterNode>();
  /** Of two claims to a slot, the one with the higher config epoch wins. */
  configEpoch = 0;
  replicationOffset = 0;
  neverFailsOver = false;
  /** Only a master that is meant to have replicas can be an orphan. */
  expectsReplicas = false;
  orphanedAt = 0;
  /** When this node last voted for one of its replicas. */
  votedAt = 0;

  health: Health = 'ok';
  failedAt = 0;
  /** The masters that cannot reach it, and when each last said so. */
  readonly failureReports = new Map<ClusterNode, number>();
  /** When the PING that is still unanswered went out. */
  pingSentAt = 0;
  pongReceivedAt = 0;
  heardAt = 0;

  /** Two connections join each pair of nodes, one made by either. */
  link: BusLink | null = null;
  inboundLink: BusLink | null = null;

  constructor(
    public id: string,
    readonly createdAt: number,
  ) {}

  get isMaster(): boolean {
    return this.role === 'master';
  }

  get isReplica(): boolean {
    return this.role === 'replica';
  }

  /** The node whose slots and config epoch it speaks for. */
  get shardMaster(): ClusterNode {
    return this.isReplica ? (this.master ?? this) : this;
  }

  get hostAndPort(): string {
    return `${this.address.ip}:${this.address.port}`;
  }

  setMaster(master: ClusterNode | null): void {
    const former = this.master;
    former?.replicas.delete(this);
    if (former?.replicas.size === 0) former.expectsReplicas = false;
    this.master = master;
    if (master === null) return;
    master.replicas.add(this);
    master.expectsReplicas = true;
  }
}
