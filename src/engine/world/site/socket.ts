import type { Bytes } from '../../base/bytes';
import type { Link, LinkListener } from '../../base/network';
import type { Machine, SocketOwner } from './machine';
import type { Wires } from './wires';

/** What one end of a link has sent to the other. */
export interface Segment {
  readonly from: Socket;
  readonly kind: 'dial' | 'accept' | 'data' | 'close';
  readonly bytes: Bytes;
  readonly sentAtMicros: number;
  /** Put off when a partition that held it back has healed. */
  arrivesAtMicros: number;
  fate: 'travelling' | 'held' | 'delivered' | 'dropped';
}

/** One end of a simulated TCP connection. */
export class Socket implements Link {
  readonly address: string;
  /** Null once this end has closed. */
  listener: LinkListener | null = null;
  /** Null until the far end has accepted. */
  peer: Socket | null = null;
  /** Written, and not yet read by the far end. */
  unsentBytes = 0;
  isClosed = false;
  /** Sent and not yet arrived, oldest first. */
  readonly underway: Segment[] = [];
  private unflushed: Omit<Segment, 'from' | 'sentAtMicros' | 'arrivesAtMicros' | 'fate'>[] = [];

  /** `far` is null for an address that no machine has. */
  constructor(
    private readonly wires: Wires,
    readonly owner: SocketOwner,
    readonly port: number,
    readonly far: Machine | null,
    readonly farPort: number,
    /** Whether this end made the connection. */
    readonly isCaller: boolean,
    farHost: Bytes,
  ) {
    this.address = `${farHost}:${farPort}`;
    owner.sockets.add(this);
  }

  write(bytes: Bytes): void {
    if (this.isClosed || bytes === '') return;
    this.unsentBytes += bytes.length;
    const earlier = this.unflushed.at(-1)?.kind === 'data' ? this.unflushed.pop()!.bytes : '';
    this.queue('data', earlier + bytes);
  }

  end(): void {
    if (this.isClosed) return;
    this.markClosed();
    this.queue('close');
  }

  abort(): void {
    if (this.isClosed) return;
    this.vanish();
    this.queue('close');
  }

  /** Closes without a word to the far end, as when the power fails. */
  vanish(): void {
    this.markClosed();
    this.unflushed = [];
    for (const segment of this.underway.splice(0)) segment.fate = 'dropped';
  }

  queue(kind: Segment['kind'], bytes: Bytes = ''): void {
    if (this.unflushed.push({ kind, bytes }) === 1) this.owner.willSend(this);
  }

  flush(atMicros: number): void {
    for (const { kind, bytes } of this.unflushed) this.wires.send(this, kind, bytes, atMicros);
    this.unflushed = [];
  }

  /** Passes on what has arrived, once the owner gets round to it. */
  receive({ from, kind, bytes }: Pick<Segment, 'from' | 'kind' | 'bytes'>): void {
    this.owner.hear(this, () => {
      const { listener } = this;
      from.unsentBytes -= bytes.length;
      if (kind === 'data') listener?.received(bytes);
      else if (kind === 'accept') listener?.opened?.();
      else if (!this.isClosed) {
        this.vanish();
        listener?.closed();
      }
    });
  }

  private markClosed(): void {
    this.isClosed = true;
    this.listener = null;
    this.owner.sockets.delete(this);
  }
}
