import type { Bytes } from '../base/bytes';
import type { Database } from '../keyspace/database';
import type { Protocol, Reply } from '../protocol/reply';

/** The far end of a client: a socket, the page's console, or a test. */
export interface Peer {
  /** `host:port` */
  readonly address: string;
  send(reply: Reply, protocol: Protocol): void;
  /** The server hangs up, once what it has sent is delivered. */
  close(): void;
}

/** What the server knows of one connection. */
export class Client {
  protocol: Protocol = 2;
  name: Bytes | null = null;
  isClosed = false;

  constructor(
    readonly id: number,
    readonly peer: Peer,
    public db: Database,
  ) {}

  send(reply: Reply): void {
    this.peer.send(reply, this.protocol);
  }
}
