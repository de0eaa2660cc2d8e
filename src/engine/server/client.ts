import type { Bytes } from '../base/bytes';
import type { Database } from '../keyspace/database';
import type { Protocol, Reply } from '../protocol/reply';
import type { Blocked } from './blocking';
import type { Command } from './command-table';
import type { Watch } from './watches';

/** The far end of a client: a socket, the page's console, or a test. */
export interface Peer {
  /** `host:port` */
  readonly address: string;
  send(reply: Reply, protocol: Protocol): void;
  /** The server hangs up, once what it has sent is delivered. */
  close(): void;
}

/** The commands between MULTI and EXEC. */
export interface Transaction {
  readonly queue: { command: Command; argv: readonly Bytes[] }[];
  /** One of them was refused, so EXEC will run none. */
  isDoomed: boolean;
}

/** What the server knows of one connection. */
export class Client {
  protocol: Protocol = 2;
  name: Bytes | null = null;
  isClosed = false;
  transaction: Transaction | null = null;
  readonly watches: Watch[] = [];
  sawWatchedChange = false;
  blocked: Blocked | null = null;
  /** Requests that arrived while it was blocked. */
  readonly backlog: (readonly Bytes[])[] = [];
  private collected: Reply[] | null = null;

  constructor(
    readonly id: number,
    readonly peer: Peer,
    public db: Database,
  ) {}

  /** Inside EXEC or a script, a blocking command answers at once as if it had timed out. */
  get mayBlock(): boolean {
    return this.collected === null;
  }

  send(reply: Reply): void {
    if (this.collected === null) this.peer.send(reply, this.protocol);
    else this.collected.push(reply);
  }

  /** Returns what would have been sent during `work`. */
  collectReplies(work: () => void): Reply[] {
    const outer = this.collected;
    const replies: Reply[] = (this.collected = []);
    try {
      work();
    } finally {
      this.collected = outer;
    }
    return replies;
  }
}
