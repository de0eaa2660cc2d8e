import type { Link } from '../base/network';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { Handshake } from './handshake';
import type { History } from './history';
import { Inbox, type Reading, SyncFailure } from './inbox';
import { announce } from './milestones';
import { SnapshotTransfer } from './snapshot-transfer';

/** The rest of a node's replication, as its link to the master sees it. */
export interface Surroundings {
  readonly server: Server;
  readonly history: History;
  readonly downstream: { disconnectAll(): void };
  readonly failover: { readonly isHandingOver: boolean; answered(isAccepted: boolean): void };
}

/** One attempt of a replica to catch up, from its first PING to the start of the command stream. */
export class Synchronization {
  readonly inbox = new Inbox();
  /** Set during a full sync. */
  transfer: SnapshotTransfer | null = null;

  constructor(
    private readonly node: Surroundings,
    private readonly link: Link,
    private readonly master: string,
  ) {}

  /** Throws `SyncFailure`. */
  *run(): Reading<void> {
    const { server, history, failover } = this.node;
    const handshake = new Handshake(server, this.link, this.inbox);
    yield* handshake.introduce();
    const { isHandingOver } = failover;
    const verdict = yield* handshake.askToResume(history, isHandingOver);
    if (isHandingOver) failover.answered(!('reply' in verdict));

    if (verdict.kind === 'continue') return this.resume(verdict.id ?? history.id);
    if (verdict.kind === 'full') {
      log(server, 'notice', `Full resync from master: ${verdict.id}:${verdict.offset}`);
      return yield* this.replaceData(verdict);
    }
    if (verdict.kind === 'later' || isHandingOver) {
      throw new SyncFailure(
        `Master is currently unable to PSYNC but should be in the future: ${verdict.reply}`,
      );
    }
    handshake.askWithOldSync(verdict.reply);
    yield* this.replaceData(null);
  }

  private resume(id: string): void {
    const { server, history, downstream } = this.node;
    log(server, 'notice', 'Successful partial resynchronization with master.');
    if (id !== history.id) {
      log(server, 'warning', `Master replication ID changed to ${id}`);
      history.branch(id);
      downstream.disconnectAll();
    }
    history.keepBacklog();
    log(server, 'notice', 'MASTER <-> REPLICA sync: Master accepted a Partial Resynchronization.');
  }

  /** `start` is where the snapshot stands in the master's history, which SYNC does not tell. */
  private *replaceData(start: { id: string; offset: number } | null): Reading<void> {
    const { server, history, downstream } = this.node;
    const transfer = (this.transfer = new SnapshotTransfer(server));
    const snapshot = yield* transfer.receive(this.inbox);
    const droppedKeys = server.keyspace.keyCount;
    const streamDb = transfer.load(snapshot);

    downstream.disconnectAll();
    history.restart(start?.id, start?.offset ?? 0);
    history.streamDb = start === null ? null : streamDb;
    history.keepBacklog();
    transfer.report('Finished with success');
    announce(server, 'snapshot-loaded', {
      master: this.master,
      offset: history.offset,
      bytes: snapshot.length,
      keys: server.keyspace.keyCount,
      droppedKeys,
    });
  }
}
