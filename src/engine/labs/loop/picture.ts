import type { Bytes } from '../../base/bytes';
import type { SlowLogEntry } from '../../server/slow-log';
import type { CHOICES, NumberName, RANGES, Refusal, Settings } from './settings';

// Every time here is in modelled microseconds since the run began.

/** The load's clients are numbered from 1. */
export type ClientName = number | 'guest' | 'idle';

/** Thread 0 is the main thread, and the other numbers are I/O threads. */
export type Thread = number | 'lazy-free' | 'fsync' | 'child';

export type PhaseKind =
  | 'sleep'
  | 'poll'
  | 'accept'
  | 'read'
  | 'parse'
  | 'execute'
  | 'write'
  | 'close'
  | 'cron'
  | 'before-sleep'
  // With I/O threads
  | 'postpone'
  | 'spin'
  // In the background
  | 'free'
  | 'fsync'
  | 'child'
  // In the contrast models
  | 'blocked-accept'
  | 'blocked-read'
  | 'disk'
  | 'search';

/** One thread doing one thing. */
export interface Phase {
  kind: PhaseKind;
  thread: Thread;
  start: number;
  end: number;
  /** Its place in `Trace.turns`. */
  turn: number;
  client?: ClientName;
  bytes?: number;
  /** Of commands, or of clients. */
  count?: number;
  /** The start of the first command that was read. */
  argv?: Bytes[];
  /** A write that the poll asked for; an accept past `maxclients`; a close that cron decided on. */
  note?: 'rest-of-reply' | 'rejected' | 'by-cron';
}

export interface ReadyEvent {
  descriptor: number;
  /** Null for the listening socket. */
  client: ClientName | null;
  event: 'accept' | 'read' | 'write';
}

/** One time round the loop, from one poll to the next. */
export interface Turn {
  watched: number;
  readyCount: number;
  /** The first few. */
  ready: ReadyEvent[];
  /** Its reads were left to the I/O threads, and so to `beforeSleep`. */
  postponesReads?: boolean;
}

export type Failure = 'error' | 'timeout' | 'no-connection' | 'rejected' | 'closed' | 'unanswered';

/** One request, or one pipeline of them, as its client saw it. A moment that never came is null. */
export interface Request {
  client: ClientName;
  commands: number;
  start: number;
  /** When it had a connection, which may have been still opening. */
  borrowedAt: number | null;
  sentAt: number | null;
  /** When the server first read from it. */
  readAt: number | null;
  end: number;
  outcome: 'ok' | Failure;
}

export interface Trace {
  /** In the order of their starts. */
  phases: Phase[];
  turns: Turn[];
  /** Those of the guest and of the first few clients. */
  requests: Request[];
  /** When the I/O threads were active, and so either working or spinning. */
  threadsActive: [start: number, end: number][];
}

export interface GuestReply {
  argv: Bytes[];
  /** The start of the reply, as redis-cli prints it. Null if none came. */
  printed: string | null;
  /** A scan is followed to its end, and `printed` is its last reply. */
  calls: number;
}

export interface Summary {
  /** Counts the runs from 1. */
  number: number;
  settings: Settings;
  endedAt: number;
  /** Set if the run ended before its time. */
  cutShort: 'too-much-work' | 'server-exited' | null;
  /** Of the load's clients, without the guest, as are the failures and latencies. */
  commandsAnswered: number;
  commandsPerSecond: number;
  clientsAnswered: number;
  failures: Partial<Record<Failure, number>>;
  firstError: Bytes | null;
  /** Null if no request was made. A request that failed counts for as long as its client waited. */
  latency: { p50: number; p99: number; worst: number } | null;
  /** Where the main thread's time went. */
  mainThread: Partial<Record<PhaseKind, number>>;
  /** The share of the run in which the main thread was neither asleep nor blocked on a socket. */
  busyShare: number;
  /** The time that the other threads and the child worked. */
  elsewhere: Partial<Record<PhaseKind, number>>;
  calls: { read: number; write: number; accept: number };
  /** As the server counted them, the guest's included. */
  commandsExecuted: number;
  guestReplies: GuestReply[];
  /** Newest first. */
  slowLog: SlowLogEntry[];
  /** How many keys were left in database 0. */
  keysLeft: number;
}

/** Bytes that were written by hand, and what came of them. */
export interface Exchange {
  sent: Bytes;
  /** The commands that these bytes completed. */
  commands: Bytes[][];
  /** Whether the parser holds the start of a command, and waits for more. */
  isIncomplete: boolean;
  received: Bytes;
  /** Of a long answer, only the start is kept. */
  receivedBytes: number;
  isClosed: boolean;
}

export type LoopMove =
  /** `changes` are to the defaults. */
  | { kind: 'run'; changes: Partial<Settings> }
  /** Draws an earlier run again. */
  | { kind: 'show'; number: number }
  /** `text` may hold the escapes of a double-quoted string, such as `\r\n`. Its own line breaks are left out. */
  | { kind: 'send'; text: string }
  | { kind: 'reconnect' }
  | { kind: 'clear' };

export interface LoopPicture {
  /** What the latest move was about. */
  topic: 'runs' | 'bytes';
  /** The latest few, oldest first. */
  runs: Summary[];
  shown: { summary: Summary; trace: Trace } | null;
  /** Why the latest move made no run. */
  refusal: Refusal | null;
  exchanges: Exchange[];
  form: {
    defaults: Settings;
    ranges: typeof RANGES;
    fractional: NumberName[];
    choices: typeof CHOICES;
    longestText: number;
  };
}
