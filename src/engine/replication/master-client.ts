import type { Bytes } from '../base/bytes';
import type { Link } from '../base/network';
import { isErrorReply, type Reply } from '../protocol/reply';
import { encodeRequest } from '../protocol/reply-reader';
import { ProtocolError, RequestParser } from '../protocol/request-parser';
import type { Client, Peer } from '../server/client';
import { log } from '../server/log';
import type { Server } from '../server/server';
import type { History } from './history';

const CHANGES_NOTHING = /^(ping|replconf|select)$/i;

/** To a replica, its master is a client that may write, and gets no replies. */
export class MasterClient implements Peer {
  readonly client: Client;
  private readonly parser = new RequestParser({ maxBulkBytes: () => Infinity, authenticated: () => true });
  /** The bytes as they came, so that replicas of this one get the very same stream and offsets. */
  private unapplied: Bytes = '';
  /** A command that waits for CLIENT PAUSE to end. */
  private held: Bytes[] | null = null;

  constructor(
    private readonly server: Server,
    private readonly history: History,
    private readonly link: Link,
    private readonly onClosed: () => void,
  ) {
    this.client = Object.assign(server.addClient(this), {
      link: { type: 'master', outputBytes: 0 },
      isObeyed: true,
      isAuthenticated: true,
      db: server.keyspace.databases[history.streamDb ?? 0],
    } satisfies Partial<Client>);
  }

  get address(): string {
    return this.link.address;
  }

  get unparsedBytes(): number {
    return this.parser.pendingBytes;
  }

  get readOffset(): number {
    return this.history.offset + this.unapplied.length;
  }

  receive(chunk: Bytes): void {
    this.unapplied += chunk;
    this.parser.feed(chunk);
    this.applyCommands();
  }

  applyCommands(): void {
    const { server, client, parser } = this;
    server.keyspace.ignoresDeadlines = true;
    try {
      while (!client.isClosed && (this.held ??= parser.next()) !== null && !this.mustWait(this.held)) {
        const argv = this.held;
        this.held = null;
        server.execute(client, argv);
        // A transaction counts only when it is whole, so a link that breaks inside one asks for all of it again.
        if (client.transaction === null && !client.isClosed) this.advance();
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      log(server, 'warning', `${error.message} from the master`);
      this.history.streamDb = null;
      server.disconnect(client, true);
    } finally {
      server.keyspace.ignoresDeadlines = false;
    }
  }

  acknowledge(): void {
    this.link.write(encodeRequest(['REPLCONF', 'ACK', String(this.history.offset)]));
  }

  /** An error means that the two nodes no longer hold the same data. */
  send(reply: Reply): void {
    if (!isErrorReply(reply)) return;
    const { server, client } = this;
    const what = `'${reply.text}' after processing the command '${client.lastCommand?.name ?? '<unknown>'}'`;
    log(server, 'warning', `== CRITICAL == This replica is sending an error to its master: ${what}`);
    const { 'propagation-error-behavior': behavior, 'replica-read-only': isReadOnly } = server.settings;
    if (behavior !== 'ignore' && isReadOnly) server.host.exit?.(1);
  }

  close(): void {
    this.link.abort();
    this.onClosed();
  }

  private mustWait(argv: readonly Bytes[]): boolean {
    const { mode } = this.server.pause;
    return mode === 'all' || (mode === 'write' && !CHANGES_NOTHING.test(argv[0]));
  }

  private advance(): void {
    const { history } = this;
    const count = this.unapplied.length - this.parser.pendingBytes;
    history.append(this.unapplied.slice(0, count));
    this.unapplied = this.unapplied.slice(count);
    if (history.streamDb !== null) history.streamDb = this.client.db.id;
  }
}
