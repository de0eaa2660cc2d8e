import type { Bytes } from '../base/bytes';
import { formatAddress } from './address';
import type { Group } from './group';
import type { DataNode } from './instance';

export type Exclusion = 'down' | 'disconnected' | 'silent' | 'priority-zero' | 'stale-info' | 'long-unlinked';

/** The first comparison that tells two replicas apart. */
export type Criterion = 'priority' | 'offset' | 'run-id';

export interface Candidate {
  readonly address: Bytes;
  readonly priority: number;
  readonly offset: number;
  readonly runId: Bytes | null;
  /** Null if it may be promoted. */
  readonly exclusion: Exclusion | null;
  /** Where it falls behind the first in the ranking. Null for that one, and for the excluded. */
  readonly losesOn: Criterion | null;
}

/** Every replica: the best first, and those that may not be promoted last (`sentinelSelectSlave`). */
export function rankReplicas(group: Group): Candidate[] {
  const all = group.replicas.map((replica) => ({
    address: formatAddress(replica.address),
    priority: replica.report.priority,
    offset: replica.report.offset,
    runId: replica.runId,
    exclusion: exclusionOf(replica),
    losesOn: null,
  }));
  const eligible = all.filter(({ exclusion }) => exclusion === null).sort(compareForPromotion);
  return [
    ...eligible.map((each, place) => (place === 0 ? each : { ...each, losesOn: differ(eligible[0], each) })),
    ...all.filter(({ exclusion }) => exclusion !== null),
  ];
}

export function bestReplica(group: Group, ranking = rankReplicas(group)): DataNode | undefined {
  const best = ranking.find(({ exclusion }) => exclusion === null);
  return group.replicas.find(({ address }) => formatAddress(address) === best?.address);
}

function exclusionOf(replica: DataNode): Exclusion | null {
  const { master, downAfterMs, sentinel } = replica.group;
  const { now, timings } = sentinel;
  const infoLastsMs = master.isDown ? 5 * timings['ping-period'] : 3 * timings['info-period'];
  // Every replica has been without its master since that failed, which is not held against it.
  const longestUnlinkedMs = 10 * downAfterMs + (master.isDown ? now - master.wentDownAt : 0);

  if (replica.isDown) return 'down';
  if (replica.isDisconnected) return 'disconnected';
  if (now - replica.lastValidReplyAt > 5 * timings['ping-period']) return 'silent';
  if (replica.report.priority === 0) return 'priority-zero';
  if (now - replica.infoAt > infoLastsMs) return 'stale-info';
  if (replica.report.linkDownMs > longestUnlinkedMs) return 'long-unlinked';
  return null;
}

/** The lowest priority number, then the most data, then the smallest run id, which merely breaks the tie. */
function compareForPromotion(first: Candidate, second: Candidate): number {
  const sortable = ({ runId }: Candidate): string => runId?.toLowerCase() ?? '~';
  return (
    first.priority - second.priority ||
    second.offset - first.offset ||
    (sortable(first) < sortable(second) ? -1 : 1)
  );
}

function differ(first: Candidate, second: Candidate): Criterion {
  if (first.priority !== second.priority) return 'priority';
  return first.offset === second.offset ? 'run-id' : 'offset';
}
