import { connect, createServer, isIPv4, type Socket as TcpSocket } from 'node:net';
import type { Bytes } from '../../src/engine/base/bytes';
import type { Link, LinkListener, Network } from '../../src/engine/base/network';
import { ClientSocket } from './client-socket';
import type { EventLoop } from './event-loop';
import { LOOPBACK } from './options';

const HIGHEST_PORT = 65535;

/** The address to connect to, or null for any that is not this machine's own. No name is ever looked up. */
export function loopbackAddress(host: Bytes): string | null {
  if (host.toLowerCase() === 'localhost') return LOOPBACK;
  return host === '::1' || (isIPv4(host) && host.startsWith('127.')) ? host : null;
}

/** A connection that keeps what is written to it until it has opened, which it may never do. */
class LoopbackLink implements Link {
  listener: LinkListener | null = null;
  private tcp: TcpSocket | null = null;
  private socket: ClientSocket | null = null;
  private early: Bytes = '';

  constructor(readonly address: string) {}

  get unsentBytes(): number {
    return this.socket?.unsentBytes ?? this.early.length;
  }

  get isWanted(): boolean {
    return this.listener !== null || this.early !== '';
  }

  write(bytes: Bytes): void {
    if (this.socket === null) this.early += bytes;
    else this.socket.write(bytes);
  }

  end(): void {
    this.listener = null;
    this.socket?.end();
  }

  abort(): void {
    this.listener = null;
    this.early = '';
    this.tcp?.destroy();
  }

  /** An exception in the engine ends only this link. */
  use(tcp: TcpSocket, loop: EventLoop): void {
    this.tcp = tcp;
    const tell = (work: () => void): unknown => loop.run(work, this) || tcp.destroy();
    const open = (): void => {
      this.socket = new ClientSocket(tcp, loop);
      this.socket.write(this.early);
      if (this.listener === null) this.socket.end();
    };
    if (!tcp.connecting) open();
    tcp.on('connect', () =>
      tell(() => {
        open();
        this.listener?.opened?.();
      }),
    );
    tcp.on('data', (chunk) => tell(() => this.listener?.received(chunk.toString('latin1'))));
    // A refusal or a reset is one more way of being closed, and 'close' follows it.
    tcp.on('error', () => tcp.destroy());
    tcp.on('close', () => tell(() => this.listener?.closed()));
  }
}

/** Real TCP between processes of one machine. Any other address is silent, like one that cannot be reached. */
export class LoopbackNetwork implements Network {
  readonly ip = LOOPBACK;
  private loop: EventLoop | null = null;
  /** A node asks while it starts. Sockets made then would keep alive a process that goes on to fail. */
  private readonly waiting: ((loop: EventLoop) => void)[] = [];

  constructor(private readonly reportFailure: (error: Error) => void) {}

  start(loop: EventLoop): void {
    this.loop = loop;
    for (const work of this.waiting.splice(0)) work(loop);
  }

  dial(host: Bytes, port: number, listener: LinkListener): Link {
    const link = Object.assign(new LoopbackLink(`${host}:${port}`), { listener });
    const address = loopbackAddress(host);
    if (address === null || !(port >= 0 && port <= HIGHEST_PORT)) return link;
    this.onceStarted((loop) => {
      if (link.isWanted) link.use(connect({ host: address, port, noDelay: true }), loop);
    });
    return link;
  }

  listen(port: number, accept: (link: Link) => LinkListener): void {
    this.onceStarted((loop) => {
      const server = createServer({ noDelay: true }, (tcp) => {
        const link = new LoopbackLink(`${tcp.remoteAddress}:${tcp.remotePort}`);
        link.listener = { received: () => undefined, closed: () => undefined };
        link.use(tcp, loop);
        const isAccepted = loop.run(() => {
          const listener = accept(link);
          if (link.listener !== null) link.listener = listener;
        });
        if (!isAccepted) link.abort();
      });
      server.on('error', this.reportFailure).listen(port, LOOPBACK);
    });
  }

  waitOn(link: Link, timeoutMs: number, timedOut: () => void): () => void {
    return this.loop!.waitOn(link, timeoutMs, timedOut);
  }

  private onceStarted(work: (loop: EventLoop) => void): void {
    if (this.loop === null) this.waiting.push(work);
    else work(this.loop);
  }
}
