import type { Bytes } from '../../base/bytes';
import type { LinkListener } from '../../base/network';
import type { Agenda } from './agenda';
import type { Machine, SocketOwner } from './machine';
import { type Segment, Socket } from './socket';

export interface WireOptions {
  /** One way, between two machines. */
  latencyMicros?: number;
  bytesPerMicro?: number;
}

/** A round trip of half a millisecond and a gigabit a second, as within one data centre. */
const LATENCY_MICROS = 250;
const BYTES_PER_MICRO = 125;
const LOOPBACK_MICROS = 10;
const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];

/** The network between the machines. It delivers in order, holds back what cannot get through, and loses nothing. */
export class Wires {
  readonly machines = new Map<Bytes, Machine>();
  /** Sees every segment as it leaves. Its `fate` changes later. */
  tap: ((segment: Segment) => void) | null = null;
  latencyMicros: number;
  private readonly bytesPerMicro: number;
  private readonly blocked = new Set<Socket>();

  constructor(
    private readonly agenda: Agenda,
    { latencyMicros = LATENCY_MICROS, bytesPerMicro = BYTES_PER_MICRO }: WireOptions,
  ) {
    this.latencyMicros = latencyMicros;
    this.bytesPerMicro = bytesPerMicro;
  }

  dial(owner: SocketOwner, host: Bytes, port: number, listener: LinkListener): Socket {
    const far = LOOPBACK_NAMES.includes(host) ? owner.machine : (this.machines.get(host) ?? null);
    const socket = new Socket(this, owner, owner.machine.nextEphemeralPort(), far, port, true, host);
    socket.listener = listener;
    socket.queue('dial');
    return socket;
  }

  send(from: Socket, kind: Segment['kind'], bytes: Bytes, sentAtMicros: number): void {
    if (from.far === null) return;
    const earliest = sentAtMicros + this.oneWayMicros(from);
    const afterEarlier = Math.max(earliest, from.underway.at(-1)?.arrivesAtMicros ?? 0);
    const arrivesAtMicros = afterEarlier + Math.floor(bytes.length / this.bytesPerMicro);
    const segment: Segment = { from, kind, bytes, sentAtMicros, arrivesAtMicros, fate: 'travelling' };
    if (from.underway.push(segment) === 1) this.expect(segment);
    else if (this.blocked.has(from)) segment.fate = 'held';
    this.tap?.(segment);
  }

  /** To be called when a partition has changed or a machine has come on. TCP would retransmit a little later. */
  retry(): void {
    for (const socket of this.blocked) {
      if (socket.underway.length > 0 && !canReach(socket)) continue;
      this.blocked.delete(socket);
      const earliest = this.agenda.nowMicros + this.oneWayMicros(socket);
      for (const segment of socket.underway) {
        segment.arrivesAtMicros = Math.max(segment.arrivesAtMicros, earliest);
        segment.fate = 'travelling';
      }
      if (socket.underway.length > 0) this.expect(socket.underway[0]);
    }
  }

  private oneWayMicros({ owner: { machine }, far }: Socket): number {
    return far === machine ? LOOPBACK_MICROS : this.latencyMicros + machine.delayMicros + far!.delayMicros;
  }

  /** Only the oldest segment of each socket is on the agenda, so that a dropped or held one blocks no queue. */
  private expect(segment: Segment): void {
    this.blocked.delete(segment.from);
    this.agenda.at(segment.arrivesAtMicros, () => {
      if (segment.fate === 'dropped') return;
      const { from } = segment;
      if (!canReach(from)) return this.hold(from);
      from.underway.shift();
      if (from.underway.length > 0) this.expect(from.underway[0]);
      this.deliver(segment);
    });
  }

  private hold(socket: Socket): void {
    // A caller that gave up before it was ever heard leaves nothing behind.
    if (socket.isClosed && socket.peer === null) return socket.vanish();
    for (const segment of socket.underway) segment.fate = 'held';
    this.blocked.add(socket);
  }

  private deliver(segment: Segment): void {
    const { from, kind } = segment;
    segment.fate = 'delivered';
    if (kind === 'dial') this.answer(from);
    else if (from.peer?.isClosed === false) from.peer.receive(segment);
    else if (kind !== 'close') {
      segment.fate = 'dropped';
      this.reset(from);
    }
  }

  /** The kernel completes a connection even for a process that is paused. */
  private answer(caller: Socket): void {
    const open = caller.far!.ports.get(caller.farPort);
    if (open === undefined) return this.reset(caller);
    const { machine } = caller.owner;
    const host =
      machine === caller.far && caller.address !== `${machine.ip}:${caller.farPort}`
        ? LOOPBACK_NAMES[0]
        : machine.ip;
    const socket = new Socket(this, open.owner, caller.farPort, machine, caller.port, false, host);
    socket.peer = caller;
    caller.peer = socket;
    this.send(socket, 'accept', '', this.agenda.nowMicros);
    open.owner.hear(socket, () => {
      const listener = open.accept(socket);
      if (!socket.isClosed) socket.listener = listener;
    });
  }

  /** The far kernel knows of no such connection, and says so, behind whatever its socket still has underway. */
  private reset(socket: Socket): void {
    if (socket.isClosed || (socket.peer?.underway.length ?? 0) > 0) return;
    this.agenda.at(this.agenda.nowMicros + this.oneWayMicros(socket), () => {
      if (!socket.isClosed) socket.receive({ from: socket, kind: 'close', bytes: '' });
    });
  }
}

function canReach({ owner: { machine }, far }: Socket): boolean {
  return far !== null && far.hasPower && far.side === machine.side;
}
