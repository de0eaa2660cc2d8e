import { clusterOf } from '../../../cluster/cluster';
import { type ClusterPicture, clusterPicture, type MemberPicture } from '../../../cluster/picture';
import type { Server } from '../../../server/server';
import type { Belief, Portrait } from '../picture';

const OPINIONS = {
  ok: { health: 'ok' },
  pfail: { health: 'suspected', flag: 'PFAIL' },
  fail: { health: 'failed', flag: 'FAIL' },
} as const;

export function portrayCluster(server: Server): Portrait<ClusterPicture> | null {
  const cluster = clusterOf(server);
  if (cluster === null) return null;
  const detail = clusterPicture(cluster);
  return {
    beliefs: detail.members.filter(({ id }) => id !== detail.id).map(beliefAbout),
    detail,
  };
}

function beliefAbout({ address, isReplica, health }: MemberPicture): Belief {
  return { address, role: isReplica ? 'replica' : 'master', ...OPINIONS[health] };
}
