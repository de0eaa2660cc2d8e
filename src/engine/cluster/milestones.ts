import type { Server } from '../server/server';

type NoDetails = Record<string, never>;

export type VoteRefusal = 'old-epoch' | 'already-voted' | 'master-is-up' | 'voted-lately' | 'stale-slots';
export type FollowReason = 'told' | 'slots-lost' | 'master-demoted' | 'orphan';
export type DownReason = 'unassigned' | 'owner-failed' | 'minority';

/** The details of each kind of milestone. `node` and `by` are `ip:port`, and `slots` is as in CLUSTER NODES. */
export interface ClusterMilestones {
  met: { node: string };
  forgot: { node: string };
  suspects: { node: string; timeoutMs: number };
  'marks-failed': { node: string; reports: number; masters: number };
  'hears-failed': { node: string; by: string };
  'clears-failure': { node: string };
  'cluster-up': NoDetails;
  'cluster-down': { reason: DownReason };
  'election-planned': { node: string; delayMs: number; rank: number };
  'too-stale': { node: string };
  'election-started': { epoch: number };
  votes: { node: string; epoch: number };
  'refuses-vote': { node: string; epoch: number; reason: VoteRefusal };
  promoted: { node: string; epoch: number; votes: number; slots: string };
  follows: { node: string; reason: FollowReason };
  'pauses-for-failover': { node: string };
  'manual-failover-timed-out': NoDetails;
  'epoch-collision': { node: string; epoch: number };
  'learns-owner': { node: string; slots: string; epoch: number };
  importing: { node: string; slot: number };
  migrating: { node: string; slot: number };
  imported: { slot: number; epoch: number };
  'keys-migrated': { node: string; count: number };
}

export type MilestoneKind = keyof ClusterMilestones;

export function announceOn<Kind extends MilestoneKind>(
  server: Server,
  kind: Kind,
  details: ClusterMilestones[Kind],
): void {
  server.host.announce?.({ source: 'cluster', kind, details });
}
