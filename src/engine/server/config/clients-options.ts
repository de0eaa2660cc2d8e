import { KEYSPACE_EVENTS_OPTION } from './keyspace-events-option';
import { byteSize, choice, flag, INT_MAX, integer, LONG_MAX, text } from './option';
import { OUTPUT_LIMITS_OPTION } from './output-limits-option';
import { CLIENT_MEMORY_LIMIT, PERCENTILES } from './special-options';

/** Connections, access and what is logged about commands. */
export const CLIENTS_OPTIONS = {
  'acl-pubsub-default': choice('resetchannels', ['allchannels', 'resetchannels']),
  aclfile: text('', { immutable: true, needs: 'read an ACL file' }),
  'acllog-max-len': integer(128, [0, LONG_MAX]),
  'busy-reply-threshold': integer(5000, [0, LONG_MAX], { alias: 'lua-time-limit' }),
  'client-output-buffer-limit': OUTPUT_LIMITS_OPTION,
  'client-query-buffer-limit': byteSize(1_073_741_824, [2 ** 20, LONG_MAX]),
  'enable-debug-command': choice('no', ['no', 'yes', 'local'], { immutable: true }),
  'enable-module-command': choice('no', ['no', 'yes', 'local'], { immutable: true }),
  'enable-protected-configs': choice('no', ['no', 'yes', 'local'], { immutable: true }),
  'io-threads': integer(1, [1, 128], { immutable: true }),
  'io-threads-do-reads': flag(false, { immutable: true }),
  'latency-monitor-threshold': integer(0, [0, LONG_MAX]),
  'latency-tracking': flag(true),
  'latency-tracking-info-percentiles': PERCENTILES,
  maxclients: integer(10000, [1, 2 ** 32 - 1]),
  'maxmemory-clients': CLIENT_MEMORY_LIMIT,
  'notify-keyspace-events': KEYSPACE_EVENTS_OPTION,
  'proto-max-bulk-len': byteSize(536_870_912, [2 ** 20, LONG_MAX]),
  requirepass: text('', { sensitive: true }),
  'slowlog-log-slower-than': integer(10000, [-1, LONG_MAX]),
  'slowlog-max-len': integer(128, [0, LONG_MAX]),
  timeout: integer(0, [0, INT_MAX]),
  'tracking-table-max-keys': integer(1_000_000, [0, LONG_MAX]),
};
