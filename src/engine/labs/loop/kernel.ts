import type { Bytes } from '../../base/bytes';
import type { Agenda } from './agenda';
import type { ClientName } from './picture';

/** The client's end of a connection. */
export interface FarEnd {
  received(chunk: Bytes): void;
  closed(): void;
  /** Tells the onlooker, not the client, that the server has read from the socket. */
  wasRead(micros: number): void;
}

/** The server's end of a connection, as its kernel holds it. */
export class KernelSocket {
  /** What has arrived and is not yet read. */
  inbox: Bytes = '';
  hasHungUp = false;
  isClosed = false;

  constructor(
    /** Who is using the connection. One from a pool changes hands. */
    public client: ClientName,
    readonly farEnd: FarEnd,
  ) {}

  get isReadable(): boolean {
    return !this.isClosed && (this.inbox !== '' || this.hasHungUp);
  }
}

/** The sockets between the clients and the server. Bytes take half a round trip, however many they are. */
export class Kernel {
  /** Connections that are established, and wait for `accept`. */
  readonly backlog: KernelSocket[] = [];
  /** In the order in which they became so, as epoll keeps them. */
  readonly readable = new Set<KernelSocket>();

  constructor(
    private readonly agenda: Agenda,
    readonly roundTrip: number,
  ) {}

  /** The client may send after a round trip. The handshake's last packet then still has to reach the server. */
  dial(socket: KernelSocket, opened: () => void): void {
    this.agenda.after(this.roundTrip, () => {
      this.toServer(() => this.backlog.push(socket));
      opened();
    });
  }

  send(socket: KernelSocket, bytes: Bytes): void {
    this.toServer(() => {
      socket.inbox += bytes;
      if (socket.isReadable) this.readable.add(socket);
    });
  }

  hangUp(socket: KernelSocket): void {
    this.toServer(() => {
      socket.hasHungUp = true;
      if (socket.isReadable) this.readable.add(socket);
    });
  }

  /** Empty if the client has hung up and all that it sent has been read. */
  read(socket: KernelSocket, mostBytes: number, micros: number): Bytes {
    const chunk = socket.inbox.slice(0, mostBytes);
    socket.inbox = socket.inbox.slice(mostBytes);
    if (!socket.isReadable) this.readable.delete(socket);
    if (chunk !== '') socket.farEnd.wasRead(micros);
    return chunk;
  }

  write(socket: KernelSocket, bytes: Bytes, micros: number): void {
    this.agenda.at(micros + this.roundTrip / 2, () => socket.farEnd.received(bytes));
  }

  close(socket: KernelSocket, micros: number): void {
    socket.isClosed = true;
    this.readable.delete(socket);
    this.agenda.at(micros + this.roundTrip / 2, () => socket.farEnd.closed());
  }

  private toServer(arrive: () => void): void {
    this.agenda.after(this.roundTrip / 2, arrive);
  }
}
