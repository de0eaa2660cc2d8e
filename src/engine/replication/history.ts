import type { Bytes } from '../base/bytes';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { Backlog } from './backlog';

export const ID_DIGITS = 40;
const NO_ID = '0'.repeat(ID_DIGITS);

/** Why a replica cannot go on from where it was. */
export type FullSyncReason = 'no-history' | 'other-history' | 'diverged' | 'behind-backlog' | 'ahead';

/**
 * Where a node's data stands: an ID names a sequence of writes, and the offset counts its bytes. Two nodes with
 * the same ID and offset hold the same data, whichever way it reached them.
 */
export class History {
  offset = 0;
  backlog: Backlog | null = null;
  /**
   * On a replica, the database that its master's stream has selected. It is null if the data is of no known
   * history, so that there is nothing to resume (Redis has no "cached master" then).
   */
  streamDb: number | null = null;
  private chargedBytes = 0;
  private exemptBytes = 0;

  constructor(private readonly server: Server) {}

  get id(): string {
    return this.server.role.replicationId;
  }

  get previousId(): string {
    return this.server.role.ancestor?.id ?? NO_ID;
  }

  /** The highest offset that a replica may ask for under `previousId`, or -1. */
  get previousEnd(): number {
    return this.server.role.ancestor?.branchOffset ?? -1;
  }

  newId(): string {
    return this.server.host.random.hex(ID_DIGITS);
  }

  /** From here on, the data has nothing in common with any earlier history. */
  restart(id = this.newId(), offset = this.offset): void {
    Object.assign(this.server.role, { replicationId: id, ancestor: null });
    this.offset = offset;
    this.backlog = null;
    this.account();
  }

  /** Goes on under another ID, but remembers the old one for the replicas that know only that. */
  branch(id = this.newId()): void {
    const { role } = this.server;
    role.ancestor = { id: this.id, branchOffset: this.offset + 1 };
    role.replicationId = id;
  }

  keepBacklog(): void {
    this.backlog ??= new Backlog(this.offset + 1, this.server.settings);
    this.account();
  }

  /** Without a backlog there is no stream, and the offset stands still. */
  append(bytes: Bytes): void {
    if (this.backlog === null) return;
    this.backlog.append(bytes);
    this.offset += bytes.length;
  }

  /** Keeps `used_memory` and `role.writesStream` true to the backlog. */
  account(): void {
    const { keyspace, role } = this.server;
    const bytes = this.backlog?.memoryBytes ?? 0;
    const exempt = Math.max(bytes - (this.backlog?.countedBytes ?? 0), 0);
    keyspace.memory.bytes += bytes - this.chargedBytes;
    keyspace.memory.bufferBytes += bytes - this.chargedBytes;
    keyspace.memory.exemptBytes += exempt - this.exemptBytes;
    this.chargedBytes = bytes;
    this.exemptBytes = exempt;
    role.writesStream = this.backlog !== null && !keyspace.followsMaster;
  }

  /** Null if the stream can be sent from `offset` of history `id` on (`masterTryPartialResynchronization`). */
  obstacleTo(id: Bytes, offset: number): FullSyncReason | null {
    const asked = id.toLowerCase();
    if (asked !== this.id) {
      if (asked !== this.previousId) return id.startsWith('?') ? 'no-history' : 'other-history';
      if (offset > this.previousEnd) return 'diverged';
    }
    if (offset > this.offset + 1) return 'ahead';
    return this.backlog === null || offset < this.backlog.firstOffset ? 'behind-backlog' : null;
  }

  logObstacle(reason: FullSyncReason, replica: Bytes, id: Bytes, offset: number): void {
    const refused = 'Partial resynchronization not accepted:';
    const lacking = `Unable to partial resync with replica ${replica} for lack of backlog (Replica request was: ${offset}).`;
    const lines: Record<FullSyncReason, Bytes> = {
      'no-history': `Full resync requested by replica ${replica}`,
      'other-history':
        `${refused} Replication ID mismatch (Replica asked for '${id}', ` +
        `my replication IDs are '${this.id}' and '${this.previousId}')`,
      diverged: `${refused} Requested offset for second ID was ${offset}, but I can reply up to ${this.previousEnd}`,
      'behind-backlog': lacking,
      ahead: lacking,
    };
    log(this.server, 'notice', lines[reason]);
  }
}
