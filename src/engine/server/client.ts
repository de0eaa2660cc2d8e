import type { Bytes } from '../base/bytes';
import type { Database } from '../keyspace/database';
import type { Protocol, Reply } from '../protocol/reply';
import type { User } from './acl/user';
import type { Blocked } from './blocking';
import type { Call } from './call';
import type { Command } from './command-table';
import type { TrackingState } from './tracking';
import type { Watch } from './watches';

/** The far end of a client: a socket, the page's console, or a test. */
export interface Peer {
  /** `host:port` */
  readonly address: string;
  /** For a peer with buffers: the bytes of requests that wait to be parsed, and of replies to be delivered. */
  readonly unparsedBytes?: number;
  readonly unsentBytes?: number;
  send(reply: Reply, protocol: Protocol): void;
  /** Sends bytes as they are. A peer that is no byte stream cannot become a replica. */
  write?(bytes: Bytes): void;
  /** The server hangs up, once what it has sent is delivered or, if the client is dropped, at once. */
  close(isDropped?: boolean): void;
  /** The client has stopped waiting, so a peer that held back its requests may go on. */
  resume?(): void;
}

/** The commands between MULTI and EXEC. */
export interface Transaction {
  readonly queue: { command: Command; argv: readonly Bytes[] }[];
  queuedBytes: number;
  /** One of them was refused, so EXEC will run none. */
  isDoomed: boolean;
}

export type ClientType = 'normal' | 'replica' | 'pubsub' | 'master';

/** What a connection to a master or a replica is, besides a client. */
export interface ReplicationLink {
  readonly type: 'master' | 'replica';
  /** The part of the command stream that the far end has yet to get. */
  readonly outputBytes: number;
}

export const CLIENT_TYPES: ReadonlyMap<string, ClientType> = new Map([
  ['normal', 'normal'],
  ['slave', 'replica'],
  ['replica', 'replica'],
  ['pubsub', 'pubsub'],
  ['master', 'master'],
]);

/** What the server knows of one connection. */
export class Client {
  protocol: Protocol = 2;
  name: Bytes | null = null;
  isClosed = false;
  isAuthenticated: boolean;
  isMonitor = false;
  isExemptFromEviction = false;
  /** ASKING, which lasts for one request or transaction, and READONLY. */
  isAsking = false;
  readsFromReplica = false;
  link: ReplicationLink | null = null;
  /** Its commands have run once already, on a master or before a restart, so no rule may refuse them. */
  isObeyed = false;
  /** The replication offset after its latest command, which is what WAIT waits for. */
  writeOffset = 0;
  /** Its channels, patterns and shard channels together. */
  subscriptionCount = 0;
  tracking: TrackingState | null = null;
  /** How many requests, the present one included, get no reply: CLIENT REPLY OFF makes it infinite. */
  mutedRequests = 0;

  readonly connectedAt: number;
  lastActiveAt: number;
  lastCommand: Command | null = null;
  /** The request that is being served. */
  request: readonly Bytes[] | null = null;
  /** The EVAL or FCALL whose script is running. */
  scriptCall: Call | null = null;

  transaction: Transaction | null = null;
  readonly watches: Watch[] = [];
  sawWatchedChange = false;
  blocked: Blocked | null = null;
  /** Requests that wait for it to be unblocked, or for CLIENT PAUSE to end. */
  readonly backlog: (readonly Bytes[])[] = [];
  backlogBytes = 0;

  private collected: Reply[] | null = null;
  private readonly heldPushes: Reply[] = [];

  constructor(
    readonly id: number,
    /** Stands for the socket's file descriptor in CLIENT LIST. */
    readonly descriptor: number,
    readonly peer: Peer,
    public db: Database,
    public user: User,
    private readonly clock: { readonly now: number },
  ) {
    this.isAuthenticated = user.isOpenToAll;
    this.connectedAt = this.lastActiveAt = clock.now;
  }

  get type(): ClientType {
    return this.link?.type ?? (this.subscriptionCount > 0 ? 'pubsub' : 'normal');
  }

  /** RESP2 cannot tell a message from a reply, so a subscriber may do little else. */
  get isInSubscribedMode(): boolean {
    return this.subscriptionCount > 0 && this.protocol === 2;
  }

  get isWaiting(): boolean {
    return this.blocked !== null || this.backlog.length > 0;
  }

  /** Inside EXEC or a script, a blocking command answers at once as if it had timed out. */
  get mayBlock(): boolean {
    return this.collected === null && this.scriptCall === null;
  }

  send(reply: Reply): void {
    if (this.collected !== null) this.collected.push(reply);
    else if (this.mutedRequests === 0) this.deliver(reply);
  }

  /** For what the client did not ask for. CLIENT REPLY does not silence it, and a script does not see it. */
  push(message: Reply): void {
    if (this.scriptCall !== null) this.heldPushes.push(message);
    else if (this.collected !== null) this.collected.push(message);
    else this.deliver(message);
  }

  /** Returns what would have been sent during `work`. */
  collectReplies(work: (sent: readonly Reply[]) => void): Reply[] {
    const outer = this.collected;
    const replies: Reply[] = (this.collected = []);
    try {
      work(replies);
    } finally {
      this.collected = outer;
    }
    return replies;
  }

  /** The script of `call` runs its commands as this client, but its SELECT and protocol do not outlast it. */
  lendToScript<Result>(call: Call, script: () => Result): Result {
    const { db, protocol } = this;
    this.scriptCall = call;
    try {
      return script();
    } finally {
      this.scriptCall = null;
      this.db = db;
      this.protocol = protocol;
      for (const message of this.heldPushes.splice(0)) this.push(message);
    }
  }

  /** Ends what was meant for one request only (`resetClient`). */
  finishRequest(): void {
    this.request = null;
    if (this.mutedRequests > 0) this.mutedRequests--;
    this.isAsking &&= this.transaction !== null || this.lastCommand?.name === 'asking';
    if (
      this.tracking !== null &&
      this.transaction === null &&
      !this.lastCommand?.name.startsWith('client|')
    ) {
      this.tracking.isCachingGiven = false;
    }
  }

  private deliver(reply: Reply): void {
    this.lastActiveAt = this.clock.now;
    this.peer.send(reply, this.protocol);
  }
}
