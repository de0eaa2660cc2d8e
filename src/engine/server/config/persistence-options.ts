import { byteSize, choice, flag, INT_MAX, integer, LONG_MAX, text } from './option';
import { fileName, SAVE_POINTS, SHUTDOWN_FLAGS } from './special-options';

/** RDB, AOF and shutdown. */
export const PERSISTENCE_OPTIONS = {
  'aof-disable-auto-gc': flag(false),
  'aof-load-truncated': flag(true),
  'aof-rewrite-incremental-fsync': flag(true),
  'aof-timestamp-enabled': flag(false),
  'aof-use-rdb-preamble': flag(true),
  aof_rewrite_cpulist: text('', { immutable: true }),
  appenddirname: fileName('appenddirname', 'appendonlydir', { immutable: true }),
  appendfilename: fileName('appendfilename', 'appendonly.aof', { immutable: true }),
  appendfsync: choice('everysec', ['everysec', 'always', 'no']),
  appendonly: flag(false),
  'auto-aof-rewrite-min-size': byteSize(67_108_864, [0, LONG_MAX]),
  'auto-aof-rewrite-percentage': integer(100, [0, INT_MAX]),
  dbfilename: fileName('dbfilename', 'dump.rdb', { protected: true }),
  dir: text('/data', { protected: true, fixedOnceStarted: 'Unable to use this directory.' }),
  'key-load-delay': integer(0, [-INT_MAX - 1, INT_MAX], { hidden: true }),
  'loading-process-events-interval-bytes': integer(2_097_152, [1024, INT_MAX], { hidden: true }),
  'no-appendfsync-on-rewrite': flag(false),
  'rdb-del-sync-files': flag(false),
  'rdb-key-save-delay': integer(0, [-INT_MAX - 1, INT_MAX], { hidden: true }),
  'rdb-save-incremental-fsync': flag(true),
  rdbchecksum: flag(true, { immutable: true }),
  rdbcompression: flag(true),
  'sanitize-dump-payload': choice('no', ['no', 'yes', 'clients']),
  save: SAVE_POINTS,
  'shutdown-on-sigint': SHUTDOWN_FLAGS,
  'shutdown-on-sigterm': SHUTDOWN_FLAGS,
  'shutdown-timeout': integer(10, [0, INT_MAX]),
  'stop-writes-on-bgsave-error': flag(true),
};
