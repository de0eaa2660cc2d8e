import { bytesFromArray } from '../base/bytes';
import { persistenceOf } from '../persistence/persistence';
import { log } from '../server/log';
import type { Server } from '../server/server';
import type { History } from './history';
import { announce } from './milestones';
import type { Replica } from './replica';
import type { Stream } from './stream';

type Target = 'disk' | 'sockets';

/** The master's side of a full sync: one forked child makes a snapshot for all the replicas that wait. */
export class FullSync {
  constructor(
    private readonly server: Server,
    private readonly history: History,
    private readonly stream: Stream,
    private readonly replicas: readonly Replica[],
  ) {
    persistenceOf(server).rdb.onChildDone.push((isWhole, target) => this.childDone(isWhole, target));
  }

  /** Starts a snapshot for a new replica, lets it share one that is being made, or leaves it waiting. */
  admit(replica: Replica): void {
    const { server } = this;
    const sharer = this.inPhase('snapshotting').find(
      (other) => other.endMark === null && !other.introduction.wantsSnapshotOnly,
    );
    if (sharer?.position) {
      this.begin(replica, sharer.position.start);
      log(server, 'notice', 'Waiting for end of BGSAVE for SYNC');
    } else if (persistenceOf(server).forks.child !== null) {
      log(
        server,
        'notice',
        "Can't attach the replica to the current BGSAVE. Waiting for next BGSAVE for SYNC",
      );
    } else if (this.targetFor([replica]) === 'sockets' && server.settings['repl-diskless-sync-delay'] > 0) {
      // Nobody can join a diskless transfer that has begun, so it waits for more replicas first.
      log(server, 'notice', 'Delay next BGSAVE for diskless SYNC');
    } else {
      this.fork();
    }
  }

  /** Once a second. */
  tick(): void {
    const { settings, unixSeconds } = this.server;
    // A bare newline keeps a waiting replica from timing out, and counts towards no offset.
    for (const replica of this.replicas) {
      const isWaiting = replica.phase === 'queued' || (replica.phase === 'snapshotting' && !replica.endMark);
      if (isWaiting) replica.write('\n');
    }
    const queued = this.inPhase('queued');
    if (queued.length === 0 || persistenceOf(this.server).forks.child !== null) return;
    const hasEnough = queued.length >= (settings['repl-diskless-sync-max-replicas'] || Infinity);
    const hasWaited = unixSeconds - queued[0].askedAt >= settings['repl-diskless-sync-delay'];
    if (!settings['repl-diskless-sync'] || hasEnough || hasWaited) this.fork();
  }

  /** A child that works for nobody is stopped, unless its file is of use as a save. */
  left(replica: Replica): void {
    if (replica.phase !== 'snapshotting' || this.inPhase('snapshotting').length > 0) return;
    if (replica.endMark !== null || this.server.settings.save.length === 0) {
      persistenceOf(this.server).rdb.killChild();
    }
  }

  private inPhase(phase: Replica['phase']): Replica[] {
    return this.replicas.filter((replica) => replica.phase === phase);
  }

  private targetFor(replicas: readonly Replica[]): Target {
    const canStream = replicas.every(({ introduction }) => introduction.readsEndMark);
    return this.server.settings['repl-diskless-sync'] && canStream ? 'sockets' : 'disk';
  }

  private fork(): void {
    const { server, history } = this;
    const { rdb } = persistenceOf(server);
    const group = this.inPhase('queued');
    const target = this.targetFor(group);
    log(
      server,
      'notice',
      `Starting BGSAVE for SYNC with target: ${target === 'disk' ? 'disk' : 'replicas sockets'}`,
    );
    if (target === 'disk' && !rdb.saveInBackground()) return this.refuse(group);

    for (const replica of group) this.begin(replica, history.offset);
    announce(server, 'snapshot-started', { replicas: group.length, offset: history.offset, target });
    if (target === 'disk') return;
    const endMark = history.newId();
    for (const replica of group) {
      replica.endMark = endMark;
      replica.write(`$EOF:${endMark}\r\n`);
    }
    rdb.streamInBackground((chunk) => {
      const bytes = bytesFromArray(chunk);
      for (const replica of group) replica.write(bytes);
    });
  }

  private refuse(group: readonly Replica[]): void {
    log(this.server, 'warning', 'BGSAVE for replication failed');
    for (const replica of group) {
      replica.write("-ERR BGSAVE failed, replication can't continue\r\n");
      this.server.disconnect(replica.client);
    }
  }

  /** The snapshot holds all up to `offset`. What follows is kept for the replica from now on. */
  private begin(replica: Replica, offset: number): void {
    replica.phase = 'snapshotting';
    replica.position = { start: offset, sent: offset };
    this.stream.selectedDb = null;
    if (!replica.usesOldSync) replica.write(`+FULLRESYNC ${this.history.id} ${offset}\r\n`);
  }

  private childDone(isWhole: boolean, target: Target): void {
    const { server } = this;
    const group = this.inPhase('snapshotting');
    if (group.length === 0) return;
    const file =
      isWhole && target === 'disk' ? (server.host.disk?.read(server.settings.dbfilename) ?? null) : null;
    const bulk = file === null ? null : `$${file.length}\r\n${bytesFromArray(file)}`;
    for (const replica of group) replica.phase = 'sending';
    for (const replica of group) {
      const rest = isWhole ? (replica.endMark ?? bulk) : null;
      if (rest === null) {
        log(server, 'warning', 'SYNC failed. BGSAVE child returned an error');
        replica.drop('closed');
      } else {
        replica.write(rest);
      }
    }
    if (file !== null) discardSyncFile(server);
  }
}

/** `rdb-del-sync-files` is for a node that must leave no data on its disk. */
export function discardSyncFile({ settings, host }: Server): void {
  if (settings['rdb-del-sync-files'] && settings.save.length === 0 && !settings.appendonly) {
    host.disk?.remove(settings.dbfilename);
  }
}
