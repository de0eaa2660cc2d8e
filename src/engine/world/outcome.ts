import type { Bytes } from '../base/bytes';
import type { Frame, ViewName } from '../frames/frame';
import type { Subject } from '../frames/subject';
import type { Protocol, Reply } from '../protocol/reply';
import type { Workload } from './action';
import type { ClientState } from './client-state';
import type { NetworkStatus } from './network/picture';

export type Cause =
  | { kind: 'command'; client: number; argv: Bytes[] }
  /** Cron and the server's other timers, or what another node has sent. */
  | { kind: 'cron'; isFromNetwork?: true }
  | { kind: 'workload'; workload: Workload; hits: number; misses: number; errors: number };

/** Frames of one kind that came after a view's cap, and were only counted. */
export interface Omitted {
  view: ViewName;
  kind: string;
  count: number;
}

/** One entry of the timeline: a command, a workload, or a cron tick that did something. */
export interface Step {
  cause: Cause;
  /** Virtual time since the world began, and the modelled time that the step took. */
  atMicros: number;
  durationMicros: number;
  /** In the order in which they happened, all views mixed. */
  frames: Frame[];
  omitted: Omitted[];
  /** The first few values that the step looked up or created. */
  opened: Subject[];
}

export interface WorldStatus {
  /** Virtual time since the world began. */
  elapsedMs: number;
  /** The database that client 1 has selected, and how many keys it holds. */
  db: number;
  keyCount: number;
  /** How far the clock must advance for a deadline in that database to pass next, if there is one. */
  msToNextExpiry: number | null;
  /** One for each open console. */
  clients: ClientState[];
  network?: NetworkStatus;
}

export interface Delivery {
  client: number;
  protocol: Protocol;
  reply: Reply;
  /** It is redis-cli's own line, such as a notice of a redirect, and no server's. */
  isRemark?: true;
}

export interface Outcome {
  /** What the clients received. An ordinary command has exactly one. */
  deliveries: Delivery[];
  steps: Step[];
  status: WorldStatus;
}
