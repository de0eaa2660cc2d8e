import type { Bytes } from '../base/bytes';
import { WRONG_TYPE } from '../base/errors';
import type { Access, Database } from '../keyspace/database';
import type { Keyspace } from '../keyspace/keyspace';
import type { Reply } from '../protocol/reply';
import type { Value, ValueType } from '../values/value';
import type { Client } from './client';
import type { Command } from './command-table';
import type { EventClass } from './hooks';
import type { Server } from './server';

/** The handler has sent its replies itself, or will when the client is unblocked. */
export const NO_REPLY = Symbol('no reply');

/** Returns the reply, or throws a `CommandError`. */
export type Handler = (call: Call) => Reply | typeof NO_REPLY;

/** By declared name, such as `get` or `config|get`. */
export type Handlers = Readonly<Record<string, Handler>>;

/** A class of values, such as `HashValue`. */
export interface ValueClass<Kind extends Value> {
  readonly type: ValueType;
  readonly prototype: Kind;
}

/**
 * One run of a command, and a handler's way to everything. Every write is announced through it, which serves
 * the dirty count, WATCH, tracking, notifications and propagation alike.
 */
export class Call {
  /** How many changes this command has made. One that made none is not propagated. */
  changes = 0;
  /** What is propagated in place of `argv`. */
  rewritten: readonly (readonly Bytes[])[] | null = null;
  private redacted: Bytes[] | null = null;

  constructor(
    readonly server: Server,
    readonly client: Client,
    readonly command: Command,
    readonly argv: readonly Bytes[],
  ) {}

  get db(): Database {
    return this.client.db;
  }

  get keyspace(): Keyspace {
    return this.server.keyspace;
  }

  /** The arguments as MONITOR and the slow log may show them. */
  get shownArgv(): readonly Bytes[] {
    return this.redacted ?? this.argv;
  }

  /** Keeps a secret, such as a password, out of `shownArgv`. */
  redact(position: number): void {
    (this.redacted ??= [...this.argv])[position] = '(redacted)';
  }

  /** The value of a key that is about to be read, or null. Fails with WRONGTYPE if it is of another kind. */
  read<Kind extends Value>(key: Bytes, kind: ValueClass<Kind>): Kind | null {
    return this.lookup(key, kind, 'read');
  }

  /** The same, for a key that is about to be changed. */
  write<Kind extends Value>(key: Bytes, kind: ValueClass<Kind>): Kind | null {
    return this.lookup(key, kind, 'write');
  }

  /** Announces that a key has changed, and names the keyspace event. */
  modified(key: Bytes, eventClass: EventClass, event: string, changes = 1, db = this.db): void {
    this.changes += changes;
    this.server.signalModified(db.id, key, this.client);
    this.server.notify(db.id, key, eventClass, event);
  }

  /** A further event about a change that is announced already. */
  notify(key: Bytes, eventClass: EventClass, event: string): void {
    this.server.notify(this.db.id, key, eventClass, event);
  }

  /** A collection never stays empty: its key goes with its last element. */
  deleteIfEmpty(key: Bytes, collection: Value): void {
    if (collection.length > 0) return;
    this.db.delete(key);
    this.notify(key, 'generic', 'del');
  }

  /** Stores the result of a …STORE command, or deletes the destination if the result is empty. */
  storeResult(key: Bytes, result: Value, eventClass: EventClass, event: string, changes = 1): void {
    if (result.length > 0) {
      this.db.set(key, result);
      this.modified(key, eventClass, event, changes);
    } else if (this.db.delete(key)) {
      this.modified(key, 'generic', 'del');
    }
  }

  /** For a command whose effect depends on the time or on chance: the commands that repeat it exactly. */
  propagateAs(...commands: readonly (readonly Bytes[])[]): void {
    this.rewritten = commands;
  }

  private lookup<Kind extends Value>(key: Bytes, kind: ValueClass<Kind>, access: Access): Kind | null {
    return ofKind(this.db.lookup(key, access), kind);
  }
}

export function ofKind<Kind extends Value>(value: Value | null, kind: ValueClass<Kind>): Kind | null {
  if (value !== null && value.type !== kind.type) throw WRONG_TYPE;
  return value as Kind | null;
}
