import type { Bytes } from '../../base/bytes';
import type { LinkListener } from '../../base/network';
import type { Socket } from './socket';

const FIRST_EPHEMERAL_PORT = 40_000;
const EPHEMERAL_PORTS = 10_000;

/** Whatever holds sockets: a node's process, or a simulated client. */
export interface SocketOwner {
  readonly machine: Machine;
  readonly sockets: Set<Socket>;
  /** Everything that arrives passes through here, and waits while the owner is busy or paused. */
  hear(socket: Socket, work: () => void): void;
  /** The socket has something to send. The owner flushes it when it is ready to. */
  willSend(socket: Socket): void;
}

export interface OpenPort {
  owner: SocketOwner;
  accept(socket: Socket): LinkListener;
}

/** A computer with one address. Its kernel answers for closed ports, for as long as it has power. */
export class Machine {
  hasPower = true;
  /** Machines reach each other only on the same side of a partition. */
  side = 0;
  /** Added to the way of everything that it sends or receives. */
  delayMicros = 0;
  readonly ports = new Map<number, OpenPort>();
  private dials = 0;

  constructor(readonly ip: Bytes) {}

  nextEphemeralPort(): number {
    return FIRST_EPHEMERAL_PORT + (this.dials++ % EPHEMERAL_PORTS);
  }
}
