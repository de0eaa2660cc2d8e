import { LOOP_COST, MOST_ACCEPTS_PER_EVENT } from './costs';
import { IoThreads } from './io-threads';
import { type Machine, type ServerLoop, timeWhen } from './machine';
import type { ReadyEvent, Turn } from './picture';
import type { Served } from './served';

const LISTENING_DESCRIPTOR = 6;
const MOST_NOTED_EVENTS = 12;

interface Ready extends ReadyEvent {
  served: Served | null;
}

function readyEvent(served: Served, event: 'read' | 'write'): Ready {
  return { served, event, descriptor: served.connection.client.descriptor, client: served.socket.client };
}

/** Redis's event loop (`aeProcessEvents`), around a real node. */
export class Reactor implements ServerLoop {
  private readonly threads: IoThreads;

  constructor(private readonly machine: Machine) {
    this.threads = new IoThreads(machine.node.server.settings, machine.handlers, machine.tracer);
    for (const socket of machine.kernel.backlog.splice(0)) machine.handlers.admit(socket);
  }

  turn(): boolean {
    const ready = this.poll();
    if (ready === null) return false;
    for (const event of ready) this.dispatch(event);
    this.runTimers();
    this.beforeSleep();
    return true;
  }

  /** `aeApiPoll`. It sleeps until a socket is ready or the next timer is due. */
  private poll(): Ready[] | null {
    const { machine } = this;
    const { agenda, handlers, node, settings, tracer } = machine;
    const watched = handlers.open.size + 1;
    const turn: Turn = { watched, readyCount: 0, ready: [] };
    tracer.turns.push(turn);
    const scanNanos = settings.waitsWith === 'epoll' ? 0 : watched * LOOP_COST.watchedSocket;

    const wakesAt = timeWhen(machine, () => this.readyNow().length > 0, node.nextTimerAt(tracer.now));
    if (wakesAt === null) return null;
    const sleeps = wakesAt > tracer.now;
    tracer.waitUntil('sleep', wakesAt);
    const phase = tracer.spend('poll', LOOP_COST.poll + scanNanos + (sleeps ? LOOP_COST.wakeUp : 0));
    agenda.runUntil(tracer.now);
    const ready = this.readyNow();
    tracer.prolong(phase, ready.length * LOOP_COST.readySocket);
    if (settings.waitsWith !== 'epoll') ready.sort((first, second) => first.descriptor - second.descriptor);

    turn.readyCount = ready.length;
    turn.ready = ready
      .slice(0, MOST_NOTED_EVENTS)
      .map(({ descriptor, client, event }) => ({ descriptor, client, event }));
    return ready;
  }

  private readyNow(): Ready[] {
    const { kernel, handlers } = this.machine;
    const ready: Ready[] = [];
    if (kernel.backlog.length > 0) {
      ready.push({ served: null, event: 'accept', descriptor: LISTENING_DESCRIPTOR, client: null });
    }
    for (const socket of kernel.readable) {
      const served = handlers.open.get(socket);
      if (served !== undefined && !served.isClosing) ready.push(readyEvent(served, 'read'));
    }
    for (const served of handlers.awaitingWritable) ready.push(readyEvent(served, 'write'));
    return ready;
  }

  private dispatch({ served, event }: Ready): void {
    const { agenda, kernel, handlers, tracer, node } = this.machine;
    if (node.hasExited || served?.socket.isClosed) return;
    agenda.runUntil(tracer.now);
    if (served === null) {
      for (const socket of kernel.backlog.splice(0, MOST_ACCEPTS_PER_EVENT)) handlers.accept(socket);
    } else if (event === 'write') {
      handlers.write(served, tracer, 'rest-of-reply');
      handlers.closeIfDone(served);
    } else if (!served.isClosing && !this.threads.postponesRead(served)) {
      handlers.execute(handlers.read(served, tracer));
    }
  }

  /** `processTimeEvents` */
  private runTimers(): void {
    const { node, tracer, handlers } = this.machine;
    const { cron, timers, host } = node.server;
    // Redis times out blocked clients in `beforeSleep`, where the node has a timer for each.
    if (cron.nextTickMicros > host.nowMicros()) return tracer.account('before-sleep', () => timers.runDue());
    const pendingBefore = new Set(handlers.pendingWrites);
    tracer.spend('cron', LOOP_COST.cron, {}, () => timers.runDue());
    for (const served of handlers.pendingWrites) {
      if (!pendingBefore.has(served)) handlers.closeIfDone(served, 'by-cron');
    }
    this.threads.stopIfNeeded();
  }

  /** The replies go out last, after the AOF has been written. */
  private beforeSleep(): void {
    const { node, tracer, handlers } = this.machine;
    this.threads.readPending();
    if (node.hasExited) return;
    const phase = tracer.spend('before-sleep', LOOP_COST.beforeSleep, {}, () => node.server.beforeSleep());
    phase.count = [...handlers.pendingWrites].filter(({ output }) => output !== '').length;
    this.threads.writePending();
  }
}
