import type { Bytes } from '../base/bytes';
import { briefReply } from '../protocol/brief';
import { NULL_ARRAY, type Reply } from '../protocol/reply';
import type { Value, ValueType } from '../values/value';
import { Call, NO_REPLY } from './call';
import type { Client } from './client';
import { requestBytes } from './client-info';
import { KeyIndex } from './key-index';
import { commitChanges, replyForFailure } from './run';
import type { Server } from './server';
import type { Timer } from './timers';

/** What a blocked client is waiting for. */
export interface Wait {
  /** With no keys, only the timeout or `unblock` ends the wait. */
  keys: readonly Bytes[];
  type: ValueType | null;
  /** 0 waits for ever. */
  timeoutMs: number;
  /**
   * Called when one of the keys holds a value of `type`. Returns the reply, or `NO_REPLY` to go on waiting.
   * `call` is a fresh one: whatever it changes, it must name the form to propagate.
   */
  serve(call: Call, key: Bytes, value: Value): Reply | typeof NO_REPLY;
  /** The reply if a key that was signalled turns out to be gone or of another type. Without it, the wait goes on. */
  whenKeyIsLost?: Reply;
  /** The default is a null array. */
  timeoutReply?: () => Reply;
}

export interface Blocked {
  readonly call: Call;
  readonly wait: Wait;
  readonly timer: Timer | null;
  readonly sinceMicros: number;
  /** How long the command ran before it blocked. */
  micros: number;
}

/**
 * Clients that wait for a key. A write only marks the key as ready; the waiting clients are served after the
 * whole command, transaction or script, the one that has waited longest first (`handleClientsBlockedOnKeys`).
 */
export class Blocking {
  readonly clients = new Set<Client>();
  /** Clients whose request has to wait until CLIENT PAUSE ends. */
  readonly postponed = new Set<Client>();
  readonly waiting = new KeyIndex<Client>();
  private readonly ready = new Map<string, { db: number; key: Bytes }>();
  /** Unblocked clients whose further requests have yet to be run. */
  private readonly resumed = new Set<Client>();
  /** Set while a command holds up the whole process, as MIGRATE does until its target answers. */
  isStalled = false;

  constructor(private readonly server: Server) {
    const { hooks } = server;
    hooks.keyAdded.push((db, key, value) => this.signalReady(db, key, value.type));
    hooks.valueDropped.push((db, key, value) => {
      if (this.clients.size > 0 && value.type === 'stream') this.signalReady(db, key, 'stream');
    });
    hooks.flushing.push((dbs) => dbs.forEach((db) => this.signalExisting(db, db, 'stream')));
    hooks.swapping.push((first, second) => {
      for (const [db, incoming] of [
        [first, second],
        [second, first],
      ]) {
        this.signalExisting(db, db, 'stream');
        this.signalExisting(db, incoming, null);
      }
    });
    hooks.clientClosed.push((client) => this.release(client));
  }

  /** The caller has checked `client.mayBlock`. */
  block(call: Call, wait: Wait): typeof NO_REPLY {
    const { client, db } = call;
    const timer =
      wait.timeoutMs === 0 ? null : this.server.timers.after(wait.timeoutMs, () => this.timeOut(client));
    client.blocked = { call, wait, timer, sinceMicros: this.server.host.nowMicros(), micros: 0 };
    this.clients.add(client);
    for (const key of wait.keys) this.waiting.add(db.id, key, client);
    if (wait.keys.length > 0) this.server.runtime.probe?.noticed(client, { kind: 'block' });
    return NO_REPLY;
  }

  /** A new key signals itself. A write to an existing one does so only for a stream. */
  signalReady(db: number, key: Bytes, type: ValueType): void {
    const clients = this.waiting.get(db, key);
    if (clients === undefined) return;
    for (const client of clients) {
      if (client.blocked?.wait.type !== type) continue;
      this.ready.set(`${db} ${key}`, { db, key });
      return;
    }
  }

  /** Serving one client can make another key ready, as BLMOVE does. Such keys join the end of the queue. */
  serveReadyKeys(): void {
    if (this.ready.size === 0) return;
    for (const [id, { db, key }] of this.ready) {
      this.ready.delete(id);
      this.serveKey(db, key);
    }
  }

  timeOut(client: Client): void {
    const wait = client.blocked?.wait;
    this.unblock(client, wait?.timeoutReply?.() ?? NULL_ARRAY);
    if (wait?.keys.length) this.server.runtime.probe?.noticed(client, { kind: 'timeout' });
  }

  unblock(client: Client, reply: Reply | typeof NO_REPLY): void {
    const { blocked } = client;
    if (blocked !== null) this.server.latency.commandAnswered(blocked.call, blocked.micros);
    this.release(client);
    if (reply !== NO_REPLY) client.send(reply);
    client.finishRequest();
    this.resumed.add(client);
  }

  /** Keeps a request for when the client has stopped waiting, within `client-query-buffer-limit`. */
  defer(client: Client, argv: readonly Bytes[]): void {
    const { server } = this;
    client.backlog.push(argv);
    client.backlogBytes += requestBytes(argv);
    if (client.backlogBytes > server.settings['client-query-buffer-limit']) server.disconnect(client);
  }

  postpone(client: Client, argv: readonly Bytes[]): void {
    this.postponed.add(client);
    this.defer(client, argv);
  }

  releasePostponed(): void {
    for (const client of this.postponed) this.resumed.add(client);
    this.postponed.clear();
  }

  /** Runs the requests that clients sent while they were blocked. */
  resumeClients(): void {
    if (this.resumed.size === 0) return;
    for (const client of this.resumed) {
      if (this.isStalled) return;
      this.resumed.delete(client);
      client.backlogBytes = 0;
      for (const argv of client.backlog.splice(0)) this.server.execute(client, argv);
      client.peer.resume?.();
    }
  }

  private serveKey(dbId: number, key: Bytes): void {
    const { server } = this;
    const db = server.keyspace.databases[dbId];
    server.keyspace.readClock();
    const value = db.lookup(key, 'write');

    for (const client of this.waiting.get(dbId, key) ?? []) {
      const { call, wait } = client.blocked!;
      if (value === null || value.type !== wait.type) {
        if (wait.whenKeyIsLost !== undefined) this.unblock(client, wait.whenKeyIsLost);
        continue;
      }
      this.serveClient(new Call(server, client, call.command, call.argv), wait, key, value);
      // The last element has gone, and the key with it.
      if (db.keys.peek(key)?.value !== value) break;
    }
    server.propagation.flush();
  }

  private serveClient(call: Call, wait: Wait, key: Bytes, value: Value): void {
    let reply: Reply | typeof NO_REPLY;
    this.server.currentClient = call.client;
    call.keyspace.memory.open(value);
    try {
      reply = wait.serve(call, key, value);
    } catch (error) {
      reply = replyForFailure(call, error);
    }
    commitChanges(call);
    if (reply !== NO_REPLY) {
      this.unblock(call.client, reply);
      this.server.runtime.probe?.noticed(call.client, { kind: 'serve', key, reply: briefReply(reply) });
    }
    this.server.finishUnit();
    this.server.currentClient = null;
  }

  /** Signals the keys waited for in `db` that exist in `source`, if they are of `type` or that is null. */
  private signalExisting(db: number, source: number, type: ValueType | null): void {
    for (const key of this.waiting.keysIn(db)) {
      const found = this.server.keyspace.databases[source].keys.peek(key)?.value.type;
      if (found !== undefined && (type === null || found === type)) this.signalReady(db, key, found);
    }
  }

  private release(client: Client): void {
    this.postponed.delete(client);
    if (client.blocked === null) return;
    const { call, wait, timer } = client.blocked;
    if (timer !== null) this.server.timers.cancel(timer);
    for (const key of wait.keys) this.waiting.delete(call.db.id, key, client);
    this.clients.delete(client);
    client.blocked = null;
  }
}
