import type { Bytes } from '../../base/bytes';
import type { Milestone } from '../../base/milestone';
import type { Directive } from '../../server/feature';
import type { NodeState } from '../site/node';
import type { NodeNumber, Routing } from './move';

export type Role = 'master' | 'replica' | 'sentinel';

/** What one node thinks of another. */
export interface Belief {
  /** `ip:port` */
  address: string;
  /** `suspected` is its own opinion (sdown, PFAIL, a link that is down), `failed` an agreed one (odown, FAIL). */
  health: 'ok' | 'suspected' | 'failed';
  role: Role;
  /** Redis's own word for a health that is not `ok`, such as `sdown`. */
  flag?: string;
}

/** What one feature has to say about a node. */
export interface Portrait<Detail = unknown> {
  /** `ip:port` of the node that it replicates, and whether that link is up. */
  upstream?: { address: string; isUp: boolean };
  offset?: number;
  beliefs?: Belief[];
  /** Plain data for the feature's own drawing. */
  detail: Detail;
}

export type PartName = 'replication' | 'sentinel' | 'cluster';

export interface NodePicture extends Omit<Portrait, 'detail'> {
  number: NodeNumber;
  address: string;
  state: NodeState;
  /** As it sees itself, or last did. */
  role: Role;
  isClustered: boolean;
  /** Nodes reach each other only on the same side. 0 is everyone who was not cut off. */
  side: number;
  delayMs: number;
  keyCount: number;
  startupError: string | null;
  directives: readonly Directive[];
  /** The latest lines of its log. */
  log: Bytes[];
  details: Partial<Record<PartName, unknown>>;
}

export type Topic = PartName | 'client';

/** A node, or 0 for the application's machine. */
export type Party = NodeNumber;

/** The connections of one topic that one party has made to another. */
export interface LinkPicture {
  from: Party;
  to: Party;
  topic: Topic;
}

export interface MessagePicture {
  index: number;
  from: Party;
  to: Party;
  topic: Topic;
  /** A command's name, the first word of a reply, or the type of a bus message. TCP's own are `SYN` and `FIN`. */
  label: string;
  /** PING, PONG, REPLCONF ACK, INFO and hello: what flows even when nothing happens. */
  isRoutine: boolean;
  /** Its beginning. */
  bytes: Bytes;
  length: number;
  sentAtMs: number;
  arrivesAtMs: number;
  fate: 'travelling' | 'held' | 'delivered' | 'dropped';
}

/** What one party has sent to another, and has yet to arrive. */
export interface Convoy {
  /** The oldest that is not routine, or else the oldest. */
  message: MessagePicture;
  /** Apart from routine ones. */
  count: number;
}

export interface EventPicture extends Milestone {
  isMinor: boolean;
  index: number;
  node: NodeNumber;
  atMs: number;
}

export interface AcknowledgedWrite {
  /** Cut short. A transaction or a script counts as the commands in it. */
  argv: Bytes[];
  db: number;
  /** The node that acknowledged it. */
  node: NodeNumber;
  atMs: number;
}

export interface WriteList {
  count: number;
  /** Oldest first. Of very many, only the latest. */
  writes: AcknowledgedWrite[];
}

export interface LedgerPicture {
  acknowledged: number;
  /** No master has them any more. */
  lost: WriteList;
  /** Two masters now serve the same data, and only the older one has these. */
  disputed: WriteList;
}

export interface WriterPicture {
  isRunning: boolean;
  everyMs: number;
  routing: Routing;
  side: number;
  /** The node that it is talking to. */
  node: NodeNumber | null;
  acknowledged: number;
  /** Answered with an error, or not in time. */
  failed: number;
  /** Null if the latest write succeeded. */
  latestError: string | null;
}

export interface NetworkPicture {
  elapsedMs: number;
  mostNodes: number;
  nodes: NodePicture[];
  links: LinkPicture[];
  /** The latest ones, oldest first, as are `events`. */
  messages: MessagePicture[];
  convoys: Convoy[];
  events: EventPicture[];
  ledger: LedgerPicture;
  writer: WriterPicture | null;
}

/** What the page needs to know of a network even while another view is on the stage. */
export interface NetworkStatus {
  nodes: { address: string; state: NodeState; role: Role; isClustered: boolean }[];
  /** The node that the views show, and whether they stay on it. */
  shown: NodeNumber;
  isPinned: boolean;
}
