import type { Bytes } from '../../base/bytes';
import { isArrayReply, type Reply } from '../../protocol/reply';
import { encodeRequest, ReplyReader } from '../../protocol/reply-reader';
import type { Machine, SocketOwner } from './machine';
import type { Site } from './site';
import type { Socket } from './socket';

/** `reply` is undefined if the connection closed first. */
export type ReplyListener = (reply: Reply | undefined) => void;

/** One connection of an application. It speaks RESP over the simulated network, and takes no time itself. */
export class SiteClient implements SocketOwner {
  readonly sockets = new Set<Socket>();
  /** Gets what no request is waiting for: Pub/Sub messages, pushes, MONITOR's lines. */
  onMessage: ((message: Reply) => void) | null = null;
  /** The server refused or hung up. */
  onClosed: (() => void) | null = null;
  private readonly socket: Socket;
  private readonly reader = new ReplyReader();
  private readonly listeners: (ReplyListener | undefined)[] = [];

  constructor(
    private readonly site: Site,
    readonly machine: Machine,
    /** `ip:port` of the server. */
    readonly address: string,
  ) {
    const colon = address.lastIndexOf(':');
    this.socket = site.wires.dial(this, address.slice(0, colon), Number(address.slice(colon + 1)), {
      received: (chunk) => this.read(chunk),
      closed: () => {
        this.abandonRequests();
        this.onClosed?.();
      },
    });
  }

  get isClosed(): boolean {
    return this.socket.isClosed;
  }

  /** Requests that are sent at one instant travel together, as a pipeline. */
  send(argv: readonly Bytes[], onReply?: ReplyListener): void {
    if (this.isClosed) return this.site.after(0, () => onReply?.(undefined));
    this.listeners.push(onReply);
    this.socket.write(encodeRequest(argv));
  }

  /** Runs the whole site until the reply is here. Throws if the connection closes first, or nothing comes. */
  call(...argv: Bytes[]): Reply {
    const replies: (Reply | undefined)[] = [];
    this.send(argv, (reply) => replies.push(reply));
    this.site.waitFor(() => replies.length > 0, `${argv[0]} at ${this.address}`);
    if (replies[0] === undefined) throw new Error(`${this.address} closed the connection`);
    return replies[0];
  }

  /** Drops the connection and all that is underway. Requests that wait hear nothing more. */
  close(): void {
    this.listeners.length = 0;
    this.socket.abort();
  }

  hear(_socket: Socket, work: () => void): void {
    work();
  }

  willSend(socket: Socket): void {
    this.site.after(0, () => socket.flush(this.site.nowMicros));
  }

  private read(chunk: Bytes): void {
    this.reader.feed(chunk);
    for (let reply = this.reader.next(); reply !== undefined && !this.isClosed; reply = this.reader.next()) {
      if (this.listeners.length === 0 || isPush(reply)) this.onMessage?.(reply);
      else this.listeners.shift()?.(reply);
    }
  }

  private abandonRequests(): void {
    for (const listener of this.listeners.splice(0)) listener?.(undefined);
  }
}

function isPush(reply: Reply): boolean {
  return typeof reply === 'object' && reply !== null && !isArrayReply(reply) && reply.type === 'push';
}
