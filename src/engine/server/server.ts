import type { Bytes } from '../base/bytes';
import type { Host } from '../base/host';
import type { EvictionResult } from '../keyspace/eviction';
import { Keyspace } from '../keyspace/keyspace';
import type { KeyspaceListener } from '../keyspace/keyspace-state';
import { Runtime } from '../structures/runtime';
import type { Value } from '../values/value';
import { Blocking } from './blocking';
import type { Handlers } from './call';
import { Client, type Peer } from './client';
import { CommandTable } from './command-table';
import type { Config, Settings } from './config/config';
import { Cron } from './cron';
import { dispatch } from './dispatch';
import { type EventClass, Hooks } from './hooks';
import { Propagation } from './propagation';
import { ServerStats } from './stats';
import { Timers } from './timers';
import { Watches } from './watches';

export const REDIS_VERSION = '7.0.15';

/**
 * One Redis node. It is synchronous and has no loop of its own: the host calls `execute` for each request,
 * `timers.runDue` when a timer is due, and `beforeSleep` when it has nothing more for the moment.
 */
export class Server implements KeyspaceListener {
  readonly settings: Settings;
  readonly runtime: Runtime;
  readonly keyspace: Keyspace;
  readonly commands: CommandTable;
  readonly timers: Timers;
  readonly cron: Cron;
  readonly hooks = new Hooks();
  readonly propagation = new Propagation(this.hooks);
  readonly blocking: Blocking;
  readonly watches: Watches;
  readonly clients = new Map<number, Client>();
  readonly startedAt: number;
  readonly runId: string;
  stats = new ServerStats();
  /** Changes since the last save. */
  dirty = 0;
  /** Whether eviction was stuck over the limit when the present request began. */
  isOutOfMemory = false;

  private lastClientId = 0;
  private isEvictionScheduled = false;

  constructor(
    readonly host: Host,
    readonly config: Config,
    hashSeed: string,
    handlers: Handlers,
  ) {
    this.settings = config.settings;
    this.runtime = new Runtime(host, hashSeed);
    this.keyspace = new Keyspace(host, this.runtime, this.settings, this);
    this.commands = new CommandTable(handlers);
    this.timers = new Timers(host);
    this.cron = new Cron(this);
    this.blocking = new Blocking(this);
    this.watches = new Watches(this);
    this.startedAt = this.keyspace.now;
    this.runId = host.random.hex(40);
    config.watch('maxmemory', () => this.scheduleEviction());
  }

  connect(peer: Peer): Client {
    const client = new Client(++this.lastClientId, peer, this.keyspace.databases[0]);
    this.clients.set(client.id, client);
    this.stats.connectionsReceived++;
    return client;
  }

  /** Either side may end a connection. */
  disconnect(client: Client): void {
    if (client.isClosed) return;
    client.isClosed = true;
    this.clients.delete(client.id);
    for (const hook of this.hooks.clientClosed) hook(client);
    client.peer.close();
  }

  /** `argv` must not be empty. The reply goes to the client's peer. */
  execute(client: Client, argv: readonly Bytes[]): void {
    if (client.isClosed) return;
    if (client.blocked !== null || client.backlog.length > 0) client.backlog.push(argv);
    else dispatch(this, client, argv);
  }

  /** Ends one atomic piece of work: a request, or the serving of a blocked client. */
  finishUnit(atomically = true): void {
    this.propagation.flush(atomically);
    for (const hook of this.hooks.unitFinished) hook();
  }

  beforeSleep(): void {
    if (this.cron.expiresActively) this.keyspace.activeExpiry.runFastCycle();
    this.finishUnit(false);
    this.blocking.serveReadyKeys();
    this.blocking.resumeClients();
    for (const hook of this.hooks.beforeSleep) hook();
  }

  /** One pass of eviction. If it runs out of time, a timer carries on between clients' commands. */
  evict(): EvictionResult {
    const result = this.keyspace.eviction.run();
    this.propagation.flush();
    if (result === 'unfinished') this.scheduleEviction();
    return result;
  }

  /** The error for data that would not fit into the host, where real Redis would take what the machine has. */
  checkCapacity(moreBytes: number): Bytes | null {
    const { capacityBytes } = this.host;
    if (this.keyspace.memory.dataBytes + moreBytes <= capacityBytes) return null;
    return `OOM Rehash can hold at most ${Math.floor(capacityBytes / 2 ** 20)} MB of data here.`;
  }

  signalModified(db: number, key: Bytes, client: Client | null): void {
    for (const hook of this.hooks.keyModified) hook(db, key, client);
  }

  notify(db: number, key: Bytes, eventClass: EventClass, event: string): void {
    for (const hook of this.hooks.keyEvent) hook(db, key, eventClass, event);
  }

  keyAdded(db: number, key: Bytes, value: Value): void {
    for (const hook of this.hooks.keyAdded) hook(db, key, value);
    this.notify(db, key, 'new', 'new');
  }

  valueDropped(db: number, key: Bytes, value: Value): void {
    for (const hook of this.hooks.valueDropped) hook(db, key, value);
  }

  keyMissed(db: number, key: Bytes): void {
    this.notify(db, key, 'key-miss', 'keymiss');
  }

  keyReclaimed(db: number, key: Bytes, cause: 'expired' | 'evicted', lazily: boolean): void {
    this.notify(db, key, cause, cause);
    this.signalModified(db, key, null);
    this.propagation.add(db, [lazily ? 'UNLINK' : 'DEL', key]);
  }

  private scheduleEviction(): void {
    if (this.isEvictionScheduled || this.keyspace.eviction.excessBytes === 0) return;
    this.isEvictionScheduled = true;
    this.timers.after(0, () => {
      this.isEvictionScheduled = false;
      this.evict();
    });
  }
}
