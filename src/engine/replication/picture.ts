import type { Server } from '../server/server';
import type { Replica } from './replica';
import { replicationOf } from './replication';
import type { LinkState } from './upstream';

/** Every offset here is a count of bytes, so a stretch of the stream runs from just after one up to another. */
export interface ReplicationPicture {
  id: string;
  offset: number;
  /** The history that it branched from, and how much the two share. */
  ancestor: { id: string; offset: number } | null;
  /** It holds all after `start`. `size` is what it is set to. */
  backlog: { start: number; size: number } | null;
  /** Null on a master. */
  link: LinkState | null;
  replicas: { address: string; phase: Replica['phase']; ackedOffset: number; lag: number }[];
}

/** Null for a node that has nothing to do with replication. */
export function replicationPicture(server: Server): ReplicationPicture | null {
  const { history, upstream, replicas } = replicationOf(server);
  const { backlog } = history;
  const { ancestor } = server.role;
  if (upstream === null && backlog === null) return null;
  return {
    id: history.id,
    offset: history.offset,
    ancestor: ancestor && { id: ancestor.id, offset: ancestor.branchOffset - 1 },
    backlog: backlog && { start: backlog.firstOffset - 1, size: server.settings['repl-backlog-size'] },
    link: upstream?.state ?? null,
    replicas: replicas.map(({ name, phase, ackedOffset, lag }) => ({
      address: name,
      phase,
      ackedOffset,
      lag,
    })),
  };
}
