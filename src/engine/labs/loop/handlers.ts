import type { Bytes } from '../../base/bytes';
import { checkLoadedFor } from '../../redis';
import type { Server } from '../../server/server';
import { Budget } from './budget';
import { chargeContrasts } from './contrasts';
import { LOOP_COST, MOST_BYTES_PER_READ, MOST_BYTES_PER_WRITE } from './costs';
import type { Kernel, KernelSocket } from './kernel';
import type { PhaseKind } from './picture';
import { Served } from './served';
import type { Settings } from './settings';
import type { Details, Tracer } from './tracer';

const FIRST_CLIENT_PORT = 40_000;
const MOST_NOTED_ARGUMENTS = 6;
const MOST_NOTED_BYTES = 40;

/** A thread that can do a client's I/O. */
export interface Hand {
  readonly now: number;
  spend(kind: PhaseKind, nanos: number, details?: Details): void;
}

/** What was read from a client and has not been executed. */
export interface Input {
  served: Served;
  /** Empty if the client has hung up. */
  chunk: Bytes;
  commands: Bytes[][];
}

function noted(argv: Bytes[]): Bytes[] {
  return argv
    .slice(0, MOST_NOTED_ARGUMENTS)
    .map((word) => (word.length > MOST_NOTED_BYTES ? `${word.slice(0, MOST_NOTED_BYTES)}...` : word));
}

/** What a server does with a socket, whichever way it has found out that the socket is ready. */
export class Handlers {
  readonly open = new Map<KernelSocket, Served>();
  /** `clients_pending_write` */
  readonly pendingWrites = new Set<Served>();
  /** Those with a write handler, as one write did not take all of their output. */
  readonly awaitingWritable = new Set<Served>();
  readonly budget: Budget;
  private accepted = 0;

  constructor(
    private readonly server: Server,
    private readonly kernel: Kernel,
    private readonly tracer: Tracer,
    private readonly settings: Settings,
  ) {
    this.budget = new Budget(server, tracer);
  }

  /** Takes no time, for the connections that were made before the run. */
  admit(socket: KernelSocket): Served {
    const address = `10.0.0.2:${FIRST_CLIENT_PORT + (this.accepted++ % 20_000)}`;
    const served = new Served(this.server, socket, address, (writer) => {
      if (!this.awaitingWritable.has(writer) && !writer.socket.isClosed) this.pendingWrites.add(writer);
    });
    if (!served.isClosing) this.open.set(socket, served);
    else this.turnAway(served);
    return served;
  }

  /** `acceptTcpHandler` */
  accept(socket: KernelSocket): Served {
    const phase = this.tracer.spend('accept', LOOP_COST.accept, { client: socket.client });
    const served = this.admit(socket);
    if (served.isClosing) phase.note = 'rejected';
    return served;
  }

  /** The first half of `readQueryFromClient`. It ends with the first command parsed, as an I/O thread's part does. */
  read(served: Served, hand: Hand): Input {
    const { client } = served.socket;
    const chunk = this.kernel.read(served.socket, MOST_BYTES_PER_READ, hand.now);
    hand.spend('read', LOOP_COST.read + chunk.length * LOOP_COST.copyByte, { client, bytes: chunk.length });
    const commands = served.onlooker.commandsIn(chunk);
    if (commands.length > 0)
      hand.spend('parse', LOOP_COST.parseCommand, { client, argv: noted(commands[0]) });
    this.budget.bytes += chunk.length;
    return { served, chunk, commands };
  }

  /** The second half, which only the main thread ever does. */
  execute({ served, chunk, commands }: Input): void {
    const { connection, socket } = served;
    this.budget.check();
    this.budget.commands += commands.length;
    if (chunk === '') return served.abort();
    if (commands.length === 0) return connection.receive(chunk);
    for (const argv of commands) checkLoadedFor(this.server, argv);
    const details = { client: socket.client, count: commands.length, argv: noted(commands[0]) };
    chargeContrasts(this.settings, this.tracer, commands, details);
    const laterParsing = (commands.length - 1) * LOOP_COST.parseCommand;
    this.tracer.spend('execute', laterParsing, details, () => connection.receive(chunk));
  }

  /** `writeToClient` */
  write(served: Served, hand: Hand, note?: 'rest-of-reply'): void {
    const bytes = served.output.slice(0, MOST_BYTES_PER_WRITE);
    served.output = served.output.slice(bytes.length);
    if (bytes !== '') {
      const details = { client: served.socket.client, bytes: bytes.length, note };
      hand.spend('write', LOOP_COST.write + bytes.length * LOOP_COST.copyByte, details);
      this.kernel.write(served.socket, bytes, hand.now);
      this.budget.bytes += bytes.length;
    }
    this.pendingWrites.delete(served);
    if (served.output === '') this.awaitingWritable.delete(served);
    else this.awaitingWritable.add(served);
  }

  /** `freeClient`, for a client that is done with and has nothing left to send. */
  closeIfDone(served: Served, note?: 'by-cron'): void {
    const { socket } = served;
    if (!served.isClosing || served.output !== '' || socket.isClosed) return;
    this.tracer.spend('close', LOOP_COST.close, { client: socket.client, note }, () =>
      served.connection.hangUp(),
    );
    this.open.delete(socket);
    this.pendingWrites.delete(served);
    this.awaitingWritable.delete(served);
    this.kernel.close(socket, this.tracer.now);
  }

  /** Past `maxclients`, the error is written and the socket closed within the accept. */
  private turnAway(served: Served): void {
    this.pendingWrites.delete(served);
    this.kernel.write(served.socket, served.output, this.tracer.now);
    this.kernel.close(served.socket, this.tracer.now);
  }
}
