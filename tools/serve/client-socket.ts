import type { Socket as TcpSocket } from 'node:net';
import type { Bytes } from '../../src/engine/base/bytes';
import type { Socket } from '../../src/engine/server/connection';
import type { EventLoop, Flushable } from './event-loop';

const MEGABYTE = 2 ** 20;

/**
 * A client with this much output unread is not listened to until it catches up. The figure is high because
 * Redis never stops listening, and some clients send a whole pipeline before they read any reply.
 */
export const UNREAD_BYTES_TO_PAUSE = 64 * MEGABYTE;

/** Pausing does not hold back what a client gets unasked, and `client-output-buffer-limit` may be off. */
const UNREAD_BYTES_TO_DROP = 1024 * MEGABYTE;

/** Only short writes gain by waiting. A long one is many linked strings, which the collector would have to move. */
const MOST_BYTES_HELD = 4096;

/** The way out to one client: one write for each turn of the loop, with back-pressure. */
export class ClientSocket implements Socket, Flushable {
  readonly address: string;
  private batch: Bytes = '';

  constructor(
    private readonly tcp: TcpSocket,
    private readonly loop: EventLoop,
  ) {
    this.address = `${tcp.remoteAddress}:${tcp.remotePort}`;
  }

  get unsentBytes(): number {
    return this.batch.length + this.tcp.writableLength;
  }

  write(bytes: Bytes): void {
    if (this.batch === '') this.loop.flushAtEndOfTurn(this);
    this.batch += bytes;
    if (this.batch.length <= MOST_BYTES_HELD) return;
    if (this.loop.holdsReplies && this.tcp.writableCorked === 0) this.tcp.cork();
    this.passOn();
  }

  end(): void {
    this.loop.flushAtEndOfTurn({ flush: () => this.tcp.destroySoon() });
  }

  abort(): void {
    if (!this.loop.holdsReplies) this.flush();
    this.tcp.destroy();
  }

  flush(): void {
    this.passOn();
    this.tcp.uncork();
  }

  private passOn(): void {
    const { tcp, batch } = this;
    this.batch = '';
    if (batch === '' || !tcp.writable || tcp.write(batch, 'latin1')) return;
    if (tcp.writableLength > UNREAD_BYTES_TO_DROP) {
      tcp.destroy();
    } else if (tcp.writableLength > UNREAD_BYTES_TO_PAUSE && !tcp.isPaused()) {
      tcp.pause().once('drain', () => tcp.resume());
    }
  }
}
