import { fail } from '../../base/errors';
import { NULL_ARRAY, type Reply, status } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { Sentinel } from '../sentinel';
import { ageOf, describeInstance } from './describe';
import { groupNamed, type SentinelHandlers } from './handler';

function masterAddress({ groups }: Sentinel, { argv }: Call): Reply {
  const address = groups.get(argv[2])?.currentAddress;
  return address === undefined ? NULL_ARRAY : [address.ip, String(address.port)];
}

function replicas(sentinel: Sentinel, { argv }: Call): Reply {
  return groupNamed(sentinel, argv[2])
    .replicas.filter(({ report }) => report.isAnnounced)
    .map(describeInstance);
}

function checkQuorum(sentinel: Sentinel, { argv }: Call): Reply {
  const { peers, quorum, majority } = groupNamed(sentinel, argv[2]);
  const usable = 1 + peers.filter((peer) => !peer.isDown).length;
  const lacks = [
    ...(usable < quorum ? ['specified quorum for this master'] : []),
    ...(usable < majority ? ['majority and authorize a failover'] : []),
  ].map((what) => `Not enough available Sentinels to reach the ${what}`);
  if (lacks.length > 0) fail(`NOQUORUM ${usable} usable Sentinels. ${lacks.join('. ')}`);
  return status(`OK ${usable} usable Sentinels. Quorum and failover authorization can be reached`);
}

function infoCache({ groups }: Sentinel, { argv }: Call): Reply {
  return [...new Set(argv.slice(2))]
    .flatMap((name) => groups.get(name) ?? [])
    .flatMap((group) => [
      group.name,
      [group.master, ...group.replicas].map((node) => [ageOf(node, node.infoAt), node.infoText]),
    ]);
}

export const QUERY_HANDLERS: SentinelHandlers = {
  'sentinel|ckquorum': checkQuorum,
  'sentinel|get-master-addr-by-name': masterAddress,
  'sentinel|info-cache': infoCache,
  'sentinel|master': (sentinel, { argv }) => describeInstance(groupNamed(sentinel, argv[2]).master),
  'sentinel|masters': ({ groups }) => [...groups.values()].map(({ master }) => describeInstance(master)),
  'sentinel|myid': ({ id }) => id,
  // No script can be configured, so none is ever queued.
  'sentinel|pending-scripts': () => [],
  'sentinel|replicas': replicas,
  'sentinel|sentinels': (sentinel, { argv }) => groupNamed(sentinel, argv[2]).peers.map(describeInstance),
  'sentinel|slaves': replicas,
};
