import type { Bytes } from '../base/bytes';
import { encodeReply } from '../protocol/encode-reply';
import { errorReply, type Protocol, type Reply } from '../protocol/reply';
import { ProtocolError, RequestParser } from '../protocol/request-parser';
import type { Client, Peer } from './client';
import type { Server } from './server';

/** The host's side of a byte stream. */
export interface Socket {
  /** `host:port` of the far end. */
  readonly address: string;
  write(bytes: Bytes): void;
  /** Closes once all that was written is delivered. */
  end(): void;
}

/** A web page can make a browser send HTTP to a loopback port. Redis hangs up before the body can run. */
const HTTP_WORDS = /^(post|host:)$/i;

/** A client that speaks RESP over a socket. The replies to one chunk of requests go out in one write. */
export class Connection implements Peer {
  readonly client: Client;
  private readonly parser: RequestParser;
  private output: Bytes = '';
  private isReading = false;

  constructor(
    private readonly server: Server,
    private readonly socket: Socket,
  ) {
    this.parser = new RequestParser({
      maxBulkBytes: () => server.settings['proto-max-bulk-len'],
      authenticated: () => true,
    });
    this.client = server.connect(this);
  }

  get address(): string {
    return this.socket.address;
  }

  /** The host calls this with each chunk that arrives. */
  receive(chunk: Bytes): void {
    this.server.stats.netInputBytes += chunk.length;
    this.parser.feed(chunk);
    this.isReading = true;
    try {
      this.executeRequests();
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.server.stats.countError('ERR');
      this.client.send(errorReply(`ERR ${error.message}`));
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
    if (!this.isReading) this.flush();
  }

  close(): void {
    this.flush();
    this.socket.end();
  }

  private executeRequests(): void {
    const { server, client, parser } = this;
    while (!client.isClosed) {
      const argv = parser.next();
      if (argv === null) return;
      if (argv[0].length >= 4 && argv[0].length <= 5 && HTTP_WORDS.test(argv[0])) server.disconnect(client);
      else server.execute(client, argv);
    }
  }

  private flush(): void {
    const { output } = this;
    if (output === '') return;
    this.output = '';
    this.server.stats.netOutputBytes += output.length;
    this.socket.write(output);
  }
}
