import { formatFixed } from '../base/floats';
import type { Fields } from '../commands/info/fields';
import type { Replication } from './replication';
import type { Upstream } from './upstream';

/** What replication adds to a section of INFO. */
export function infoFields(replication: Replication, title: string): Fields {
  if (title === 'Replication') return replicationFields(replication);
  if (title === 'Stats') return { slave_expires_tracked_keys: replication.localExpiry?.size ?? 0 };
  if (title !== 'Memory') return {};
  const bytes = replication.history.backlog?.memoryBytes ?? 0;
  // The backlog and the replicas share one buffer. Whatever exceeds the backlog's size is put down to them.
  const excess = bytes - replication.server.settings['repl-backlog-size'];
  const replicasBytes = replication.replicas.length > 0 ? Math.max(excess, 0) : 0;
  return {
    mem_replication_backlog: bytes - replicasBytes,
    mem_total_replication_buffers: bytes,
    mem_clients_slaves: replicasBytes,
  };
}

function replicationFields(replication: Replication): Fields {
  const { server, upstream, replicas, history, failover } = replication;
  const { settings } = server;
  const countsGoodReplicas = settings['min-replicas-to-write'] > 0 && settings['min-replicas-max-lag'] > 0;
  return {
    role: upstream === null ? 'master' : 'slave',
    ...(upstream && upstreamFields(replication, upstream)),
    connected_slaves: replicas.length,
    ...(countsGoodReplicas && { min_slaves_good_slaves: server.role.goodReplicas }),
    ...Object.fromEntries(
      replicas.map(({ ip, port, state, ackedOffset, lag }, index) => [
        `slave${index}`,
        `ip=${ip},port=${port},state=${state},offset=${ackedOffset},lag=${lag}`,
      ]),
    ),
    master_failover_state: failover.state,
    master_replid: history.id,
    master_replid2: history.previousId,
    master_repl_offset: history.offset,
    second_repl_offset: history.previousEnd,
    repl_backlog_active: Number(history.backlog !== null),
    repl_backlog_size: server.config.text('repl-backlog-size'),
    repl_backlog_first_byte_offset: history.backlog?.firstOffset ?? 0,
    repl_backlog_histlen: history.backlog?.length ?? 0,
  };
}

function upstreamFields({ server, history }: Replication, upstream: Upstream): Fields {
  const { settings, unixSeconds } = server;
  const { master, transfer, downSince } = upstream;
  const silentSeconds = unixSeconds - upstream.lastHeardAt;
  // Redis shows 1 for a replica that has no history at all.
  const offset = master === null && history.streamDb === null ? 1 : history.offset;
  return {
    master_host: upstream.host,
    master_port: upstream.port,
    master_link_status: master === null ? 'down' : 'up',
    master_last_io_seconds_ago: master === null ? -1 : silentSeconds,
    master_sync_in_progress: Number(transfer !== null),
    slave_read_repl_offset: master?.readOffset ?? offset,
    slave_repl_offset: offset,
    ...(transfer && {
      master_sync_total_bytes: transfer.totalBytes,
      master_sync_read_bytes: transfer.readBytes,
      master_sync_left_bytes: transfer.totalBytes - transfer.readBytes,
      master_sync_perc: formatFixed(
        transfer.totalBytes && (transfer.readBytes / transfer.totalBytes) * 100,
        2,
      ),
      master_sync_last_io_seconds_ago: silentSeconds,
    }),
    ...(master === null && {
      master_link_down_since_seconds: downSince === 0 ? -1 : unixSeconds - downSince,
    }),
    slave_priority: settings['replica-priority'],
    slave_read_only: Number(settings['replica-read-only']),
    replica_announced: Number(settings['replica-announced']),
  };
}
