import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import type { Server } from '../server/server';
import { AppendOnly } from './aof/append-only';
import { Forks } from './fork/forks';
import { reportPersistence } from './info';
import type { LoadedRdb } from './rdb/load';
import { Shutdown } from './shutdown';
import { Snapshotter } from './snapshotter';

const CANNOT_SNAPSHOT =
  "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands " +
  'that may modify the data set are disabled, because this instance is configured to report errors during ' +
  'writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). Please check the Redis logs for ' +
  'details about the RDB error.';

const nodes = new WeakMap<Server, Persistence>();

/** Made on first use, which changes nothing that can be seen. */
export function persistenceOf(server: Server): Persistence {
  if (!nodes.has(server)) nodes.set(server, new Persistence(server));
  return nodes.get(server)!;
}

/** All the ways in which one node keeps its data on its disk. */
export class Persistence {
  readonly forks: Forks;
  readonly rdb: Snapshotter;
  readonly aof: AppendOnly;
  readonly shutdown: Shutdown;
  /** The dump that the node started from, if it did. */
  loaded: LoadedRdb | null = null;

  constructor(private readonly server: Server) {
    this.forks = new Forks(server);
    this.rdb = new Snapshotter(server, this.forks);
    this.aof = new AppendOnly(server, this.forks);
    this.shutdown = new Shutdown(server, this);

    const { hooks, config, snapshots } = server;
    snapshots.keeper = this;
    hooks.cron.push(() => this.cron());
    hooks.beforeSleep.push(() => this.aof.writer.flush());
    hooks.info.push((title, fields) => {
      if (title === 'Persistence') Object.assign(fields, reportPersistence(server, this));
    });
    config.watch('appendonly', () => this.switchAof());
  }

  /** The Unix second before which no cron tick has anything to do here. A running child has timers of its own. */
  get nextDutyAt(): number {
    const { forks, rdb, aof, shutdown } = this;
    if (shutdown.isWaiting || forks.child?.outcome) return 0;
    const nextForkAt = forks.child === null ? Math.min(rdb.nextSaveAt, aof.rewriter.nextRewriteAt) : Infinity;
    return Math.min(nextForkAt, aof.writer.nextDutyAt);
  }

  /** Why writes are refused, if they are. Otherwise nobody might notice that they no longer reach the disk. */
  get diskError(): Bytes | null {
    const { settings } = this.server;
    if (this.rdb.hasFailed && settings['stop-writes-on-bgsave-error'] && settings.save.length > 0) {
      return CANNOT_SNAPSHOT;
    }
    const { writeFailure, syncFailure } = this.aof.writer;
    const failure = syncFailure ?? writeFailure;
    return failure === null ? null : `MISCONF Errors writing to the AOF file: ${failure}`;
  }

  private cron(): void {
    const { forks, rdb, aof } = this;
    this.shutdown.cron();
    if (forks.child !== null) return forks.reapIfEnded();
    if (aof.rewriter.isScheduled) aof.rewriter.startIfDue();
    rdb.saveIfDue();
    aof.rewriter.startIfDue();
  }

  private switchAof(): void {
    if (!this.server.settings.appendonly) return this.aof.stop();
    if (this.aof.start()) return;
    fail(
      "ERR CONFIG SET failed (possibly related to argument 'appendonly') - Unable to turn on AOF. Check server logs.",
    );
  }
}
