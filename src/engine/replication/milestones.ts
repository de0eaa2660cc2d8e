import type { Server } from '../server/server';
import type { FullSyncReason } from './history';

export type LossReason = 'closed' | 'timeout' | 'output-limit';

/** By kind. `master` and `replica` are addresses, and offsets count the bytes that a node has. */
export interface ReplicationMilestones {
  following: { master: string };
  promoted: { offset: number; id: string; previousId: string };
  'full-resync': { replica: string; reason: FullSyncReason; offset: number; oldestOffset: number };
  'partial-resync': { replica: string; offset: number; bytes: number };
  'snapshot-started': { replicas: number; offset: number; target: 'disk' | 'sockets' };
  'snapshot-loaded': { master: string; offset: number; bytes: number; keys: number; droppedKeys: number };
  'sync-refused': { master: string; error: string };
  'master-lost': { master: string; reason: LossReason };
  'replica-lost': { replica: string; reason: LossReason };
  'backlog-freed': { seconds: number };
  'writes-refused': { good: number; needed: number };
  'writes-resumed': { good: number; needed: number };
  'shutdown-waits': { replicas: number; seconds: number };
  'failover-started': { offset: number };
  'failover-aborted': { reason: string };
}

export function announce<Kind extends keyof ReplicationMilestones>(
  server: Server,
  kind: Kind,
  details: ReplicationMilestones[Kind],
): void {
  server.host.announce?.({ source: 'replication', kind, details });
}
