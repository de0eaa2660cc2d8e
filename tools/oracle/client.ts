import type { Bytes } from '../../src/engine/base/bytes';
import type { Server, Wire } from './server';
import { readReply, type WireReply } from './wire-reply';

/** The least of a Redis client: it hides and converts nothing. */
export class Client {
  closed = false;
  bytesReceived = 0;
  private wire!: Wire;
  private unread: Bytes = '';
  private wake = (): void => {};

  static async connect(server: Pick<Server, 'connect'>): Promise<Client> {
    const client = new Client();
    client.wire = await server.connect({
      onData(bytes) {
        client.unread += bytes;
        client.bytesReceived += bytes.length;
        client.wake();
      },
      onClose() {
        client.closed = true;
        client.wake();
      },
    });
    return client;
  }

  write(bytes: Bytes): void {
    if (!this.closed) this.wire.write(bytes);
  }

  send(argv: readonly Bytes[]): void {
    this.write(`*${argv.length}\r\n${argv.map((word) => `$${word.length}\r\n${word}\r\n`).join('')}`);
  }

  /** The next reply if it has arrived. */
  take(): WireReply | null {
    const read = readReply(this.unread, 0);
    if (read === null) return null;
    this.unread = this.unread.slice(read.end);
    return read.reply;
  }

  /** Waits for the next reply. Null means that the connection closed first. */
  async receive(): Promise<WireReply | null> {
    for (;;) {
      const reply = this.take();
      if (reply !== null || this.closed) return reply;
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  async call(...argv: Bytes[]): Promise<WireReply> {
    this.send(argv);
    const reply = await this.receive();
    if (reply === null) throw new Error(`The connection closed before ${argv[0]} was answered`);
    return reply;
  }

  close(): void {
    this.closed = true;
    this.wire.close();
  }
}
