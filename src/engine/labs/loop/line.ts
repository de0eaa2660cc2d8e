import type { Bytes } from '../../base/bytes';
import type { Reply } from '../../protocol/reply';
import { ReplyReader } from '../../protocol/reply-reader';
import { type FarEnd, type Kernel, KernelSocket } from './kernel';
import type { ClientName } from './picture';

export interface Asker {
  client: ClientName;
  wasRead(micros: number): void;
  replied(reply: Reply): void;
  /** The server has hung up. */
  lost(): void;
}

/** A connection as a client library holds it. Like most, it finds out that it was closed only when it is used. */
export class Line implements FarEnd {
  readonly socket: KernelSocket;
  private isOpen = false;
  private asker: Asker | null = null;
  private hasEnded = false;
  private readonly reader = new ReplyReader();

  constructor(
    private readonly kernel: Kernel,
    client: ClientName,
  ) {
    this.socket = new KernelSocket(client, this);
  }

  /** As if the client had connected before the run. */
  openAtOnce(): this {
    this.isOpen = true;
    this.kernel.backlog.push(this.socket);
    return this;
  }

  whenOpen(go: () => void): void {
    if (this.isOpen) return go();
    this.kernel.dial(this.socket, () => {
      this.isOpen = true;
      go();
    });
  }

  ask(asker: Asker, bytes: Bytes): void {
    if (this.hasEnded) return asker.lost();
    this.asker = asker;
    this.socket.client = asker.client;
    this.kernel.send(this.socket, bytes);
  }

  /** Whatever arrives from now on is for nobody. */
  stopListening(): void {
    this.asker = null;
  }

  hangUp(): void {
    this.stopListening();
    this.kernel.hangUp(this.socket);
  }

  received(chunk: Bytes): void {
    this.reader.feed(chunk);
    for (let reply = this.reader.next(); reply !== undefined; reply = this.reader.next()) {
      this.asker?.replied(reply);
    }
  }

  closed(): void {
    this.hasEnded = true;
    this.asker?.lost();
  }

  wasRead(micros: number): void {
    this.asker?.wasRead(micros);
  }
}

/** Lends up to `size` connections, and opens one when it has none to spare. Others wait their turn. */
export class Pool {
  private readonly idle: Line[] = [];
  private readonly waiting = new Set<(line: Line) => void>();
  private lent = 0;

  constructor(
    private readonly size: number,
    private readonly newLine: () => Line,
  ) {}

  /** Starts with a connection that is open already. */
  stock(): void {
    this.idle.push(this.newLine().openAtOnce());
  }

  borrow(take: (line: Line) => void): void {
    this.waiting.add(take);
    this.lend();
  }

  stopWaiting(take: (line: Line) => void): void {
    this.waiting.delete(take);
  }

  giveBack(line: Line, isReusable: boolean): void {
    line.stopListening();
    if (isReusable) this.idle.push(line);
    else line.hangUp();
    this.lent--;
    this.lend();
  }

  private lend(): void {
    const [take] = this.waiting;
    if (take === undefined || this.lent === this.size) return;
    this.waiting.delete(take);
    this.lent++;
    take(this.idle.pop() ?? this.newLine());
  }
}
