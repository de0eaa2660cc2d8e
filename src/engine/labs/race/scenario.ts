import type { InvariantName } from './invariants';
import type { Row } from './models/database';
import type { Target } from './program';
import type { Bounds, Fault } from './turn';

export type Role =
  'writer' | 'reader' | 'buyer' | 'client' | 'watchdog' | 'replica' | 'listener' | 'flusher' | 'worker';

export interface ThreadPlan {
  name: string;
  role: Role;
  /** The client whose variables and fate it shares, if it is not a process of its own. */
  of?: string;
  /** It runs from the start, and is started again after a crash. Any other thread may arrive at any time. */
  isService?: boolean;
  program: readonly string[];
}

export interface Scenario {
  threads: readonly ThreadPlan[];
  invariants: readonly InvariantName[];
  /** What a search may cause unless it is told otherwise. */
  bounds: Bounds;
  /** What can fail here, beside a pause and a crash. */
  faults?: readonly Fault[];
  /** So many independent nodes, one by default, or a primary with a replica. */
  redis?: number | 'replicated';
  /** Commands that Redis has run before the start. */
  setup?: readonly string[];
  /** The one row of the SQL table `item`. */
  row?: Row;
  /** Who cannot reach what during a partition. With replicated Redis, the client stays with the old primary. */
  cutOff?: { client: string; from: Target };
}
