import type { Bytes } from '../base/bytes';
import type { Client } from '../server/client';
import { describeClient } from '../server/client-info';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { FullSync } from './full-sync';
import type { FullSyncReason, History } from './history';
import { announce } from './milestones';
import { Introduction, Replica } from './replica';
import type { Stream } from './stream';

/** Where a replica asks to go on: the first byte that it lacks. */
export interface ResumeRequest {
  readonly id: Bytes;
  readonly offset: number;
}

/** A node's replicas. A replica can have some too. */
export class Downstream {
  readonly replicas: Replica[] = [];
  /** In Unix seconds. The backlog's time to live counts from here. */
  aloneSince: number;
  private readonly introductions = new WeakMap<Client, Introduction>();
  private readonly fullSync: FullSync;

  constructor(
    private readonly server: Server,
    private readonly history: History,
    stream: Stream,
  ) {
    this.aloneSince = server.unixSeconds;
    this.fullSync = new FullSync(server, history, stream, this.replicas);
    server.hooks.clientClosed.push(({ link }) => link instanceof Replica && this.remove(link));
    server.config.watch('min-replicas-to-write', () => this.countGoodReplicas());
    server.config.watch('min-replicas-max-lag', () => this.countGoodReplicas());
  }

  introductionOf(client: Client): Introduction {
    const introduction = this.introductions.get(client) ?? new Introduction();
    this.introductions.set(client, introduction);
    return introduction;
  }

  /** Makes a replica of a client that has sent PSYNC or, with no `request`, SYNC. */
  accept(client: Client, request: ResumeRequest | null): void {
    const { server, history } = this;
    const replica = new Replica(server, history, client, this.introductionOf(client), request === null);
    client.link = replica;
    // A reply would land in the middle of the stream.
    client.mutedRequests = Infinity;
    this.replicas.push(replica);
    log(server, 'notice', `Replica ${replica.name} asks for synchronization`);
    if (request === null) return this.startAfresh(replica, 'no-history', 0);

    const obstacle = history.obstacleTo(request.id, request.offset);
    if (obstacle === null) return this.resume(replica, request.offset - 1);
    history.logObstacle(obstacle, replica.name, request.id, request.offset);
    if (obstacle !== 'no-history') server.stats.partialSyncsRefused++;
    this.startAfresh(replica, obstacle, Math.max(request.offset - 1, 0));
  }

  acknowledge(replica: Replica, offset: number): void {
    replica.ackedOffset = Math.max(replica.ackedOffset, offset);
    replica.ackedAt = this.server.unixSeconds;
    this.finishTransfer(replica);
    if (replica.phase === 'online') replica.endMark = null;
  }

  countAcknowledging(offset: number): number {
    return this.replicas.filter((replica) => replica.phase === 'online' && replica.ackedOffset >= offset)
      .length;
  }

  /** They have to ask again, and so learn that this node's history has changed. */
  disconnectAll(): void {
    for (const replica of [...this.replicas]) replica.drop('closed');
  }

  /** Sends what the stream has gained, once for each turn of the event loop. */
  flush(): void {
    const { server, history } = this;
    let neededOffset = Infinity;
    for (const replica of [...this.replicas]) {
      this.finishTransfer(replica);
      if (server.clientLimits.hasTooMuchOutput(replica.client)) this.dropForOutput(replica);
      if (replica.client.isClosed) continue;
      replica.sendStream();
      neededOffset = Math.min(neededOffset, replica.neededOffset);
    }
    history.backlog?.trim(neededOffset);
    history.account();
  }

  /** Once a second. */
  tick(): void {
    const { server } = this;
    const timeout = server.settings['repl-timeout'];
    for (const replica of [...this.replicas]) {
      const isOnline = replica.phase === 'online';
      if (isOnline ? replica.usesOldSync || replica.lag <= timeout : replica.measureStall() <= timeout)
        continue;
      log(
        server,
        'warning',
        `Disconnecting timedout replica (${isOnline ? 'streaming' : 'full'} sync): ${replica.name}`,
      );
      replica.drop('timeout');
    }
    this.expireBacklog();
    this.fullSync.tick();
    this.countGoodReplicas();
  }

  private resume(replica: Replica, offset: number): void {
    const { server, history } = this;
    const bytes = history.offset - offset;
    server.stats.partialSyncsAccepted++;
    replica.position = { start: offset, sent: offset };
    replica.write(replica.introduction.knowsTwoIds ? `+CONTINUE ${history.id}\r\n` : '+CONTINUE\r\n');
    log(
      server,
      'notice',
      `Partial resynchronization request from ${replica.name} accepted. ` +
        `Sending ${bytes} bytes of backlog starting from offset ${offset + 1}.`,
    );
    announce(server, 'partial-resync', { replica: replica.name, offset, bytes });
    this.putOnline(replica);
  }

  private startAfresh(replica: Replica, reason: FullSyncReason, offset: number): void {
    const { server, history } = this;
    server.stats.fullSyncs++;
    const oldestOffset = (history.backlog?.firstOffset ?? history.offset + 1) - 1;
    announce(server, 'full-resync', { replica: replica.name, reason, offset, oldestOffset });
    if (history.backlog === null) {
      // Writes made without a backlog moved no offset, so the old ID no longer describes the data.
      history.restart();
      history.keepBacklog();
      const ids = `'${history.id}' and '${history.previousId}'`;
      log(server, 'notice', `Replication backlog created, my new replication IDs are ${ids}`);
    }
    this.fullSync.admit(replica);
  }

  private finishTransfer(replica: Replica): void {
    if (replica.phase !== 'sending' || !replica.isDrained) return;
    if (replica.introduction.wantsSnapshotOnly) return this.server.disconnect(replica.client);
    log(this.server, 'notice', `Synchronization with replica ${replica.name} succeeded`);
    this.putOnline(replica);
  }

  private putOnline(replica: Replica): void {
    replica.phase = 'online';
    replica.ackedAt = this.server.unixSeconds;
    this.countGoodReplicas();
  }

  private dropForOutput(replica: Replica): void {
    const client = describeClient(this.server, replica.client);
    log(this.server, 'warning', `Client ${client} closed for overcoming of output buffer limits.`);
    replica.drop('output-limit');
  }

  private remove(replica: Replica): void {
    const { server, replicas } = this;
    replicas.splice(replicas.indexOf(replica), 1);
    this.aloneSince = server.unixSeconds;
    log(server, 'warning', `Connection with replica ${replica.name} lost.`);
    announce(server, 'replica-lost', { replica: replica.name, reason: replica.lossReason });
    this.fullSync.left(replica);
    this.countGoodReplicas();
  }

  /** A replica keeps its backlog for good, as it may be promoted at any time. */
  private expireBacklog(): void {
    const { server, history } = this;
    const seconds = server.settings['repl-backlog-ttl'];
    if (seconds === 0 || this.replicas.length > 0 || !server.role.writesStream) return;
    if (server.unixSeconds - this.aloneSince <= seconds) return;
    history.restart();
    log(server, 'notice', `Replication backlog freed after ${seconds} seconds without connected replicas.`);
    announce(server, 'backlog-freed', { seconds });
  }

  private countGoodReplicas(): void {
    const { server } = this;
    const { role, settings } = server;
    const needed = settings['min-replicas-to-write'];
    const maxLag = settings['min-replicas-max-lag'];
    const good = this.replicas.filter(
      (replica) => replica.phase === 'online' && replica.lag <= maxLag,
    ).length;
    const hasCrossed = good < needed !== role.goodReplicas < needed;
    role.goodReplicas = good;
    if (hasCrossed && maxLag > 0 && !server.keyspace.followsMaster) {
      announce(server, good < needed ? 'writes-refused' : 'writes-resumed', { good, needed });
    }
  }
}
