import type { Bytes } from '../base/bytes';
import type { Value } from '../values/value';
import type { Call } from './call';
import type { Client } from './client';

/** The classes of `notify-keyspace-events`. */
export type EventClass =
  | 'generic'
  | 'string'
  | 'list'
  | 'set'
  | 'hash'
  | 'zset'
  | 'stream'
  | 'expired'
  | 'evicted'
  | 'key-miss'
  | 'new';

/** Where the parts of a server hear of each other. Each list is called in the order of its entries. */
export class Hooks {
  /** `client` is null when the server itself made the change. */
  readonly keyModified: ((db: number, key: Bytes, client: Client | null) => void)[] = [];
  readonly keyEvent: ((db: number, key: Bytes, eventClass: EventClass, event: string) => void)[] = [];
  readonly keyAdded: ((db: number, key: Bytes, value: Value) => void)[] = [];
  readonly valueDropped: ((db: number, key: Bytes, value: Value) => void)[] = [];
  /** Just before these databases are emptied. */
  readonly flushing: ((dbs: readonly number[]) => void)[] = [];
  /** Just before two databases exchange their data. */
  readonly swapping: ((first: number, second: number) => void)[] = [];
  /** A write, in the form that gives the same result when it is replayed from the AOF or on a replica. */
  readonly propagate: ((db: number, argv: readonly Bytes[], targets: number) => void)[] = [];
  /** After every handler, those that EXEC or a script calls included. */
  readonly commandFinished: ((call: Call, micros: number) => void)[] = [];
  /** After a request, or the serving of a blocked client, once its reply is sent. */
  readonly unitFinished: (() => void)[] = [];
  /** On RESET, and before `clientClosed`: the client leaves every mode that it was in. */
  readonly clientReset: ((client: Client) => void)[] = [];
  readonly clientClosed: ((client: Client) => void)[] = [];
  /** A section of INFO, such as `Stats`, is about to be shown. A hook may set its fields. */
  readonly info: ((title: string, fields: Record<string, string | number>) => void)[] = [];
  /** An image of the whole dataset was made at this instant, or has now been loaded: an RDB, or an AOF's base. */
  readonly snapshotTaken: ((bytes: Uint8Array) => void)[] = [];
  readonly snapshotLoaded: ((bytes: Uint8Array) => void)[] = [];
  readonly cron: (() => void)[] = [];
  readonly beforeSleep: (() => void)[] = [];
}

/** Returns the way to take it out again. */
export function addHook<Hook>(hooks: Hook[], hook: NoInfer<Hook>): () => void {
  hooks.push(hook);
  return () => void hooks.splice(hooks.indexOf(hook), 1);
}
