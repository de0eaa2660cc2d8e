import { DiskError } from '../base/disk';
import { persistenceOf } from '../persistence/persistence';
import { RdbError } from '../persistence/rdb/format';
import { loadRdb } from '../persistence/rdb/load';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { discardSyncFile } from './full-sync';
import { type Inbox, type Reading, SyncFailure } from './inbox';

/** The snapshot is gathered in one string, and V8 allows just under 512 MB. */
const LONGEST_STRING = 500 * 2 ** 20;

/** The replica's side of a full sync (`readSyncBulkPayload`). */
export class SnapshotTransfer {
  /** -1 until the master has begun, and 0 if it does not say. */
  totalBytes = -1;
  readBytes = 0;
  hasEndMark = false;

  constructor(private readonly server: Server) {}

  *receive(inbox: Inbox): Reading<Uint8Array> {
    const header = yield* inbox.line();
    if (header.startsWith('-')) {
      throw new SyncFailure(`MASTER aborted replication with an error: ${header.slice(1)}`);
    }
    const [, mark, length] = /^\$(?:EOF:(.{40})|(\d+))$/.exec(header) ?? [];
    const destination = this.goesThroughDisk ? 'to disk' : 'to parser';
    const onProgress = (count: number): void => {
      this.readBytes = count;
      this.checkSize(count);
    };
    if (mark) {
      this.totalBytes = 0;
      this.hasEndMark = true;
      this.report(`receiving streamed RDB from master with EOF ${destination}`);
      return yield* inbox.bulkUpTo(mark, onProgress);
    }
    if (!length) {
      throw new SyncFailure(
        `Bad protocol from MASTER, the first byte is not '$' (we received '${header}'), ` +
          'are you sure the host and port are right?',
      );
    }
    this.totalBytes = Number(length);
    this.checkSize(this.totalBytes);
    this.report(`receiving ${length} bytes from master ${destination}`);
    return yield* inbox.bulk(this.totalBytes, onProgress);
  }

  /** Replaces all data, and returns the database that the stream has selected. A bad snapshot changes no key. */
  load(snapshot: Uint8Array): number {
    const { server } = this;
    const { aof, rdb } = persistenceOf(server);
    const hadAof = aof.isOn;
    if (hadAof) aof.stop();
    rdb.killChild();
    try {
      if (this.goesThroughDisk) this.store(snapshot);
      this.report('Flushing old data');
      this.report('Loading DB in memory');
      const { fields } = loadRdb(server, snapshot, 'replace', {
        flushesLazily: server.settings['replica-lazy-flush'],
      });
      const db = Number(fields.get('repl-stream-db'));
      return db in server.keyspace.databases ? db : 0;
    } catch (error) {
      if (!(error instanceof RdbError || error instanceof DiskError)) throw error;
      throw new SyncFailure(`Failed trying to load the MASTER synchronization DB: ${error.message}`);
    } finally {
      if (hadAof) aof.start();
    }
  }

  report(step: string): void {
    log(this.server, 'notice', `MASTER <-> REPLICA sync: ${step}`);
  }

  private get goesThroughDisk(): boolean {
    const { settings, keyspace } = this.server;
    const mode = settings['repl-diskless-load'];
    return mode === 'disabled' || (mode === 'on-empty-db' && keyspace.keyCount > 0);
  }

  /** The snapshot becomes the replica's own RDB file, even if it is told never to save. */
  private store(snapshot: Uint8Array): void {
    const { host, settings, unixSeconds } = this.server;
    const temporary = `temp-${unixSeconds}.${settings.port}.rdb`;
    host.disk?.write(temporary, snapshot);
    host.disk?.sync(temporary);
    host.disk?.rename(temporary, settings.dbfilename);
    discardSyncFile(this.server);
  }

  private checkSize(bytes: number): void {
    const limit = Math.min(this.server.host.capacityBytes, LONGEST_STRING);
    if (bytes <= limit) return;
    throw new SyncFailure(`Rehash can take a snapshot of at most ${Math.floor(limit / 2 ** 20)} MB here.`);
  }
}
