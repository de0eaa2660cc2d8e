import type { Bytes } from '../base/bytes';
import type { Client, ReplicationLink } from '../server/client';
import type { Server } from '../server/server';
import type { History } from './history';
import type { LossReason } from './milestones';

/** Redis has "sent" a snapshot once the kernel has taken its last byte. This much fits into a socket. */
const SOCKET_BUFFER_BYTES = 256 * 1024;

/** What a client has said of itself with REPLCONF. */
export class Introduction {
  ip: Bytes | null = null;
  port = 0;
  /** It can read a snapshot whose length is not known in advance. */
  readsEndMark = false;
  knowsTwoIds = false;
  /** It wants a snapshot but no stream, as `redis-cli --rdb` does. */
  wantsSnapshotOnly = false;
}

/** A master's record of one replica. */
export class Replica implements ReplicationLink {
  readonly type = 'replica';
  /** It waits for a fork, then for the child, then for the socket to take the rest of the snapshot. */
  phase: 'queued' | 'snapshotting' | 'sending' | 'online' = 'queued';
  /** Set for a diskless sync. The stream has to wait for an ACK then, or it would hide the mark. */
  endMark: Bytes | null = null;
  /** The offset at which its stream starts, and that up to which it has been sent. Null before the fork. */
  position: { readonly start: number; sent: number } | null = null;
  ackedOffset = 0;
  /** These are in Unix seconds. */
  ackedAt = 0;
  readonly askedAt: number;
  lossReason: LossReason = 'closed';
  private progress = { unsentBytes: 0, at: 0 };

  constructor(
    private readonly server: Server,
    private readonly history: History,
    readonly client: Client,
    readonly introduction: Introduction,
    /** SYNC, from before Redis 2.8, knows neither offsets nor acknowledgements. */
    readonly usesOldSync: boolean,
  ) {
    this.askedAt = server.unixSeconds;
  }

  get ip(): Bytes {
    return this.introduction.ip ?? this.client.peer.address.replace(/:\d+$/, '');
  }

  get port(): number {
    return this.introduction.port;
  }

  get name(): Bytes {
    return `${this.ip}:${this.port || '<unknown-replica-port>'}`;
  }

  /** As INFO names it. A diskless child lives until the transfer ends. */
  get state(): 'wait_bgsave' | 'send_bulk' | 'online' {
    if (this.phase === 'online') return 'online';
    return this.phase === 'sending' && this.endMark === null ? 'send_bulk' : 'wait_bgsave';
  }

  /** Seconds since its last acknowledgement, whatever the offset in it was. */
  get lag(): number {
    return this.phase === 'online' ? this.server.unixSeconds - this.ackedAt : 0;
  }

  /** The first offset that must stay in the backlog for it. */
  get neededOffset(): number {
    return this.position === null || this.introduction.wantsSnapshotOnly ? Infinity : this.position.sent + 1;
  }

  get outputBytes(): number {
    const { position } = this;
    if (position === null || this.introduction.wantsSnapshotOnly) return 0;
    return this.history.offset - position.sent + Math.min(this.unsentBytes, position.sent - position.start);
  }

  get isDrained(): boolean {
    return this.unsentBytes <= SOCKET_BUFFER_BYTES;
  }

  /** For how many seconds its socket has taken nothing. It is to be asked regularly. */
  measureStall(): number {
    const { unsentBytes, server } = this;
    if (unsentBytes !== this.progress.unsentBytes || this.isDrained) {
      this.progress = { unsentBytes, at: server.unixSeconds };
    }
    return server.unixSeconds - this.progress.at;
  }

  write(bytes: Bytes): void {
    if (this.client.isClosed) return;
    this.server.stats.replicationOutputBytes += bytes.length;
    this.client.peer.write?.(bytes);
  }

  /** Writes that came while it was getting the snapshot have waited in the backlog. */
  sendStream(): void {
    const { position, history } = this;
    if (this.phase !== 'online' || this.endMark !== null || position === null) return;
    if (position.sent === history.offset || history.backlog === null) return;
    this.write(history.backlog.readFrom(position.sent + 1));
    position.sent = history.offset;
  }

  drop(reason: LossReason): void {
    this.lossReason = reason;
    this.server.disconnect(this.client, true);
  }

  private get unsentBytes(): number {
    return this.client.peer.unsentBytes ?? 0;
  }
}
