import type { Bytes } from '../base/bytes';

/** What happened to a client. Replies come in brief, on one line. */
export type ClientNote =
  | { kind: 'multi' }
  /** A transaction that can no longer run answers QUEUED, and keeps nothing. */
  | { kind: 'queue'; command: string; isKept: boolean }
  | { kind: 'refuse'; command: Bytes }
  /** The picture of these two is from just before the queue is dropped. */
  | { kind: 'discard' }
  | { kind: 'abort'; cause: 'refusal' | 'watch' }
  /** EXEC has run the command at this place in the queue. */
  | { kind: 'run'; index: number; reply: Bytes; isError: boolean }
  /** Its script has run a command. */
  | { kind: 'call'; line: Bytes; reply: Bytes; isError: boolean }
  | { kind: 'watch'; key: Bytes }
  /** A key that it watches was written. The picture is from just before its watches are dropped. */
  | { kind: 'touch'; key: Bytes }
  | { kind: 'block' }
  /** Its wait is over. The picture is from just after. */
  | { kind: 'serve'; key: Bytes; reply: Bytes }
  | { kind: 'timeout' }
  | { kind: 'subscribe'; name: Bytes }
  | { kind: 'hear'; channel: Bytes; pattern: Bytes | null; message: Bytes }
  | { kind: 'publish'; channel: Bytes; message: Bytes; copies: number }
  /** The picture is from just before the server forgets it. */
  | { kind: 'close' };

/** `client` is the number of a console. */
export type ClientsEvent = ClientNote & { client: number };

export interface QueuedCommand {
  /** Its place in the queue, from 0. */
  index: number;
  line: Bytes;
  /** Null until EXEC has run it. */
  result: { reply: Bytes; isError: boolean } | null;
}

export interface ClientPicture {
  client: number;
  /** A long queue is shown in part. */
  transaction: { queue: QueuedCommand[]; length: number; isDoomed: boolean } | null;
  /** The latest commands of the script that it is running. */
  calls: QueuedCommand[];
  watchCount: number;
  isWatchBroken: boolean;
  blocked: { command: string; remainingMs: number | null } | null;
  subscriptionCount: number;
  /** The messages that it was sent during this step, or the reply that ended its wait. */
  received: Bytes[];
}

/** The lists are of consoles, in the order in which they came. */
export interface KeyInterest {
  db: number;
  key: Bytes;
  /** Null if there is no such key. `text` is a short string's. */
  value: { type: string; length: number; text: Bytes | null } | null;
  watchers: number[];
  waiters: number[];
}

export interface ChannelPicture {
  name: Bytes;
  kind: 'channel' | 'pattern' | 'shard';
  subscribers: number[];
}

export interface ClientsPicture {
  clients: ClientPicture[];
  /** Those that are watched or waited for, and the others too if the database is small. */
  keys: KeyInterest[];
  channels: ChannelPicture[];
  /** How many such keys and channels are left out. */
  moreKeys: number;
  moreChannels: number;
}
