import { countBelow } from '../../engine/base/sorted';
import type { Action } from '../../engine/world/action';
import type { LoggedAction } from '../../engine/world/simulation';

/** What the learner asked for, or null for time that the running clock let pass. */
export function requestOf(logged: LoggedAction): Action | null {
  return logged.kind === 'run-until' ? logged.request : logged;
}

/** Roughly how many commands these entries stand for. */
export function requestsIn(log: readonly LoggedAction[]): number {
  const requests = (action: LoggedAction): number =>
    action.kind === 'fill' ? action.count : action.kind === 'traffic' ? action.requests : 1;
  return log.reduce((sum, action) => sum + requests(action), 0);
}

/** How far a replay has come, from 0 to 1, after `done` entries. A fraction is part of a workload. */
export function shareDone(log: readonly LoggedAction[], done: number): number {
  const whole = Math.floor(done);
  const requests = requestsIn(log.slice(0, whole)) + (done - whole) * requestsIn(log.slice(whole, whole + 1));
  return requests / Math.max(1, requestsIn(log));
}

/** The page's copy of a world's log, from the end of its set-up. It is what outlives the worker. */
export class Journal {
  readonly log: LoggedAction[] = [];
  /** The indexes of the learner's actions, which are the places where the scrubber stops. */
  readonly stops: number[] = [];
  private readonly listeners = new Set<(firstChanged: number) => void>();

  /** Makes `actions` the end of the log, from `index` on. */
  write(index: number, actions: readonly LoggedAction[]): void {
    this.log.length = index;
    this.stops.length = this.stopsBefore(index);
    for (const action of actions) {
      this.log.push(action);
      const added = this.log.length - 1;
      if (requestOf(action) && !this.isSequel(added)) this.stops.push(added);
    }
    for (const listener of this.listeners) listener(index);
  }

  /** A lab's long run or search is sent in stretches. The later ones belong to the stop that began it. */
  isSequel(index: number): boolean {
    const action = this.log.at(index);
    if (action?.kind !== 'lab' || (action.move as { kind?: unknown } | null)?.kind !== 'continue')
      return false;
    const opening: LoggedAction | undefined = this.log[this.stops[this.stopsBefore(index) - 1]];
    return opening?.kind === 'lab' && opening.lab === action.lab;
  }

  /** The index of the last entry that belongs to the one at `index`. */
  endOf(index: number): number {
    const nextStop = this.stops.at(this.stopsBefore(index + 1)) ?? this.log.length;
    for (let later = nextStop - 1; later > index; later--) if (this.isSequel(later)) return later;
    return index;
  }

  stopsBefore(index: number): number {
    return countBelow(this.stops, index);
  }

  /** Returns the way to stop listening. */
  onChange(listener: (firstChanged: number) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
