import { formatFixed } from '../../base/floats';
import { POINTER_BYTES } from '../../base/memory';
import { STARTUP_BYTES } from '../../keyspace/memory-ledger';
import { REDIS_VERSION, type Server } from '../../server/server';
import { ENTRY_BYTES } from '../../structures/dict-table';
import { OBJECT_BYTES } from '../../values/value';
import { type Fields, humanBytes, percent } from './fields';

export function serverSection({ host, keyspace, settings, cron, runId, startedAt }: Server): Fields {
  const uptime = Math.floor((keyspace.now - startedAt) / 1000);
  return {
    redis_version: REDIS_VERSION,
    redis_mode: 'standalone',
    arch_bits: 64,
    run_id: runId,
    tcp_port: settings.port,
    server_time_usec: Math.floor(host.nowMicros()),
    uptime_in_seconds: uptime,
    uptime_in_days: Math.floor(uptime / 86_400),
    hz: cron.hz,
    configured_hz: settings.hz,
    lru_clock: keyspace.usage.lruClock,
  };
}

export function clientsSection({ clients, blocking, tracking, settings }: Server): Fields {
  return {
    connected_clients: clients.size,
    maxclients: settings.maxclients,
    blocked_clients: blocking.clients.size + blocking.postponed.size,
    tracking_clients: tracking.clients.size,
    clients_in_timeout_table: [...blocking.clients].filter((client) => client.blocked?.timer).length,
  };
}

export function memorySection({ keyspace, settings, config }: Server): Fields {
  const { bytes, peakBytes } = keyspace.memory;
  let overhead = STARTUP_BYTES;
  for (const { keys, expires } of keyspace.databases) {
    if (keys.size === 0) continue;
    overhead += keys.size * (ENTRY_BYTES + OBJECT_BYTES) + expires.size * ENTRY_BYTES;
    overhead += (keys.bucketCount + expires.bucketCount) * POINTER_BYTES;
  }
  return {
    used_memory: bytes,
    used_memory_human: humanBytes(bytes),
    used_memory_peak: peakBytes,
    used_memory_peak_human: humanBytes(peakBytes),
    used_memory_peak_perc: percent(bytes, peakBytes),
    used_memory_overhead: overhead,
    used_memory_startup: STARTUP_BYTES,
    used_memory_dataset: bytes - overhead,
    used_memory_dataset_perc: percent(bytes - overhead, bytes - STARTUP_BYTES),
    maxmemory: config.text('maxmemory'),
    maxmemory_human: humanBytes(settings.maxmemory),
    maxmemory_policy: settings['maxmemory-policy'],
    lazyfree_pending_objects: 0,
    lazyfreed_objects: keyspace.stats.lazyFreedObjects,
  };
}

export function persistenceSection({ dirty }: Server): Fields {
  return { loading: 0, rdb_changes_since_last_save: dirty };
}

export function statsSection({ stats, keyspace, pubsub, tracking }: Server): Fields {
  return {
    total_connections_received: stats.connectionsReceived,
    total_commands_processed: stats.commandsProcessed,
    total_net_input_bytes: stats.netInputBytes,
    total_net_output_bytes: stats.netOutputBytes,
    rejected_connections: stats.connectionsRejected,
    expired_keys: keyspace.stats.expiredKeys,
    expired_stale_perc: formatFixed(keyspace.stats.expiredStaleShare * 100, 2),
    expired_time_cap_reached_count: keyspace.stats.expireCyclesOutOfTime,
    expire_cycle_cpu_milliseconds: Math.floor(keyspace.stats.expireCycleMicros / 1000),
    evicted_keys: keyspace.stats.evictedKeys,
    keyspace_hits: keyspace.stats.hits,
    keyspace_misses: keyspace.stats.misses,
    pubsub_channels: pubsub.channels.listeners.size,
    pubsub_patterns: pubsub.patterns.listeners.size,
    pubsubshard_channels: pubsub.shardChannels.listeners.size,
    tracking_total_keys: tracking.readers.size,
    tracking_total_items: tracking.readerCount,
    tracking_total_prefixes: tracking.broadcasts.size,
    total_error_replies: stats.errorReplies,
  };
}

export function commandStatsSection({ commands }: Server): Fields {
  const fields: Fields = {};
  for (const { name, stats } of commands.all) {
    if (stats.calls + stats.rejected + stats.failed === 0) continue;
    const perCall = formatFixed(stats.calls === 0 ? 0 : stats.micros / stats.calls, 2);
    fields[`cmdstat_${name}`] =
      `calls=${stats.calls},usec=${Math.round(stats.micros)},usec_per_call=${perCall},` +
      `rejected_calls=${stats.rejected},failed_calls=${stats.failed}`;
  }
  return fields;
}

export function errorStatsSection({ stats }: Server): Fields {
  const codes = [...stats.errorsByCode].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(
    codes.map(([code, count]) => [`errorstat_${code.replace(/[#:\r\n]/g, '_')}`, `count=${count}`]),
  );
}

export function keyspaceSection({ keyspace }: Server): Fields {
  const inUse = keyspace.databases.filter((db) => db.keys.size > 0);
  return Object.fromEntries(
    inUse.map((db) => [
      `db${db.id}`,
      `keys=${db.keys.size},expires=${db.expires.size},avg_ttl=${db.averageTtl}`,
    ]),
  );
}
