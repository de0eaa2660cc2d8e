import type { Bytes } from '../base/bytes';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

function flagsOf(cluster: Cluster, node: ClusterNode): string {
  const flags = {
    myself: node === cluster.myself,
    master: node.isMaster,
    slave: node.isReplica,
    'fail?': node.health === 'pfail',
    fail: node.health === 'fail',
    handshake: node.isInHandshake,
    noaddr: node.hasLostAddress,
    nofailover: node.neverFailsOver,
  };
  const raised = Object.entries(flags).filter(([, isSet]) => isSet);
  return raised.map(([name]) => name).join(',') || 'noflags';
}

function movesOf({ slots: { migrating, importing } }: Cluster): string[] {
  return [...new Set([...migrating.keys(), ...importing.keys()])]
    .sort((a, b) => a - b)
    .map((slot) =>
      migrating.has(slot)
        ? `[${slot}->-${migrating.get(slot)!.id}]`
        : `[${slot}-<-${importing.get(slot)!.id}]`,
    );
}

/** One line of CLUSTER NODES, and of nodes.conf. */
export function describeNode(cluster: Cluster, node: ClusterNode): Bytes {
  const isMyself = node === cluster.myself;
  const fields = [
    node.id,
    `${node.hostAndPort}@${node.address.busPort}${node.hostname && `,${node.hostname}`}`,
    flagsOf(cluster, node),
    node.master?.id ?? '-',
    node.pingSentAt,
    node.pongReceivedAt,
    node.shardMaster.configEpoch,
    isMyself || node.link !== null ? 'connected' : 'disconnected',
    cluster.slots.heldBy(node).text,
    ...(isMyself ? movesOf(cluster) : []),
  ];
  return fields.filter((field) => field !== '').join(' ');
}

export function describeNodes(cluster: Cluster, nodes: Iterable<ClusterNode>): Bytes {
  return [...nodes].map((node) => `${describeNode(cluster, node)}\n`).join('');
}
