import type { Link, LinkListener } from '../../base/network';
import { Connection } from '../../server/connection';
import type { Server } from '../../server/server';
import type { VirtualClock } from '../clock';
import type { Machine, SocketOwner } from './machine';
import type { Socket } from './socket';
import type { Wires } from './wires';

interface Arrival {
  socket: Socket | null;
  work: () => void;
}

/** A blocking read, during which the process hears one link only. */
interface Wait {
  link: Link;
  untilMicros: number;
  timedOut: () => void;
}

/** One life of a node, from its start to its exit: the event loop around a server. */
export class Process implements SocketOwner {
  /** Set as soon as it is assembled. */
  server!: Server;
  readonly sockets = new Set<Socket>();
  /** As by SIGSTOP. */
  isPaused = false;
  /** Set once the server has asked to exit. */
  exitStatus: number | null = null;
  private inbox: Arrival[] = [];
  private unflushed: Socket[] = [];
  private wait: Wait | null = null;

  /** What the server gets as its `Network`. */
  readonly network;

  constructor(
    readonly machine: Machine,
    private readonly clock: VirtualClock,
    wires: Wires,
  ) {
    this.network = {
      ip: machine.ip,
      dial: (host: string, port: number, listener: LinkListener): Link =>
        wires.dial(this, host, port, listener),
      listen: (port: number, accept: (link: Link) => LinkListener): void => {
        machine.ports.set(port, { owner: this, accept });
      },
      waitOn: (link: Link, timeoutMs: number, timedOut: () => void): (() => void) => {
        const wait = (this.wait = { link, untilMicros: clock.nowMicros + timeoutMs * 1000, timedOut });
        return () => {
          if (this.wait === wait) this.wait = null;
        };
      },
    };
  }

  get isWaitingOnLink(): boolean {
    return this.wait !== null;
  }

  get hasArrivals(): boolean {
    return this.inbox.length > 0;
  }

  /** When it next has something to do and is free to do it. */
  get nextTurnMicros(): number {
    const { wait, inbox } = this;
    if (this.isPaused) return Infinity;
    if (wait !== null) {
      const hasAnswer = inbox.some(({ socket }) => socket === wait.link);
      return Math.max(this.clock.nowMicros, hasAnswer ? 0 : wait.untilMicros);
    }
    const hasWork = inbox.length > 0 || this.unflushed.length > 0 || this.exitStatus !== null;
    return Math.max(this.clock.nowMicros, hasWork ? 0 : this.server.timers.nextDueMicros);
  }

  openMainPort(): void {
    this.network.listen(this.server.settings.port, (link) => {
      const connection = new Connection(this.server, link);
      return { received: (chunk) => connection.receive(chunk), closed: () => connection.hangUp() };
    });
  }

  hear(socket: Socket | null, work: () => void): void {
    this.inbox.push({ socket, work });
  }

  willSend(socket: Socket): void {
    this.unflushed.push(socket);
  }

  /** One round of the loop: all that has arrived, the timers that are due, and `beforeSleep`. */
  takeTurn(): void {
    const { server, clock } = this;
    this.readInbox();
    if (this.wait !== null && this.wait.untilMicros <= clock.nowMicros) {
      const { timedOut } = this.wait;
      this.wait = null;
      timedOut();
    }
    if (this.isLooping && server.timers.nextDueMicros <= clock.nowMicros) server.timers.runDue();
    this.finishTurn();
  }

  /** As in Redis, replies leave only after `beforeSleep`, which writes the AOF. */
  finishTurn(): void {
    if (this.isLooping) this.server.beforeSleep();
    const { wait, unflushed } = this;
    if (unflushed.length === 0) return;
    this.unflushed = [];
    for (const socket of unflushed) {
      if (wait === null || socket === wait.link) socket.flush(this.clock.nowMicros);
      else this.unflushed.push(socket);
    }
  }

  /** What the kernel does with the sockets of a process that is gone. */
  closeSockets(how: 'end' | 'abort' | 'vanish', atMicros: number): void {
    this.machine.ports.clear();
    const sockets = new Set([...this.sockets, ...this.unflushed]);
    for (const socket of sockets) {
      if (how !== 'end') socket.vanish();
      if (how === 'end') socket.end();
      else if (how === 'abort') socket.queue('close');
      socket.flush(atMicros);
    }
  }

  private get isLooping(): boolean {
    return this.wait === null && this.exitStatus === null;
  }

  private readInbox(): void {
    const arrivals = this.inbox;
    if (arrivals.length === 0) return;
    this.inbox = [];
    for (const arrival of arrivals) {
      if (this.exitStatus !== null) return;
      // Once something is put off, all after it is too, or a link's chunks could overtake each other.
      const isHeard = this.wait === null ? this.inbox.length === 0 : arrival.socket === this.wait.link;
      if (isHeard) arrival.work();
      else this.inbox.push(arrival);
    }
  }
}
