import type { Bytes } from '../base/bytes';
import type { Link } from '../base/network';
import { log } from '../server/log';
import { type Reading, SyncFailure } from './inbox';
import { MasterClient } from './master-client';
import { announce, type LossReason } from './milestones';
import type { SnapshotTransfer } from './snapshot-transfer';
import { type Surroundings, Synchronization } from './synchronization';

/** As ROLE names them. `connect` means that the next attempt has yet to begin. */
export type LinkState = 'connect' | 'connecting' | 'handshake' | 'sync' | 'connected';

const TIMEOUT_LINES: Partial<Record<LinkState, string>> = {
  sync:
    'Timeout receiving bulk data from MASTER... If the problem persists try to set the ' +
    "'repl-timeout' parameter in redis.conf to a larger value.",
  connected: 'MASTER timeout: no data nor PING received...',
};

/** A replica's link to its master, which it makes anew whenever it breaks. */
export class Upstream {
  /** In Unix seconds. */
  lastHeardAt = 0;
  master: MasterClient | null = null;
  private isDialling = false;
  private link: Link | null = null;
  private attempt: { synchronization: Synchronization; steps: Reading<void> } | null = null;
  private lossReason: LossReason = 'closed';
  /** The same refusal comes every second, and is announced once. */
  private lastRefusal: Bytes | null = null;
  private isStopped = false;

  /** `downSince` is in Unix seconds, and 0 if the link is up or has never been. */
  constructor(
    private readonly node: Surroundings,
    readonly host: Bytes,
    readonly port: number,
    public downSince: number,
  ) {}

  get address(): string {
    return `${this.host}:${this.port}`;
  }

  get state(): LinkState {
    if (this.master !== null) return 'connected';
    if (this.attempt !== null) return this.transfer === null ? 'handshake' : 'sync';
    return this.isDialling ? 'connecting' : 'connect';
  }

  get transfer(): SnapshotTransfer | null {
    return this.attempt?.synchronization.transfer ?? null;
  }

  /** How much of its master's history it has (`replicationGetSlaveOffset`). */
  get offset(): number {
    const { history } = this.node;
    return history.streamDb === null ? 0 : history.offset;
  }

  connect(verb: 'Connecting' | 'Reconnecting' = 'Connecting'): void {
    const { server } = this.node;
    if (server.host.network === undefined) return;
    log(server, 'notice', `${verb} to MASTER ${this.address}`);
    log(server, 'notice', 'MASTER <-> REPLICA sync started');
    this.isDialling = true;
    this.lastHeardAt = server.unixSeconds;
    this.link = server.host.network.dial(this.host, this.port, {
      opened: () => this.opened(),
      received: (chunk) => this.received(chunk),
      closed: () => this.closed(),
    });
  }

  /** Once a second. */
  tick(): void {
    const { server, history } = this.node;
    if (this.state === 'connect') return this.connect();
    if (server.unixSeconds - this.lastHeardAt <= server.settings['repl-timeout']) {
      if (history.streamDb !== null) this.master?.acknowledge();
      return;
    }
    log(server, 'warning', TIMEOUT_LINES[this.state] ?? 'Timeout connecting to the MASTER...');
    this.lossReason = 'timeout';
    this.hangUp();
    if (!this.isDialling) this.connect('Reconnecting');
  }

  stop(): void {
    this.isStopped = true;
    this.hangUp();
  }

  private opened(): void {
    log(this.node.server, 'notice', 'Non blocking connect for SYNC fired the event.');
    const synchronization = new Synchronization(this.node, this.link!, this.address);
    this.attempt = { synchronization, steps: synchronization.run() };
    this.received('');
  }

  private received(chunk: Bytes): void {
    const { server } = this.node;
    server.keyspace.readClock();
    server.stats.replicationInputBytes += chunk.length;
    this.lastHeardAt = server.unixSeconds;
    if (this.attempt === null) return this.master?.receive(chunk);

    const { synchronization, steps } = this.attempt;
    synchronization.inbox.add(chunk);
    try {
      if (steps.next().done) this.follow(synchronization);
    } catch (error) {
      if (!(error instanceof SyncFailure)) throw error;
      log(server, 'warning', error.message);
      if (error.message !== this.lastRefusal) {
        announce(server, 'sync-refused', { master: this.address, error: error.message });
      }
      this.lastRefusal = error.message;
      this.hangUp();
    }
  }

  private follow({ transfer, inbox }: Synchronization): void {
    const { server, history } = this.node;
    this.attempt = this.lastRefusal = null;
    this.downSince = 0;
    this.lastHeardAt = server.unixSeconds;
    this.lossReason = 'closed';
    this.master = new MasterClient(server, history, this.link!, () => this.lost());
    server.role.isMasterLinkUp = true;
    if (transfer?.hasEndMark) this.master.acknowledge();
    this.master.receive(inbox.take());
  }

  private closed(): void {
    const { server } = this.node;
    if (this.state === 'connecting')
      log(server, 'warning', 'Error condition on socket for SYNC: Connection refused');
    else if (this.master === null)
      log(server, 'warning', 'I/O error trying to sync with MASTER: connection lost');
    this.hangUp();
  }

  private hangUp(): void {
    if (this.master !== null) return this.node.server.disconnect(this.master.client, true);
    this.link?.abort();
    this.link = this.attempt = null;
    this.isDialling = false;
  }

  /** The master's client has been closed, by either side or by CLIENT KILL. */
  private lost(): void {
    const { server } = this.node;
    this.master = this.link = null;
    this.isDialling = server.role.isMasterLinkUp = false;
    this.downSince = server.unixSeconds;
    log(server, 'warning', 'Connection with master lost.');
    log(server, 'notice', 'Caching the disconnected master state.');
    if (this.isStopped) return;
    announce(server, 'master-lost', { master: this.address, reason: this.lossReason });
    this.connect('Reconnecting');
  }
}
