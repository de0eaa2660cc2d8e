import type { Bytes } from '../base/bytes';
import { encodeReply } from '../protocol/encode-reply';
import type { Protocol, Reply } from '../protocol/reply';
import { ProtocolError, RequestParser } from '../protocol/request-parser';
import type { Client, Peer } from './client';
import { REPLY_BUFFER_BYTES } from './client-info';
import { ReadAhead } from './read-ahead';
import type { Server } from './server';

/** The host's side of a byte stream. */
export interface Socket {
  /** `host:port` of the far end. */
  readonly address: string;
  /** What was written and is not yet delivered, if delivery takes time. */
  readonly unsentBytes?: number;
  write(bytes: Bytes): void;
  /** Closes once all that was written is delivered. */
  end(): void;
  /** Closes at once, and drops what is not yet delivered. */
  abort?(): void;
}

/** A web page can make a browser send HTTP to a loopback port. Redis hangs up before the body can run. */
const HTTP_WORDS = /^(post|host:)$/i;

/** V8's limit, which is below the default `client-query-buffer-limit`. */
const LONGEST_STRING = 2 ** 29 - 24;
/** Holding back more than this would save no time. */
const LONGEST_WRITE = 64 * 1024;

/** A client that speaks RESP over a socket. The replies to one chunk of requests go out together. */
export class Connection implements Peer {
  readonly client: Client;
  private readonly parser: RequestParser;
  private readonly requests: ReadAhead;
  private output: Bytes = '';
  private isReading = false;
  private hasOverflowed = false;

  constructor(
    private readonly server: Server,
    private readonly socket: Socket,
  ) {
    const authenticated = (): boolean => server.acl.admits(this.client);
    this.parser = new RequestParser({
      maxBulkBytes: () => server.settings['proto-max-bulk-len'],
      authenticated,
    });
    this.requests = new ReadAhead(this.parser, authenticated);
    this.client = server.connect(this);
  }

  get address(): string {
    return this.socket.address;
  }

  get unparsedBytes(): number {
    return this.parser.pendingBytes;
  }

  get unsentBytes(): number {
    return this.output.length + (this.socket.unsentBytes ?? 0);
  }

  /** The host calls this with each chunk that arrives. */
  receive(chunk: Bytes): void {
    const { server, client } = this;
    if (client.isClosed) return;
    server.stats.netInputBytes += chunk.length;
    const isOverLimit = this.unparsedBytes + chunk.length > server.settings['client-query-buffer-limit'];
    if (isOverLimit || this.parser.heldBytes + chunk.length > LONGEST_STRING)
      return server.disconnect(client);
    this.parser.feed(chunk);
    this.resume();
  }

  resume(): void {
    this.isReading = true;
    try {
      this.executeRequests();
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.client.send(this.server.countedError(`ERR ${error.message}`));
      this.server.disconnect(this.client);
    } finally {
      this.isReading = false;
      this.flush();
    }
  }

  /** The host calls this when the far end has gone. */
  hangUp(): void {
    this.server.disconnect(this.client);
  }

  send(reply: Reply, protocol: Protocol): void {
    this.output += encodeReply(reply, protocol);
    if (!this.isReading || this.output.length > LONGEST_WRITE) this.flush();
  }

  write(bytes: Bytes): void {
    this.flush();
    this.socket.write(bytes);
  }

  close(isDropped = false): void {
    this.flush();
    // Waiting for a client that is far behind would keep all its output in memory.
    if (isDropped && this.socket.abort !== undefined) this.socket.abort();
    else this.socket.end();
  }

  /** While the client waits, its further requests stay unparsed. */
  private executeRequests(): void {
    const { server, client, requests } = this;
    while (!client.isClosed && !client.isWaiting && !this.hasOverflowed) {
      const argv = requests.next(client.db.keys);
      if (argv === null) return;
      if (server.commands.named(argv[0]) === undefined && HTTP_WORDS.test(argv[0])) server.disconnect(client);
      else server.execute(client, argv);
    }
  }

  private flush(): void {
    const { output, server } = this;
    if (output === '') return;
    if (this.unsentBytes > REPLY_BUFFER_BYTES && server.clientLimits.hasTooMuchOutput(this.client)) {
      this.hasOverflowed = true;
      server.disconnectSoon(this.client, true);
    }
    this.output = '';
    if (this.hasOverflowed) return;
    server.stats.netOutputBytes += output.length;
    this.socket.write(output);
  }
}
