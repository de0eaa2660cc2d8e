import { EVICTION_POLICIES } from '../../keyspace/settings';
import { adjusted, byteSize, choice, flag, INT_MAX, integer, LONG_MAX, UNSIGNED_LONG_MAX } from './option';

export const MAX_HZ = 500;

/** Encodings, expiry, eviction and cron. */
export const DATA_OPTIONS = {
  'active-expire-effort': integer(1, [1, 10]),
  activerehashing: flag(true),
  databases: integer(16, [1, INT_MAX], { immutable: true }),
  'dynamic-hz': flag(true),
  'hash-max-listpack-entries': integer(512, [0, LONG_MAX], { alias: 'hash-max-ziplist-entries' }),
  'hash-max-listpack-value': byteSize(64, [0, LONG_MAX], { alias: 'hash-max-ziplist-value' }),
  'hll-sparse-max-bytes': byteSize(3000, [0, LONG_MAX]),
  hz: adjusted(integer(10, [0, INT_MAX]), (hz) => Math.min(Math.max(hz, 1), MAX_HZ)),
  'lazyfree-lazy-eviction': flag(false),
  'lazyfree-lazy-expire': flag(false),
  'lazyfree-lazy-server-del': flag(false),
  'lazyfree-lazy-user-del': flag(false),
  'lazyfree-lazy-user-flush': flag(false),
  'lfu-decay-time': integer(1, [0, INT_MAX]),
  'lfu-log-factor': integer(10, [0, INT_MAX]),
  'list-compress-depth': integer(0, [0, INT_MAX]),
  'list-max-listpack-size': integer(-2, [-INT_MAX - 1, INT_MAX], { alias: 'list-max-ziplist-size' }),
  maxmemory: byteSize(0, [0, UNSIGNED_LONG_MAX]),
  'maxmemory-eviction-tenacity': integer(10, [0, 100]),
  'maxmemory-policy': choice('noeviction', EVICTION_POLICIES),
  'maxmemory-samples': integer(5, [1, INT_MAX]),
  'set-max-intset-entries': integer(512, [0, LONG_MAX]),
  'stream-node-max-bytes': byteSize(4096, [0, LONG_MAX]),
  'stream-node-max-entries': integer(100, [0, LONG_MAX]),
  'zset-max-listpack-entries': integer(128, [0, LONG_MAX], { alias: 'zset-max-ziplist-entries' }),
  'zset-max-listpack-value': byteSize(64, [0, LONG_MAX], { alias: 'zset-max-ziplist-value' }),
};
