import { type Bytes, writeBytes } from '../../base/bytes';
import { encodeRequest } from '../../protocol/reply-reader';
import { log } from '../../server/log';
import type { Server } from '../../server/server';
import { announce, diskOf, failureOf } from '../files';

/** With `everysec`, a write is put off for at most this long while an fsync is under way. */
const LONGEST_POSTPONEMENT_SECONDS = 2;

/**
 * A command's way to the disk has three stages: the server's buffer, the kernel's page cache (`write`), and the
 * disk itself (`fsync`). The first is lost with the process, and the second with the power.
 */
export class AofWriter {
  /** The file that is being appended to. */
  path: string | null = null;
  /** Commands that have run, and are not yet written. */
  buffer: Bytes[] = [];
  bufferedBytes = 0;
  /** Of the present file. */
  writtenBytes = 0;
  pendingSyncs = 0;
  postponedSince: number | null = null;
  /** The system's message for the latest write, or background fsync, if it failed. */
  writeFailure: string | null = null;
  syncFailure: string | null = null;

  private isSyncAskedFor = true;
  private syncedAt = 0;
  private selectedDb = -1;
  private stampedAt = 0;

  constructor(private readonly server: Server) {}

  /** The Unix second from which `flush` has something to do. */
  get nextDutyAt(): number {
    if (this.bufferedBytes > 0) return 0;
    return this.isSyncAskedFor || this.server.settings.appendfsync === 'no' ? Infinity : this.syncedAt + 1;
  }

  /** The file must exist, with `size` bytes. */
  open(path: string, size: number): void {
    this.path = path;
    this.writtenBytes = size;
    this.isSyncAskedFor = true;
    this.syncedAt = this.server.unixSeconds;
    this.selectedDb = -1;
  }

  close(): void {
    this.path = this.postponedSince = this.writeFailure = this.syncFailure = null;
    this.buffer = [];
    this.bufferedBytes = this.writtenBytes = 0;
    this.isSyncAskedFor = true;
  }

  /** `feedAppendOnlyFile` */
  add(db: number, argv: readonly Bytes[]): void {
    const { server } = this;
    if (this.path === null) return;
    let text = '';
    if (server.settings['aof-timestamp-enabled'] && this.stampedAt < server.unixSeconds) {
      this.stampedAt = server.unixSeconds;
      text += timestampLine(this.stampedAt);
    }
    if (db !== this.selectedDb) text += encodeRequest(['SELECT', String(db)]);
    this.selectedDb = db;
    text += encodeRequest(argv);
    this.buffer.push(text);
    this.bufferedBytes += text.length;
  }

  /** Writes, and syncs as the policy says (`flushAppendOnlyFile`). It comes before the replies are sent. */
  flush(isForced = false): void {
    const { path } = this;
    if (path === null) return;
    const wasSyncing = this.pendingSyncs > 0;
    if (this.bufferedBytes > 0) {
      if ((!isForced && this.postpones()) || !this.write(path)) return;
    } else if (this.isSyncAskedFor || wasSyncing) {
      return;
    }
    const { settings, runtime, unixSeconds } = this.server;
    if (settings['no-appendfsync-on-rewrite'] && runtime.hasChild) return;
    if (settings.appendfsync === 'always') {
      this.syncOrExit();
    } else if (settings.appendfsync === 'everysec' && unixSeconds > this.syncedAt) {
      if (!wasSyncing) this.syncInBackground();
      this.syncedAt = unixSeconds;
    }
  }

  /** Whatever the policy. Returns the system's message if that fails. */
  sync(): string | null {
    const { path, server } = this;
    if (path === null) return null;
    const failure = failureOf(() => diskOf(server).sync(path));
    this.isSyncAskedFor = true;
    this.syncedAt = server.unixSeconds;
    return failure;
  }

  syncInBackground(): void {
    const { path, server } = this;
    if (path === null) return;
    this.isSyncAskedFor = true;
    this.pendingSyncs++;
    diskOf(server).syncInBackground(path, (error) => {
      this.pendingSyncs--;
      this.syncFailure = error?.message ?? null;
      if (error !== null) log(server, 'warning', `Fail to fsync the AOF file: ${error.message}`);
    });
  }

  /** A write would wait for the fsync and stall every client. Meanwhile they are answered from the buffer alone. */
  private postpones(): boolean {
    const { server } = this;
    if (this.pendingSyncs === 0 || server.settings.appendfsync !== 'everysec') return false;
    this.postponedSince ??= server.unixSeconds;
    if (server.unixSeconds - this.postponedSince < LONGEST_POSTPONEMENT_SECONDS) return true;
    server.stats.delayedFsyncs++;
    log(
      server,
      'notice',
      'Asynchronous AOF fsync is taking too long (disk is busy?). Writing the AOF buffer without waiting for ' +
        'fsync to complete, this may slow down Redis.',
    );
    announce(server, 'aof-fsync-delayed');
    return false;
  }

  private write(path: string): boolean {
    const { server } = this;
    const bytes = joinToArray(this.buffer, this.bufferedBytes);
    const failure = server.timed('aof-write', () => failureOf(() => diskOf(server).append(path, bytes)));
    this.postponedSince = null;
    if (failure !== null) {
      this.writeFailed(path, failure);
      return false;
    }
    if (this.writeFailure !== null)
      log(server, 'warning', 'AOF write error looks solved, Redis can write again.');
    this.writeFailure = null;
    this.writtenBytes += bytes.length;
    this.buffer = [];
    this.bufferedBytes = 0;
    this.isSyncAskedFor = false;
    return true;
  }

  /** The buffer is kept for another try, so any part of it that did get written is cut off. */
  private writeFailed(path: string, failure: string): void {
    const { server } = this;
    failureOf(() => diskOf(server).truncate(path, this.writtenBytes));
    if (this.writeFailure === null) {
      log(server, 'warning', `Error writing to the AOF file: ${failure}`);
      announce(server, 'aof-write-failed', { reason: failure });
    }
    this.writeFailure = failure;
    if (server.settings.appendfsync !== 'always') return;
    this.exit("Can't recover from AOF write error when the AOF fsync policy is 'always'");
  }

  private syncOrExit(): void {
    const failure = this.server.timed('aof-fsync-always', () => this.sync());
    if (failure === null) return;
    this.exit(`Can't persist AOF for fsync error when the AOF fsync policy is 'always': ${failure}`);
  }

  /** The command has run and its reply is ready. Only by dying can the server keep from promising too much. */
  private exit(reason: string): void {
    log(this.server, 'warning', `${reason}. Exiting...`);
    this.server.host.exit?.(1);
  }
}

export function timestampLine(unixSeconds: number): Bytes {
  return `#TS:${unixSeconds}\r\n`;
}

function joinToArray(texts: readonly Bytes[], length: number): Uint8Array {
  const array = new Uint8Array(length);
  let offset = 0;
  for (const text of texts) {
    writeBytes(array, offset, text);
    offset += text.length;
  }
  return array;
}
