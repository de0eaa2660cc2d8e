import { fail } from '../../base/errors';
import { mapReply, type Reply, verbatim } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { BusLink } from '../bus/link';
import { MESSAGE_TYPES } from '../bus/messages';
import type { Cluster } from '../cluster';
import type { ClusterNode, Health } from '../node';
import { describeNode, describeNodes } from '../node-lines';
import { endpointOf } from '../routing';
import { countFailureReports } from '../rules/failure';
import { type ClusterHandlers, nodeArgument } from './shared';

/** Fields that are undefined are left out. */
function mapOf(fields: Record<string, Reply | undefined>): Reply {
  return mapReply(
    Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [name, value])),
  );
}

function messageCounts(cluster: Cluster, direction: 'sent' | 'received'): Record<string, number> {
  const counts = cluster[direction];
  const types = MESSAGE_TYPES.filter((type) => counts.has(type));
  return {
    ...Object.fromEntries(
      types.map((type) => [`cluster_stats_messages_${type}_${direction}`, counts.get(type)!]),
    ),
    [`cluster_stats_messages_${direction}`]: [...counts.values()].reduce((sum, count) => sum + count, 0),
  };
}

function info(cluster: Cluster): Reply {
  const slotsThatAre = (health: Health): number =>
    cluster.slots.countOwnedBy((node) => node.health === health);
  const fields = {
    cluster_state: cluster.isUp ? 'ok' : 'fail',
    cluster_slots_assigned: cluster.slots.countOwnedBy(() => true),
    cluster_slots_ok: slotsThatAre('ok'),
    cluster_slots_pfail: slotsThatAre('pfail'),
    cluster_slots_fail: slotsThatAre('fail'),
    cluster_known_nodes: cluster.nodes.size,
    cluster_size: cluster.size,
    cluster_current_epoch: cluster.currentEpoch,
    cluster_my_epoch: cluster.myself.shardMaster.configEpoch,
    ...messageCounts(cluster, 'sent'),
    ...messageCounts(cluster, 'received'),
    total_cluster_links_buffer_limit_exceeded: cluster.overflowedLinks,
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}:${value}\r\n`);
  return verbatim(lines.join(''));
}

function replicas(cluster: Cluster, { argv }: Call): Reply {
  const master = nodeArgument(cluster, argv[2]);
  if (master.isReplica) fail('ERR The specified node is not a master');
  return [...master.replicas].map((replica) => describeNode(cluster, replica));
}

function offsetOf(cluster: Cluster, node: ClusterNode): number {
  return node === cluster.myself ? cluster.replicationOffset : node.replicationOffset;
}

/** A replica that has none of its master's stream is taken to be loading. */
function availabilityOf(cluster: Cluster, node: ClusterNode): 'fail' | 'loading' | 'online' {
  if (node.health === 'fail') return 'fail';
  return node.isReplica && offsetOf(cluster, node) === 0 ? 'loading' : 'online';
}

function slotsEntry(cluster: Cluster, node: ClusterNode): Reply {
  const type = cluster.server.settings['cluster-preferred-endpoint-type'];
  const otherNames = mapOf({
    ip: type === 'ip' ? undefined : node.address.ip,
    hostname: type === 'hostname' ? undefined : node.hostname || undefined,
  });
  return [
    type === 'unknown-endpoint' ? null : endpointOf(cluster, node),
    node.address.port,
    node.id,
    otherNames,
  ];
}

function slots(cluster: Cluster): Reply {
  return cluster.slots.runs.map(({ range, owner }) => {
    const usable = [...owner.replicas].filter((replica) => availabilityOf(cluster, replica) === 'online');
    return [...range, ...[owner, ...usable].map((node) => slotsEntry(cluster, node))];
  });
}

function shardsEntry(cluster: Cluster, node: ClusterNode): Reply {
  return mapOf({
    id: node.id,
    port: node.address.port || undefined,
    ip: node.address.ip,
    endpoint: endpointOf(cluster, node),
    hostname: node.hostname || undefined,
    role: node.isReplica ? 'replica' : 'master',
    'replication-offset': offsetOf(cluster, node),
    health: availabilityOf(cluster, node),
  });
}

function shards(cluster: Cluster): Reply {
  const masters = [...cluster.nodes.values()].filter((node) => node.isMaster);
  return masters.map((master) =>
    mapOf({
      slots: cluster.slots.heldBy(master).ranges.flat(),
      nodes: [master, ...master.replicas].map((node) => shardsEntry(cluster, node)),
    }),
  );
}

function linksEntry(link: BusLink): Reply {
  return mapOf({
    direction: link.isInbound ? 'from' : 'to',
    node: link.node!.id,
    'create-time': link.createdAt,
    events: link.isConnected ? 'r' : 'w',
    'send-buffer-allocated': link.unsentBytes,
    'send-buffer-used': link.unsentBytes,
  });
}

function links({ nodes }: Cluster): Reply {
  const all = [...nodes.values()].flatMap((node) => [node.link, node.inboundLink]);
  return all.filter((link) => link !== null).map(linksEntry);
}

export const REPORT_HANDLERS: ClusterHandlers = {
  'cluster|info': info,
  'cluster|myid': ({ myself }) => myself.id,
  'cluster|nodes': (cluster) => verbatim(describeNodes(cluster, cluster.nodes.values())),
  'cluster|replicas': replicas,
  'cluster|slaves': replicas,
  'cluster|slots': slots,
  'cluster|shards': shards,
  'cluster|links': links,
  'cluster|count-failure-reports': (cluster, { argv }) =>
    countFailureReports(cluster, nodeArgument(cluster, argv[2])),
};
