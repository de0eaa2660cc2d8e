import type { Bytes } from '../base/bytes';
import type { Host } from '../base/host';
import type { EvictionResult } from '../keyspace/eviction';
import { Keyspace } from '../keyspace/keyspace';
import type { KeyspaceListener } from '../keyspace/keyspace-state';
import { errorReply, type Reply } from '../protocol/reply';
import { Runtime } from '../structures/runtime';
import type { Value } from '../values/value';
import { Acl } from './acl/acl';
import { Blocking } from './blocking';
import type { Handler } from './call';
import { Client, type Peer } from './client';
import { ClientLimits } from './client-limits';
import type { ClusterMode } from './cluster-mode';
import { type Command, CommandTable, type Traits } from './command-table';
import type { Config, Settings } from './config/config';
import { Cron } from './cron';
import { dispatch } from './dispatch';
import { type EventClass, Hooks } from './hooks';
import { LatencyMonitor } from './latency';
import { Monitors } from './monitors';
import { publishKeyspaceEvents } from './notifications';
import { Pause } from './pause';
import { Propagation, TARGETS } from './propagation';
import { PubSub } from './pubsub';
import { Role } from './role';
import { SlowLog } from './slow-log';
import { Snapshots } from './snapshots';
import { ServerStats } from './stats';
import { Timers } from './timers';
import { Tracking } from './tracking';
import { Watches } from './watches';

export const REDIS_VERSION = '7.0.15';

/** The lower ones are the standard streams, a pipe, the event loop and the listening sockets. */
const FIRST_CLIENT_DESCRIPTOR = 8;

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
  readonly pubsub: PubSub;
  readonly monitors: Monitors;
  readonly tracking: Tracking;
  readonly acl: Acl;
  readonly pause = new Pause(this);
  readonly clientLimits: ClientLimits;
  readonly clients = new Map<number, Client>();
  readonly startedAt: number;
  readonly runId: string;
  readonly slowLog: SlowLog;
  readonly latency = new LatencyMonitor(this);
  readonly snapshots: Snapshots;
  readonly role: Role;
  /** DEBUG SET-DISABLE-DENY-SCRIPTS */
  allowsAnyCommandInScripts = false;
  stats = new ServerStats();
  /** Changes since the last save. */
  dirty = 0;
  /** Whether eviction was stuck over the limit when the present request began. */
  isOutOfMemory = false;
  /** Scripting keeps these up to date once it is loaded. */
  readonly scriptingFigures = { scripts: 0, scriptBytes: 0, libraries: 0, functions: 0, functionBytes: 0 };
  /** Scripting replaces this, since a script's flags overrule those of EVAL or FCALL. */
  traitsOf: (command: Command, argv: readonly Bytes[]) => Traits = (command) => command;
  cluster: ClusterMode | null = null;
  /** The client whose request is being served. */
  currentClient: Client | null = null;

  private lastClientId = 0;
  private readonly freedDescriptors: number[] = [];
  /** With whether each is dropped. */
  private readonly closing = new Map<Client, boolean>();
  private isEvictionScheduled = false;

  constructor(
    readonly host: Host,
    readonly config: Config,
    hashSeed: string,
    handlers: ReadonlyMap<string, Handler>,
  ) {
    this.settings = config.settings;
    this.runtime = new Runtime(host, hashSeed);
    this.keyspace = new Keyspace(host, this.runtime, this.settings, this);
    this.commands = new CommandTable(handlers);
    this.timers = new Timers(host);
    this.cron = new Cron(this);
    this.blocking = new Blocking(this);
    this.watches = new Watches(this);
    this.pubsub = new PubSub(this);
    this.monitors = new Monitors(this);
    this.tracking = new Tracking(this);
    this.acl = new Acl(this);
    this.clientLimits = new ClientLimits(this);
    this.slowLog = new SlowLog(this);
    publishKeyspaceEvents(this);
    this.startedAt = this.keyspace.now;
    this.runId = host.random.hex(40);
    this.role = new Role(this);
    this.snapshots = new Snapshots(this);
    config.watch('maxmemory', () => this.scheduleEviction());
  }

  /** Every client of Rehash is a local one. */
  get localAddress(): string {
    return `127.0.0.1:${this.settings.port}`;
  }

  /** Unlike `keyspace.now`, it moves on during a command. */
  get unixSeconds(): number {
    return Math.floor(this.host.nowMicros() / 1e6);
  }

  /** Beyond `maxclients`, the peer gets an error and the client is closed from the start. */
  connect(peer: Peer): Client {
    const { keyspace, clients, acl } = this;
    keyspace.readClock();
    if (clients.size >= this.settings.maxclients) {
      this.stats.connectionsRejected++;
      peer.send(errorReply('ERR max number of clients reached'), 2);
      peer.close();
      const refused = new Client(0, -1, peer, keyspace.databases[0], acl.defaultUser, keyspace);
      return Object.assign(refused, { isClosed: true });
    }
    this.stats.connectionsReceived++;
    return this.addClient(peer);
  }

  /** No limit applies to a connection that the server made itself, such as that to its master. */
  addClient(peer: Peer): Client {
    const { keyspace, clients, acl } = this;
    const id = ++this.lastClientId;
    const descriptor = this.freedDescriptors.pop() ?? FIRST_CLIENT_DESCRIPTOR + clients.size;
    const client = new Client(id, descriptor, peer, keyspace.databases[0], acl.defaultUser, keyspace);
    clients.set(id, client);
    return client;
  }

  /** Either side may end a connection. A client that is dropped loses the output that it has not read. */
  disconnect(client: Client, isDropped = false): void {
    if (client.isClosed) return;
    this.runtime.probe?.noticed(client, { kind: 'close' });
    client.isClosed = true;
    this.clients.delete(client.id);
    this.freedDescriptors.push(client.descriptor);
    for (const hook of [...this.hooks.clientReset, ...this.hooks.clientClosed]) hook(client);
    client.peer.close(isDropped);
  }

  /** Leaves it until the present unit of work is done, so it is safe in the middle of any command. */
  disconnectSoon(client: Client, isDropped = false): void {
    this.closing.set(client, isDropped);
  }

  /** A command closes a connection. If that is its own, the reply goes out first. */
  kill(client: Client): void {
    if (client === this.currentClient) this.disconnectSoon(client);
    else this.disconnect(client, true);
  }

  /** An error reply that INFO errorstats knows of. */
  countedError(text: Bytes): Reply {
    this.stats.countError(text);
    return errorReply(text);
  }

  /** `argv` must not be empty. The reply goes to the client's peer. */
  execute(client: Client, argv: readonly Bytes[]): void {
    if (client.isClosed) return;
    if (client.isWaiting) this.blocking.defer(client, argv);
    else dispatch(this, client, argv);
  }

  /** Ends one atomic piece of work: a request, or the serving of a blocked client. */
  finishUnit(atomically = true): void {
    this.propagation.flush(atomically);
    for (const hook of this.hooks.unitFinished) hook();
    if (this.closing.size === 0) return;
    for (const [client, isDropped] of this.closing) this.disconnect(client, isDropped);
    this.closing.clear();
  }

  beforeSleep(): void {
    if (this.cron.expiresActively)
      this.timed('expire-cycle', () => this.keyspace.activeExpiry.runFastCycle());
    this.finishUnit(false);
    this.blocking.serveReadyKeys();
    this.blocking.resumeClients();
    for (const hook of this.hooks.beforeSleep) hook();
  }

  /** One pass of eviction. If it runs out of time, a timer carries on between clients' commands. */
  evict(): EvictionResult {
    const result = this.timed('eviction-cycle', () => this.keyspace.eviction.run());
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

  timed<Result>(event: string, work: () => Result): Result {
    return this.latency.measure(event, work);
  }

  keyMissed(db: number, key: Bytes): void {
    this.notify(db, key, 'key-miss', 'keymiss');
  }

  keyReclaimed(db: number, key: Bytes, cause: 'expired' | 'evicted', lazily: boolean): void {
    this.notify(db, key, cause, cause);
    this.signalModified(db, key, null);
    this.propagation.add(db, [lazily ? 'UNLINK' : 'DEL', key], TARGETS.all);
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
