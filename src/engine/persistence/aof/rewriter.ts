import { DiskError } from '../../base/disk';
import { log } from '../../server/log';
import type { Server } from '../../server/server';
import { announce, discard, diskOf, failureOf, replacingInBackground } from '../files';
import type { Child } from '../fork/child';
import type { Forks } from '../fork/forks';
import type { AppendOnly } from './append-only';
import { makeBase } from './base';
import { partsOf } from './manifest';

/** Each try adds a file, so after this many failures the pauses between tries double, from a minute to an hour. */
const FAILURES_BEFORE_PAUSING = 3;
const LONGEST_PAUSE_MINUTES = 60;

/**
 * Replaces a long log by a short one. A child writes the data, as it was at the fork, into a new base. The parent
 * logs all later writes to a new increment. Until the manifest switches, the old files are whole and in force.
 */
export class Rewriter {
  isScheduled = false;
  hasFailed = false;
  consecutiveFailures = 0;
  /** Of the latest child that has ended. */
  lastSeconds = -1;
  lastCopiedBytes = 0;
  private failedAt = 0;

  constructor(
    private readonly server: Server,
    private readonly forks: Forks,
    private readonly aof: AppendOnly,
  ) {}

  get isRunning(): boolean {
    return this.forks.child?.job.type === 'aof';
  }

  /** The Unix second from which cron would start a rewrite, if there is no child. */
  get nextRewriteAt(): number {
    if (!this.isScheduled && !this.hasGrownEnough) return Infinity;
    const excess = this.consecutiveFailures - FAILURES_BEFORE_PAUSING;
    return excess < 0 ? 0 : this.failedAt + 60 * Math.min(2 ** excess, LONGEST_PAUSE_MINUTES);
  }

  private get growthPercent(): number {
    return Math.floor((this.aof.bytes * 100) / Math.max(1, this.aof.baseBytes)) - 100;
  }

  private get hasGrownEnough(): boolean {
    const { settings } = this.server;
    const percent = settings['auto-aof-rewrite-percentage'];
    const isLarge = this.aof.state === 'on' && this.aof.bytes > settings['auto-aof-rewrite-min-size'];
    return isLarge && percent > 0 && this.growthPercent >= percent;
  }

  startIfDue(): void {
    const { server } = this;
    if (this.forks.child !== null || server.unixSeconds < this.nextRewriteAt) return;
    if (!this.isScheduled)
      log(server, 'notice', `Starting automatic rewriting of AOF on ${this.growthPercent}% growth`);
    this.start();
  }

  /** There must be no child (`rewriteAppendOnlyFileBackground`). Returns whether it began. */
  start(): boolean {
    const { server } = this;
    const failure = failureOf(() => this.beginIncrement());
    if (failure !== null) {
      this.noteFailure(`Can't open the append-only file: ${failure}`);
      return false;
    }
    const isRdb = server.settings['aof-use-rdb-preamble'];
    server.stats.aofRewrites++;
    this.isScheduled = false;
    const { pid, totalKeys } = this.forks.start((pid) => ({
      type: 'aof',
      serialise: () => makeBase(server),
      ...replacingInBackground(server, finishedPathOf(pid), tempPathOf(pid), () =>
        log(server, 'notice', `Successfully created the temporary AOF base file ${finishedPathOf(pid)}`, pid),
      ),
      failed: ({ message }) =>
        log(server, 'warning', `Write error writing append only file on disk: ${message}`, pid),
      reaped: (child) => this.ended(child, isRdb),
    }));
    log(server, 'notice', `Background append only file rewriting started by pid ${pid}`);
    announce(server, 'rewrite-started', { pid, keys: totalKeys });
    return true;
  }

  kill(): void {
    if (!this.isRunning) return;
    log(this.server, 'notice', `Killing running AOF rewrite child: ${this.forks.child!.pid}`);
    this.forks.killNow();
  }

  private beginIncrement(): void {
    const { server, aof } = this;
    const { folder, writer } = aof;
    if (!aof.isOn) return;
    writer.flush(true);
    // Writes that are still in the buffer are in the new base too, so in the new increment they would count twice.
    if (writer.writeFailure !== null) throw new DiskError(writer.writeFailure);
    writer.syncInBackground();

    const increment = folder.nextIncrement();
    const name = aof.state === 'on' ? increment.name : folder.tempIncrementName;
    diskOf(server).write(folder.pathOf(name), new Uint8Array(0));
    const { manifest } = folder;
    if (aof.state === 'on') folder.switchTo({ ...manifest, increments: [...manifest.increments, increment] });
    log(server, 'notice', `Creating AOF incr file ${name} on background rewrite`);
    aof.closedBytes = aof.bytes;
    writer.open(folder.pathOf(name), 0);
  }

  private ended(child: Child, isRdb: boolean): void {
    const { server, aof } = this;
    if (child.outcome === 'ok') {
      log(server, 'notice', 'Background AOF rewrite terminated with success');
      const failure = failureOf(() => this.install(child, isRdb));
      if (failure !== null) this.noteFailure(`Error trying to put the rewritten AOF in place: ${failure}`);
    } else if (child.outcome === 'failed') {
      this.noteFailure('Background AOF rewrite terminated with error');
    }
    discard(server, tempPathOf(child.pid));
    discard(server, finishedPathOf(child.pid));
    this.lastSeconds = child.seconds;
    if (aof.state !== 'starting') return;
    if (aof.writer.path !== null) discard(server, aof.writer.path);
    aof.writer.close();
    this.isScheduled = child.outcome !== 'killed';
  }

  private install(child: Child, isRdb: boolean): void {
    const { server, aof } = this;
    const { folder, writer } = aof;
    const rename = (from: string, name: string, kind: string): void => {
      diskOf(server).rename(from, folder.pathOf(name));
      const oldName = from.split('/').at(-1);
      log(server, 'notice', `Successfully renamed the temporary AOF ${kind} file ${oldName} into ${name}`);
    };
    const old = folder.manifest;
    const base = folder.nextBase(isRdb);
    rename(finishedPathOf(child.pid), base.name, 'base');
    const increments = { on: old.increments.slice(-1), starting: [folder.nextIncrement()], off: [] }[
      aof.state
    ];
    if (aof.state === 'starting') {
      rename(writer.path!, increments[0].name, 'incr');
      writer.path = folder.pathOf(increments[0].name);
    }
    const replaced = partsOf(old).filter((part) => part !== increments[0]);
    folder.switchTo({ base, increments, history: [...replaced, ...old.history] });

    const bytesBefore = aof.bytes;
    if (aof.isOn) {
      aof.state = 'on';
      aof.closedBytes = child.totalBytes;
      aof.baseBytes = aof.bytes;
    }
    this.hasFailed = false;
    this.consecutiveFailures = 0;
    this.lastCopiedBytes = child.pages.copiedBytes;
    failureOf(() => folder.removeHistory());
    log(server, 'notice', 'Background AOF rewrite finished successfully');
    announce(server, 'rewrite-done', {
      base: base.name,
      bytesBefore,
      bytes: child.totalBytes + writer.writtenBytes,
    });
  }

  private noteFailure(text: string): void {
    log(this.server, 'warning', text);
    announce(this.server, 'rewrite-failed');
    this.hasFailed = true;
    this.consecutiveFailures++;
    this.failedAt = this.server.unixSeconds;
  }
}

function tempPathOf(pid: number): string {
  return `temp-rewriteaof-${pid}.aof`;
}

function finishedPathOf(pid: number): string {
  return `temp-rewriteaof-bg-${pid}.aof`;
}
