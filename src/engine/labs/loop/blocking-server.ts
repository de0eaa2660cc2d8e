import { LOOP_COST } from './costs';
import { type Machine, type ServerLoop, timeWhen } from './machine';
import type { PhaseKind } from './picture';
import type { Served } from './served';
import type { Details } from './tracer';

/**
 * A contrast model, which Redis never was: the textbook's first server, around the same node. It accepts one
 * connection, and reads and answers it until the client hangs up. It has no timers, as it can wait for one thing only.
 */
export class BlockingServer implements ServerLoop {
  private current: Served | null = null;

  constructor(private readonly machine: Machine) {}

  turn(): boolean {
    const { kernel, handlers, tracer, node } = this.machine;
    tracer.turns.push({ watched: 1, readyCount: 0, ready: [] });
    const served = this.current;
    if (served === null) {
      if (!this.blockUntil('blocked-accept', () => kernel.backlog.length > 0)) return false;
      const accepted = handlers.accept(kernel.backlog.shift()!);
      this.current = accepted.isClosing ? null : accepted;
      return true;
    }

    const { socket } = served;
    if (!this.blockUntil('blocked-read', () => socket.isReadable, { client: socket.client })) return false;
    handlers.execute(handlers.read(served, tracer));
    if (node.hasExited) return false;
    tracer.account('before-sleep', () => node.server.beforeSleep());
    while (served.output !== '') handlers.write(served, tracer);
    handlers.closeIfDone(served);
    if (socket.isClosed) this.current = null;
    return true;
  }

  /** False if that never comes. */
  private blockUntil(kind: PhaseKind, isOver: () => boolean, details?: Details): boolean {
    const { machine } = this;
    const { agenda, tracer, settings } = machine;
    const wakesAt = timeWhen(machine, isOver, Infinity);
    if (wakesAt === null) tracer.waitUntil(kind, Math.max(agenda.now, settings.durationMs * 1000), details);
    else if (wakesAt > tracer.now) tracer.waitUntil(kind, wakesAt + LOOP_COST.wakeUp / 1000, details);
    return wakesAt !== null;
  }
}
