import { log, pidOf } from '../server/log';
import type { Server } from '../server/server';
import { announce, discard, failureOf, replaceFile, replacingInBackground } from './files';
import { type Child, type ChildJob, savingNanos } from './fork/child';
import type { Forks } from './fork/forks';
import { saveRdb } from './rdb/save';

/** After a failure, a save point waits this long before it tries again. */
const RETRY_DELAY_SECONDS = 5;
const SIGUSR1 = 10;

export type SnapshotTarget = 'disk' | 'sockets';

/** Writes RDB snapshots: at once, or from a child while the server carries on. */
export class Snapshotter {
  hasFailed = false;
  /** BGSAVE SCHEDULE, until it can start. */
  isScheduled = false;
  /** Of the latest child that has ended. */
  lastSeconds = -1;
  lastCopiedBytes = 0;
  readonly onChildDone: ((isOk: boolean, target: SnapshotTarget) => void)[] = [];
  private triedAt = 0;

  constructor(
    private readonly server: Server,
    private readonly forks: Forks,
  ) {}

  get isSaving(): boolean {
    return this.forks.child?.job.type === 'rdb';
  }

  /** The Unix second from which cron would start a save, if there is no child. */
  get nextSaveAt(): number {
    const dueAt = this.isScheduled ? 0 : this.server.snapshots.nextSavePointAt;
    return this.hasFailed ? Math.max(dueAt, this.triedAt + RETRY_DELAY_SECONDS + 1) : dueAt;
  }

  /** Blocks the server until the file is on the disk (`rdbSave`). Returns whether it is. */
  save(): boolean {
    const { server } = this;
    const path = server.settings.dbfilename;
    const bytes = saveRdb(server);
    for (const hook of server.hooks.snapshotTaken) hook(bytes);
    server.runtime.work.nanos += savingNanos(server, bytes.length);
    const failure = failureOf(() => replaceFile(server, path, tempPathOf(pidOf(server)), bytes));
    if (failure !== null) {
      log(server, 'warning', `Write error saving DB on disk: ${failure}`);
      return false;
    }
    log(server, 'notice', 'DB saved on disk');
    announce(server, 'rdb-saved', { path, bytes: bytes.length });
    this.noteSaved(server.dirty);
    return true;
  }

  /** `rdbSaveBackground`. Returns false if there is a child already. */
  saveInBackground(): boolean {
    const { server, forks } = this;
    if (forks.child !== null) return false;
    const { dirty } = server;
    const path = server.settings.dbfilename;
    server.stats.rdbSaves++;
    this.triedAt = server.unixSeconds;
    this.isScheduled = false;
    const child = forks.start((pid) => ({
      type: 'rdb',
      serialise: () => saveRdb(server),
      ...replacingInBackground(server, path, tempPathOf(pid), () => {
        log(server, 'notice', 'DB saved on disk', pid);
        announce(server, 'rdb-saved', { path, bytes: child.totalBytes });
      }),
      failed: ({ message }) => log(server, 'warning', `Write error saving DB on disk: ${message}`, pid),
      reaped: () => this.savingEnded(child, dirty),
    }));
    log(server, 'notice', `Background saving started by pid ${child.pid}`);
    announce(server, 'bgsave-started', { pid: child.pid, keys: child.totalKeys });
    return true;
  }

  /** For a diskless full sync: the child hands each piece to `send`. Returns false if there is a child already. */
  streamInBackground(send: ChildJob['write'], serialise = (): Uint8Array => saveRdb(this.server)): boolean {
    if (this.forks.child !== null) return false;
    this.forks.start(() => ({
      type: 'rdb',
      path: null,
      serialise,
      write: (chunk) => chunk.length > 0 && send(chunk),
      finish: (then) => then(() => undefined),
      failed: () => undefined,
      reaped: (child) => this.childEnded(child, 'sockets'),
    }));
    return true;
  }

  killChild(): void {
    if (this.isSaving) this.forks.child!.kill();
  }

  /** Cron's check of the save points. */
  saveIfDue(): void {
    const { server } = this;
    const now = server.unixSeconds;
    if (this.forks.child !== null || now < this.nextSaveAt) return;
    const point = server.snapshots.savePoints.find(({ dueAt }) => dueAt <= now);
    if (point) log(server, 'notice', `${point.changes} changes in ${point.seconds} seconds. Saving...`);
    this.saveInBackground();
  }

  private savingEnded(child: Child, savedChanges: number): void {
    const { server } = this;
    if (child.outcome === 'ok') {
      log(server, 'notice', 'Background saving terminated with success');
      // What has changed since the fork is not in the file.
      this.noteSaved(savedChanges);
    } else if (child.outcome === 'failed') {
      log(server, 'warning', 'Background saving error');
      announce(server, 'bgsave-failed');
      this.hasFailed = true;
    } else {
      log(server, 'warning', `Background saving terminated by signal ${SIGUSR1}`);
    }
    if (child.outcome !== 'ok') discard(server, tempPathOf(child.pid));
    this.childEnded(child, 'disk');
  }

  private childEnded(child: Child, target: SnapshotTarget): void {
    this.lastSeconds = child.seconds;
    if (child.outcome === 'ok') this.lastCopiedBytes = child.pages.copiedBytes;
    for (const hook of this.onChildDone) hook(child.outcome === 'ok', target);
  }

  private noteSaved(changes: number): void {
    const { server } = this;
    server.dirty = Math.max(0, server.dirty - changes);
    server.snapshots.savedAt = server.unixSeconds;
    this.hasFailed = false;
  }
}

function tempPathOf(pid: number): string {
  return `temp-${pid}.rdb`;
}
