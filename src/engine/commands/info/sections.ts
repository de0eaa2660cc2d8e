import { formatFixed } from '../../base/floats';
import { breakDownMemory } from '../../keyspace/memory-breakdown';
import { STARTUP_BYTES } from '../../keyspace/memory-ledger';
import { REDIS_VERSION, type Server } from '../../server/server';
import { type Fields, humanBytes, percent, zeros } from './fields';

export function serverSection({ host, keyspace, settings, cron, runId, startedAt }: Server): Fields {
  const uptime = Math.floor((keyspace.now - startedAt) / 1000);
  return {
    redis_version: REDIS_VERSION,
    redis_mode: 'standalone',
    arch_bits: 64,
    process_supervised: 'no',
    run_id: runId,
    tcp_port: settings.port,
    server_time_usec: Math.floor(host.nowMicros()),
    uptime_in_seconds: uptime,
    uptime_in_days: Math.floor(uptime / 86_400),
    hz: cron.hz,
    configured_hz: settings.hz,
    lru_clock: keyspace.usage.lruClock,
    config_file: host.configPath ?? '',
    io_threads_active: 0,
  };
}

export function clientsSection({ clients, blocking, tracking, settings }: Server): Fields {
  return {
    connected_clients: [...clients.values()].filter((client) => client.type !== 'replica').length,
    cluster_connections: 0,
    maxclients: settings.maxclients,
    blocked_clients: blocking.clients.size + blocking.postponed.size,
    tracking_clients: tracking.clients.size,
    clients_in_timeout_table: [...blocking.clients].filter((client) => client.blocked?.timer).length,
  };
}

export function memorySection({ keyspace, settings, config, scriptingFigures: scripting }: Server): Fields {
  const { bytes, peakBytes } = keyspace.memory;
  const { overheadBytes, datasetBytes, netBytes } = breakDownMemory(keyspace);
  return {
    used_memory: bytes,
    used_memory_human: humanBytes(bytes),
    used_memory_peak: peakBytes,
    used_memory_peak_human: humanBytes(peakBytes),
    used_memory_peak_perc: percent(bytes, peakBytes),
    used_memory_overhead: overheadBytes,
    used_memory_startup: STARTUP_BYTES,
    used_memory_dataset: datasetBytes,
    used_memory_dataset_perc: percent(datasetBytes, netBytes),
    used_memory_scripts_eval: scripting.scriptBytes,
    number_of_cached_scripts: scripting.scripts,
    number_of_functions: scripting.functions,
    number_of_libraries: scripting.libraries,
    used_memory_functions: scripting.functionBytes,
    used_memory_scripts: scripting.scriptBytes + scripting.functionBytes,
    used_memory_scripts_human: humanBytes(scripting.scriptBytes + scripting.functionBytes),
    maxmemory: config.text('maxmemory'),
    maxmemory_human: humanBytes(settings.maxmemory),
    maxmemory_policy: settings['maxmemory-policy'],
    mem_not_counted_for_evict: keyspace.memory.exemptBytes,
    ...zeros('mem_replication_backlog mem_total_replication_buffers'),
    ...zeros('mem_clients_slaves mem_cluster_links mem_aof_buffer'),
    mem_allocator: 'modelled-jemalloc',
    active_defrag_running: 0,
    // The background thread's work is done at once, off the main thread's time.
    lazyfree_pending_objects: 0,
    lazyfreed_objects: keyspace.stats.lazyFreedObjects,
  };
}

export function statsSection({ stats, keyspace, pubsub, tracking }: Server): Fields {
  return {
    total_connections_received: stats.connectionsReceived,
    total_commands_processed: stats.commandsProcessed,
    instantaneous_ops_per_sec: Math.floor(stats.perSecond('commandsProcessed')),
    total_net_input_bytes: stats.netInputBytes + stats.replicationInputBytes,
    total_net_output_bytes: stats.netOutputBytes + stats.replicationOutputBytes,
    total_net_repl_input_bytes: stats.replicationInputBytes,
    total_net_repl_output_bytes: stats.replicationOutputBytes,
    instantaneous_input_kbps: formatFixed(stats.perSecond('netInputBytes') / 1024, 2),
    instantaneous_output_kbps: formatFixed(stats.perSecond('netOutputBytes') / 1024, 2),
    rejected_connections: stats.connectionsRejected,
    sync_full: stats.fullSyncs,
    sync_partial_ok: stats.partialSyncsAccepted,
    sync_partial_err: stats.partialSyncsRefused,
    expired_keys: keyspace.stats.expiredKeys,
    expired_stale_perc: formatFixed(keyspace.stats.expiredStaleShare * 100, 2),
    expired_time_cap_reached_count: keyspace.stats.expireCyclesOutOfTime,
    expire_cycle_cpu_milliseconds: Math.floor(keyspace.stats.expireCycleMicros / 1000),
    evicted_keys: keyspace.stats.evictedKeys,
    evicted_clients: 0,
    keyspace_hits: keyspace.stats.hits,
    keyspace_misses: keyspace.stats.misses,
    pubsub_channels: pubsub.channels.listeners.size,
    pubsub_patterns: pubsub.patterns.listeners.size,
    pubsubshard_channels: pubsub.shardChannels.listeners.size,
    latest_fork_usec: stats.latestForkMicros,
    total_forks: stats.forks,
    ...zeros('migrate_cached_sockets slave_expires_tracked_keys'),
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

export function latencyStatsSection({ commands, settings }: Server): Fields {
  const fields: Fields = {};
  if (!settings['latency-tracking']) return fields;
  for (const {
    name,
    stats: { histogram },
  } of commands.all) {
    if (histogram === null) continue;
    fields[`latency_percentiles_usec_${name}`] = settings['latency-tracking-info-percentiles']
      .map((rank) => `p${rank}=${formatFixed(histogram.percentile(rank), 3)}`)
      .join(',');
  }
  return fields;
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
