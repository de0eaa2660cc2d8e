import type { Bytes } from '../base/bytes';
import { type Address, formatAddress } from './address';
import type { Channel } from './channel';
import type { Group, Vote } from './group';
import { type Report, UNKNOWN_REPORT } from './report';
import { NEVER } from './timings';

/** What a Sentinel knows of one process that it watches. All times are Unix milliseconds. */
abstract class Watched {
  commandLink: Channel | null = null;
  lastDialAt = NEVER;
  lastPingAt = NEVER;
  /** When the oldest PING without a valid reply was sent. A new instance is owed a reply from the start. */
  unansweredSince: number | null;
  lastReplyAt: number;
  lastValidReplyAt: number;
  lastHelloSentAt: number;
  /** Subjectively down: this Sentinel's own opinion. */
  isDown = false;
  /** It outlasts the recovery, since a node that was down lately is left alone for a while. */
  wentDownAt = NEVER;
  wasSentScriptKill = false;

  constructor(
    readonly group: Group,
    public address: Address,
  ) {
    const { now } = group.sentinel;
    this.unansweredSince = this.lastReplyAt = this.lastValidReplyAt = this.lastHelloSentAt = now;
  }

  /** A link counts from the moment it is dialled. */
  get isDisconnected(): boolean {
    return this.commandLink === null;
  }

  disconnect(): void {
    this.commandLink?.close();
  }
}

export type DataRole = 'master' | 'slave';

/** A master or a replica. `role` is what it should be; `reportedRole` is what it last said it was. */
export class DataNode extends Watched {
  /** Subscribed to the hello channel. */
  helloLink: Channel | null = null;
  runId: Bytes | null = null;
  report: Report = UNKNOWN_REPORT;
  infoText: Bytes | null = null;
  infoAt = NEVER;
  reportedRole: DataRole;
  roleChangedAt: number;
  /** When it was last seen to follow a different master. */
  upstreamChangedAt: number;
  /** Set from a master's restart until its first PONG, under `master-reboot-down-after-period`. */
  rebootedAt: number | null = null;

  constructor(
    group: Group,
    address: Address,
    readonly role: DataRole,
  ) {
    super(group, address);
    this.reportedRole = role;
    this.roleChangedAt = this.upstreamChangedAt = group.sentinel.now;
  }

  get name(): Bytes {
    return this.role === 'master' ? this.group.name : formatAddress(this.address);
  }

  override get isDisconnected(): boolean {
    return this.commandLink === null || this.helloLink === null;
  }

  override disconnect(): void {
    super.disconnect();
    this.helloLink?.close();
  }
}

/** Another Sentinel that watches the same master. */
export class Peer extends Watched {
  readonly role = 'sentinel';
  lastHelloAt = this.group.sentinel.now;
  /** The rest is its latest answer to SENTINEL IS-MASTER-DOWN-BY-ADDR. */
  answeredAt = this.group.sentinel.now;
  saysMasterIsDown = false;
  vote: Vote = { leader: null, epoch: 0 };

  constructor(
    group: Group,
    address: Address,
    readonly runId: Bytes,
  ) {
    super(group, address);
  }

  get name(): Bytes {
    return this.runId;
  }
}

export type Instance = DataNode | Peer;
