import type { Agenda } from './agenda';
import type { Handlers } from './handlers';
import type { Kernel } from './kernel';
import type { LabNode } from './node';
import type { Settings } from './settings';
import type { Tracer } from './tracer';

/** The parts of one run that a server's loop works with. */
export interface Machine {
  readonly settings: Settings;
  readonly node: LabNode;
  readonly agenda: Agenda;
  readonly kernel: Kernel;
  readonly handlers: Handlers;
  readonly tracer: Tracer;
}

export interface ServerLoop {
  /** Goes round once. False if nothing more can come of it: no client has anything left to do. */
  turn(): boolean;
}

/**
 * Lets the clients act until `isOver`, or until the time `limit`, and returns the time that it stopped at. Once
 * they have nothing left to do and the run's time is up, it returns null.
 */
export function timeWhen(
  { agenda, tracer, settings }: Machine,
  isOver: () => boolean,
  limit: number,
): number | null {
  agenda.runUntil(tracer.now);
  while (!isOver()) {
    if (agenda.nextAt === Infinity && limit >= settings.durationMs * 1000) return null;
    if (agenda.nextAt > limit) return limit;
    agenda.runUntil(agenda.nextAt);
  }
  return agenda.now;
}
