import type { Socket as TcpSocket } from 'node:net';
import type { Bytes } from '../../src/engine/base/bytes';
import type { Socket } from '../../src/engine/server/connection';
import type { EventLoop, Flushable } from './event-loop';

const MEGABYTE = 2 ** 20;

/** Holding back more than this would save no time. */
const LONGEST_BATCH = 64 * 1024;

/**
 * A client with this much output unread is not listened to until it catches up. The figure is high because
 * Redis never stops listening, and some clients send a whole pipeline before they read any reply.
 */
export const UNREAD_BYTES_TO_PAUSE = 64 * MEGABYTE;

/** Messages reach a subscriber unasked, so pausing does not hold them back. It is dropped instead. */
const UNREAD_BYTES_TO_DROP = 1024 * MEGABYTE;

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

  write(bytes: Bytes): void {
    if (this.batch === '') this.loop.flushAtEndOfTurn(this);
    this.batch += bytes;
    if (this.batch.length > LONGEST_BATCH) this.flush();
  }

  end(): void {
    this.flush();
    this.tcp.destroySoon();
  }

  flush(): void {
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
