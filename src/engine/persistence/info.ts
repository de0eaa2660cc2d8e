import { formatFixed } from '../base/floats';
import type { Fields } from '../commands/info/fields';
import type { Server } from '../server/server';
import type { Persistence } from './persistence';

function statusOf(hasFailed: boolean): string {
  return hasFailed ? 'err' : 'ok';
}

/** INFO persistence. Loading holds up the whole node, so no client ever sees it under way. */
export function reportPersistence(server: Server, { forks: { child }, rdb, aof }: Persistence): Fields {
  const { snapshots, stats } = server;
  const { rewriter, writer } = aof;
  const copiedBytes = child?.pages.copiedBytes ?? 0;
  const fields = {
    loading: 0,
    async_loading: 0,
    current_cow_peak: copiedBytes,
    current_cow_size: copiedBytes,
    current_cow_size_age: 0,
    current_fork_perc: formatFixed((child?.progress ?? 0) * 100, 2),
    current_save_keys_processed: child === null ? 0 : Math.floor(child.totalKeys * child.progress),
    current_save_keys_total: child?.totalKeys ?? 0,
    rdb_changes_since_last_save: server.dirty,
    rdb_bgsave_in_progress: Number(rdb.isSaving),
    rdb_last_save_time: snapshots.savedAt,
    rdb_last_bgsave_status: statusOf(rdb.hasFailed),
    rdb_last_bgsave_time_sec: rdb.lastSeconds,
    rdb_current_bgsave_time_sec: rdb.isSaving ? child!.seconds : -1,
    rdb_saves: stats.rdbSaves,
    rdb_last_cow_size: rdb.lastCopiedBytes,
    rdb_last_load_keys_expired: snapshots.keysExpired,
    rdb_last_load_keys_loaded: snapshots.keysLoaded,
    aof_enabled: Number(aof.isOn),
    aof_rewrite_in_progress: Number(rewriter.isRunning),
    aof_rewrite_scheduled: Number(rewriter.isScheduled),
    aof_last_rewrite_time_sec: rewriter.lastSeconds,
    aof_current_rewrite_time_sec: rewriter.isRunning ? child!.seconds : -1,
    aof_last_bgrewrite_status: statusOf(rewriter.hasFailed),
    aof_rewrites: stats.aofRewrites,
    aof_rewrites_consecutive_failures: rewriter.consecutiveFailures,
    aof_last_write_status: statusOf((writer.writeFailure ?? writer.syncFailure) !== null),
    aof_last_cow_size: rewriter.lastCopiedBytes,
    module_fork_in_progress: 0,
    module_fork_last_cow_size: 0,
  };
  if (!server.settings.appendonly) return fields;
  return {
    ...fields,
    aof_current_size: aof.bytes,
    aof_base_size: aof.baseBytes,
    aof_pending_rewrite: Number(rewriter.isScheduled),
    aof_buffer_length: writer.bufferedBytes,
    aof_pending_bio_fsync: writer.pendingSyncs,
    aof_delayed_fsync: stats.delayedFsyncs,
  };
}
