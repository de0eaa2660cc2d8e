import type { Bytes } from '../base/bytes';
import { log } from '../server/log';
import { TARGETS } from '../server/propagation';
import type { Server } from '../server/server';
import type { Timer } from '../server/timers';
import { Downstream } from './downstream';
import { Failover } from './failover';
import { History } from './history';
import { LocalExpiry } from './local-expiry';
import { announce } from './milestones';
import type { Replica } from './replica';
import { Stream } from './stream';
import { Upstream } from './upstream';
import { Waiters } from './wait';

const SECOND_MICROS = 1_000_000;
/** A failover's timeout and a socket that drains are looked at more often than the rest. */
const QUICK_POLL_MICROS = 100_000;

const ROLE_CHANGED =
  'UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)';

const instances = new WeakMap<Server, Replication>();

/** Making it changes nothing that a client can see, so a view may ask for it. */
export function replicationOf(server: Server): Replication {
  const replication = instances.get(server) ?? new Replication(server);
  instances.set(server, replication);
  return replication;
}

/** A node's place among masters and replicas. */
export class Replication {
  readonly history: History;
  readonly stream: Stream;
  readonly downstream: Downstream;
  readonly waiters: Waiters;
  readonly failover: Failover = new Failover(this);
  /** Null on a master. */
  upstream: Upstream | null = null;
  localExpiry: LocalExpiry | null = null;
  private isHooked = false;
  private timer: Timer | null = null;
  /** Whole seconds of uptime, at the latest tick. */
  private tickedSecond = 0;

  constructor(readonly server: Server) {
    this.history = new History(server);
    this.stream = new Stream(server, this.history);
    this.downstream = new Downstream(server, this.history, this.stream);
    this.waiters = new Waiters(server, this.downstream, this.stream);
  }

  get offset(): number {
    return this.history.offset;
  }

  get replicas(): readonly Replica[] {
    return this.downstream.replicas;
  }

  /** Becomes a replica (`replicationSetMaster`). Its data stays until the new master asks for a full sync. */
  follow(host: Bytes, port: number): void {
    const { server, history, upstream } = this;
    upstream?.stop();
    for (const client of [...server.blocking.clients]) {
      server.blocking.unblock(client, server.countedError(ROLE_CHANGED));
      server.disconnect(client);
    }
    // The new master may be a former replica, which knows this node's history.
    if (!server.keyspace.followsMaster) history.streamDb = 0;
    const next = new Upstream(this, host, port, upstream?.downSince ?? 0);
    this.localExpiry ??= new LocalExpiry(server);
    this.setUpstream(next);
    announce(server, 'following', { master: next.address });
    next.connect();
  }

  /** Becomes a master (`replicationUnsetMaster`). Its writes from here on are a history of their own. */
  promote(): void {
    const { server, history, downstream } = this;
    if (this.upstream === null) return;
    this.upstream.stop();
    this.setUpstream(null);
    history.streamDb = this.stream.selectedDb = null;
    history.branch();
    const { id, previousId, previousEnd, offset } = history;
    log(
      server,
      'warning',
      `Setting secondary replication ID to ${previousId}, valid up to offset: ${previousEnd}. ` +
        `New replication ID is ${id}`,
    );
    announce(server, 'promoted', { offset, id, previousId });
    downstream.disconnectAll();
    downstream.aloneSince = server.unixSeconds;
  }

  /** Until this is called, a node pays nothing for replication. */
  activate(): void {
    if (this.isHooked) return;
    this.isHooked = true;
    const { server, history, stream } = this;
    server.hooks.propagate.push((db, argv, targets) => targets & TARGETS.replicas && stream.write(db, argv));
    server.hooks.unitFinished.push(() => {
      if (server.currentClient?.request) server.currentClient.writeOffset = history.offset;
    });
    server.hooks.beforeSleep.push(() => this.beforeSleep());
  }

  /** Sets the timer if there is anything to look after. Ticks fall on whole seconds of uptime. */
  schedule(): void {
    const { server, timer } = this;
    if (!this.needsTicks) return;
    const isHurried = this.failover.isActive || this.replicas.some(({ phase }) => phase === 'sending');
    const period = isHurried ? QUICK_POLL_MICROS : SECOND_MICROS;
    const dueMicros = server.startedAt * 1000 + (Math.floor(this.uptimeMicros / period) + 1) * period;
    if (timer !== null && timer.dueMicros <= dueMicros) return;
    if (timer !== null) server.timers.cancel(timer);
    this.timer = server.timers.at(dueMicros, () => this.tick());
  }

  /** Ticks that can do nothing would slow a long jump of the clock. */
  private get needsTicks(): boolean {
    const { host, role, settings } = this.server;
    if (this.replicas.length > 0 || this.failover.isActive) return true;
    if (this.upstream !== null) return host.network !== undefined;
    return role.writesStream && settings['repl-backlog-ttl'] > 0;
  }

  private get uptimeMicros(): number {
    return this.server.host.nowMicros() - this.server.startedAt * 1000;
  }

  private setUpstream(upstream: Upstream | null): void {
    const { server } = this;
    this.upstream = upstream;
    server.keyspace.followsMaster = upstream !== null;
    server.config.set(new Map([['replicaof', upstream === null ? '' : `${upstream.host} ${upstream.port}`]]));
    this.history.account();
    this.activate();
    this.schedule();
  }

  private beforeSleep(): void {
    this.upstream?.master?.applyCommands();
    this.waiters.beforeSleep();
    this.failover.check();
    this.downstream.flush();
    this.schedule();
  }

  /** Redis's `replicationCron`. */
  private tick(): void {
    const { server, tickedSecond } = this;
    this.timer = null;
    this.tickedSecond = Math.floor(this.uptimeMicros / SECOND_MICROS);
    if (this.tickedSecond > tickedSecond && !server.cron.isPaused) {
      server.keyspace.readClock();
      this.upstream?.tick();
      this.pingReplicas();
      this.downstream.tick();
    }
    this.schedule();
  }

  /** A PING is part of the stream, so it moves the offset. That must not happen while a failover waits. */
  private pingReplicas(): void {
    const { settings, pause } = this.server;
    const isFailingOver = pause.mode !== null && (this.failover.isActive || settings['cluster-enabled']);
    const isDue = this.tickedSecond % settings['repl-ping-replica-period'] === 0;
    if (isDue && this.replicas.length > 0 && !isFailingOver) this.stream.write(null, ['ping']);
  }
}
