import type { Bytes } from '../../base/bytes';
import type { Link, LinkListener } from '../../base/network';
import type { ClusterNode } from '../node';
import { decodeMessage, type Message } from './messages';

/** Half of the longest string that V8 can hold. */
const LONGEST_MESSAGE = 2 ** 28;

export interface BusListener {
  connected(link: BusLink): void;
  received(link: BusLink, message: Message): void;
}

/** One connection of the cluster bus. */
export class BusLink implements LinkListener {
  /** For an inbound link, null until its sender is known. */
  node: ClusterNode | null = null;
  isConnected: boolean;
  private readonly socket: Link;
  private isClosed = false;
  private unfinishedLine: Bytes = '';

  constructor(
    private readonly listener: BusListener,
    readonly isInbound: boolean,
    readonly createdAt: number,
    open: (listener: LinkListener) => Link,
  ) {
    this.isConnected = isInbound;
    this.socket = open(this);
  }

  get remoteIp(): Bytes {
    const { address } = this.socket;
    return address.slice(0, address.lastIndexOf(':'));
  }

  get unsentBytes(): number {
    return this.socket.unsentBytes;
  }

  write(bytes: Bytes): void {
    if (!this.isClosed) this.socket.write(bytes);
  }

  close(): void {
    if (!this.isClosed) this.socket.abort();
    this.closed();
  }

  opened(): void {
    this.isConnected = true;
    this.listener.connected(this);
  }

  received(chunk: Bytes): void {
    // Whatever else has found this port, such as a Redis client, is turned away at its first byte.
    if (this.unfinishedLine === '' && chunk[0] !== '{') return this.close();
    if (this.unfinishedLine.length + chunk.length > LONGEST_MESSAGE) return this.close();
    const lines = chunk.split('\n');
    lines[0] = this.unfinishedLine + lines[0];
    this.unfinishedLine = lines.pop()!;
    for (const line of lines) {
      if (this.isClosed) return;
      const message = decodeMessage(line);
      if (message === null) this.close();
      else this.listener.received(this, message);
    }
  }

  closed(): void {
    this.isClosed = true;
    if (this.node?.link === this) this.node.link = null;
    if (this.node?.inboundLink === this) this.node.inboundLink = null;
  }
}
