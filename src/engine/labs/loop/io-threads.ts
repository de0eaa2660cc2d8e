import type { Settings } from '../../server/config/config';
import { LOOP_COST } from './costs';
import type { Hand, Handlers, Input } from './handlers';
import type { Served } from './served';
import type { Tracer } from './tracer';

/**
 * Redis 7.0's threaded I/O. The main thread is one of the `io-threads`. Clients are dealt out afresh for each batch,
 * and all the threads read, or all write, while no command runs. Each is taken to have a core of its own.
 */
export class IoThreads {
  /** `clients_pending_read` */
  private pendingReads: Served[] = [];
  private isActive = false;

  constructor(
    private readonly settings: Settings,
    private readonly handlers: Handlers,
    private readonly tracer: Tracer,
  ) {}

  /** `postponeClientRead`. Only a large batch of writes wakes the threads, so reads alone never do. */
  postponesRead(served: Served): boolean {
    const isTaken = this.isActive && this.settings['io-threads-do-reads'];
    if (!isTaken || served.connection.client.blocked !== null) return false;
    this.pendingReads.unshift(served);
    this.tracer.turns.at(-1)!.postponesReads = true;
    this.tracer.spend('postpone', LOOP_COST.dealClient, { client: served.socket.client });
    return true;
  }

  /** `handleClientsWithPendingReadsUsingThreads` */
  readPending(): void {
    const batch = this.pendingReads.filter(({ isClosing }) => !isClosing);
    this.pendingReads = [];
    if (batch.length === 0) return;
    const inputs: Input[] = [];
    this.shareOut(batch, (served, hand) => inputs.push(this.handlers.read(served, hand)));
    for (const input of inputs) this.handlers.execute(input);
  }

  /** `handleClientsWithPendingWritesUsingThreads`, and then the closing of those that are done with. */
  writePending(): void {
    const { handlers, tracer } = this;
    // Redis adds a client at the head of the list, so the last to be served is the first to be answered.
    const pending = [...handlers.pendingWrites].reverse();
    const batch = pending.filter(({ output }) => output !== '');
    if (batch.length > 0 && this.stopIfNeeded()) {
      for (const served of batch) handlers.write(served, tracer);
    } else if (batch.length > 0) {
      if (!this.isActive) tracer.threadsActive.push([tracer.now, Infinity]);
      this.isActive = true;
      this.shareOut(batch, (served, hand) => handlers.write(served, hand));
    }
    for (const served of pending) handlers.closeIfDone(served);
  }

  /** `stopThreadedIOIfNeeded`. Says whether the main thread is to write alone. */
  stopIfNeeded(): boolean {
    const ioThreads = this.settings['io-threads'];
    if (ioThreads === 1) return true;
    const awaitingReplies = [...this.handlers.pendingWrites].filter(({ output }) => output !== '');
    if (awaitingReplies.length >= 2 * ioThreads) return false;
    if (this.isActive) {
      this.readPending();
      this.isActive = false;
      this.tracer.threadsActive.at(-1)![1] = this.tracer.now;
    }
    return true;
  }

  /** The main thread does its own share, and then spins until the slowest of the others is done. */
  private shareOut(batch: Served[], serve: (served: Served, hand: Hand) => void): void {
    const { tracer } = this;
    const ioThreads = this.settings['io-threads'];
    const others = Array.from({ length: ioThreads - 1 }, (_, index) => this.otherThread(index + 1));
    const hands = [tracer, ...others];
    batch.forEach((served, place) => serve(served, hands[place % ioThreads]));
    const lastDone = Math.max(...hands.map(({ now }) => now));
    tracer.waitUntil('spin', lastDone + LOOP_COST.handOver / 1000, { count: batch.length });
  }

  private otherThread(thread: number): Hand {
    const hand = {
      now: this.tracer.now + LOOP_COST.handOver / 1000,
      spend: (...[kind, nanos, details]: Parameters<Hand['spend']>): void => {
        hand.now = this.tracer.record(kind, thread, hand.now, hand.now + nanos / 1000, details).end;
      },
    };
    return hand;
  }
}
