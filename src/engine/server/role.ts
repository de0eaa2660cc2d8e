import type { Bytes } from '../base/bytes';
import type { Client } from './client';
import type { Server } from './server';

export const MASTER_DOWN = "MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.";

/** What the rest of a server must know of replication, which keeps these fields up to date. */
export class Role {
  /** Names the history of writes that the data has come from. */
  replicationId: string;
  /** The history that it branched from, and the first offset that the two do not share. */
  ancestor: { readonly id: string; readonly branchOffset: number } | null = null;
  isMasterLinkUp = false;
  /** How many replicas have answered within `min-replicas-max-lag`. */
  goodReplicas = 0;
  /** A master keeps a stream from when its first replica comes. */
  writesStream = false;

  constructor(private readonly server: Server) {
    this.replicationId = [...server.runId].reverse().join('');
  }

  /** Whether it is a replica that has lost its master, and is told not to serve old data. */
  get isStale(): boolean {
    const { keyspace, settings } = this.server;
    return keyspace.followsMaster && !this.isMasterLinkUp && !settings['replica-serve-stale-data'];
  }

  /** The error that any write of this client would get, or null. */
  refusalOfWrites(client: Client): Bytes | null {
    const { keyspace, settings } = this.server;
    if (client.isObeyed) return null;
    if (keyspace.followsMaster) {
      return settings['replica-read-only'] ? "READONLY You can't write against a read only replica." : null;
    }
    const lacksReplicas =
      this.goodReplicas < settings['min-replicas-to-write'] && settings['min-replicas-max-lag'] > 0;
    return lacksReplicas ? 'NOREPLICAS Not enough good replicas to write.' : null;
  }
}
