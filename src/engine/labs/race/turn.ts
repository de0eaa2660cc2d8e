export const FAULTS = ['pause', 'crash', 'stop', 'restart', 'failover', 'partition'] as const;
export type Fault = (typeof FAULTS)[number];

/** How often a search may cause each fault. One that is not named is not caused. */
export type Bounds = Partial<Record<Fault, number>>;

/** One decision of the scheduler. */
export type Turn =
  /** A thread runs one line that others could notice, and the local lines after it. */
  | { kind: 'step'; thread: string }
  /** These befall a whole process, with all its threads. */
  | { kind: 'pause' | 'resume' | 'crash'; client: string }
  /** A Redis node, numbered from 1, stops for good or comes back empty. */
  | { kind: 'stop' | 'restart'; node: number }
  /** `pass` lets time run to the next deadline. `replicate` delivers what is on its way to Redis's replica. */
  | { kind: 'pass' | 'replicate' | 'failover' | 'partition' | 'heal' };

export function isFault(kind: Turn['kind']): kind is Fault {
  return (FAULTS as readonly string[]).includes(kind);
}

/** Reads a schedule such as `A B pause:A pass restart:3`. A word in capitals steps that thread. */
export function parseTurns(schedule: string): Turn[] {
  return schedule.split(' ').map((word) => {
    const [kind, subject] = word.split(':');
    if (/^[A-Z]$/.test(word)) return { kind: 'step', thread: word };
    if (subject === undefined) return { kind } as Turn;
    return (/^\d$/.test(subject) ? { kind, node: Number(subject) } : { kind, client: subject }) as Turn;
  });
}
