import type { Bytes } from '../../base/bytes';
import type { Bounds, Experiment, Remedy, Settings, Tuning } from './experiment';

/** How a request ended. */
export type Outcome =
  | 'hit'
  | 'local'
  /** It was knowingly given a copy whose time had run out. */
  | 'oldCopy'
  /** It missed, and found the copy that another request made meanwhile. */
  | 'waited'
  | 'database'
  | 'turnedAway'
  | 'degraded'
  /** The rate limit or the circuit breaker failed it at once. */
  | 'shed'
  | 'timedOut';

/** `waiting` is inside the application: asleep behind a mutex, or in its queue. `pool` waits for a connection. */
export type Place = 'app' | 'redis' | 'waiting' | 'pool' | 'database';

/** One of the sampled requests, with the moment at which it reached each place. */
export interface Journey {
  wants: 'product' | 'hotProduct' | 'madeUp';
  outcome: Outcome;
  stops: { place: Place; atMs: number }[];
}

export type TraceLine = { atMs: number } & (
  | { kind: 'redis'; command: string; reply: string }
  | { kind: 'sql'; statement: string; result: 'row' | 'none' | 'failed'; tookMs: number }
  | { kind: 'wait'; place: 'waiting' | 'pool'; tookMs: number }
  | { kind: 'omitted'; count: number }
);

/** All that one request or background job did. Its lines' times count from its start. */
export interface Trace {
  kind: Outcome | 'refresh' | 'update';
  id: number;
  startMs: number;
  tookMs: number;
  lines: TraceLine[];
}

/** Errors, degraded replies, stale reads and latency are those of real customers only. */
export interface Measures {
  /** Of the requests that looked in a cache. Null if there were none. */
  hitRate: number | null;
  p99Ms: number;
  queries: number;
  errors: number;
  degraded: number;
  staleReads: number;
}

/** A hundredth of a run. Its counts are per second, and its gauges are read at its end. */
export interface Slice extends Measures {
  endMs: number;
  keys: number;
  /** Null unless the failure is a breakdown. */
  hasHotKey: boolean | null;
  busyConnections: number;
  waitingForConnection: number;
  waitingInApp: number;
}

export interface Totals extends Measures {
  customers: number;
  outcomes: Partial<Record<Outcome, number>>;
  madeUp: number;
  madeUpQueries: number;
  /** The queries for the hot product of a breakdown. */
  hotQueries: number;
  longestPoolQueue: number;
  /** For how long the most outdated reply had been outdated. */
  stalestMs: number;
  /** The customers that slept behind a mutex or stood in the application's queue. */
  waiters: number;
  longestWaitMs: number;
  /** The most that Redis held above its baseline. */
  peakBytes: number;
  localCopies: number;
  redisCommands: number;
  warmedRows: number;
}

export interface BloomProbe {
  id: number;
  verdict: 'present' | 'absent' | 'falsePositive';
  offsets: number[];
}

export interface BloomPicture {
  /** The value of the key, as GET gives it. */
  bitmap: Bytes;
  bits: number;
  hashes: number;
  ids: number;
  /** The different made-up ids that were looked up, and those of them that got through. */
  madeUp: number;
  falsePositives: number;
  expectedShare: number;
  probes: BloomProbe[];
}

export interface HotKey {
  key: Bytes;
  /** What OBJECT FREQ replied. */
  frequency: number;
  /** How often it was really asked for, which Redis does not know. */
  requests: number;
}

export interface RunPicture {
  remedies: Remedy[];
  tuning: Tuning;
  connections: number;
  /** The usual queries that the database can serve in a second. */
  capacity: number;
  slices: Slice[];
  totals: Totals;
  journeys: Journey[];
  /** The slowest of each kind. */
  traces: Trace[];
  bloom: BloomPicture | null;
  /** Null until they have been looked for. */
  hotKeys: HotKey[] | null;
}

/** What the page needs to offer experiments. */
export interface Choices {
  settings: Record<keyof Settings, Bounds>;
  tuning: Record<keyof Tuning, Bounds>;
}

export interface TrafficPicture {
  choices: Choices;
  /** Null until one has been set up. */
  experiment: Experiment | null;
  settings: Settings;
  /** When the failure begins, and when an attack or an outage ends. */
  failureMs: [from: number, until: number];
  /** One request in this many has a journey. */
  sampling: number;
  /** From 0 to 1. */
  progress: number;
  runs: RunPicture[];
}
