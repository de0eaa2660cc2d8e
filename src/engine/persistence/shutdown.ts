import type { Client } from '../server/client';
import { log } from '../server/log';
import type { Server } from '../server/server';
import type { Persistence } from './persistence';

export const SHUTDOWN_FAILED = 'ERR Errors trying to SHUTDOWN. Check logs.';

/** Lets replication hold a shutdown back until the replicas have caught up. */
export interface ShutdownGate {
  isReady(): boolean;
  /** The wait begins. Writes are paused already. */
  begin(): void;
  /** The server is about to save and exit, ready or not. */
  end(): void;
}

/** Ends the process with its data safe, or not at all. */
export class Shutdown {
  gate: ShutdownGate | null = null;
  /** A Sentinel has no data to save. */
  neverSaves = false;
  private waiting: { flags: readonly string[]; untilMicros: number; clients: Client[] } | null = null;

  constructor(
    private readonly server: Server,
    private readonly persistence: Persistence,
  ) {}

  get isWaiting(): boolean {
    return this.waiting !== null;
  }

  onSignal(signal: 'SIGTERM' | 'SIGINT'): 'done' | 'waiting' | 'failed' {
    const { server } = this;
    log(server, 'warning', `Received ${signal} scheduling shutdown...`);
    server.keyspace.readClock();
    return this.begin(
      server.config.text(signal === 'SIGINT' ? 'shutdown-on-sigint' : 'shutdown-on-sigterm').split(' '),
    );
  }

  /** `prepareForShutdown`. `flags` are SHUTDOWN's options, in lower case. `client` is told if a wait ends badly. */
  begin(flags: readonly string[], client?: Client): 'done' | 'waiting' | 'failed' {
    const { server, gate } = this;
    if (this.waiting === null) {
      log(server, 'warning', 'User requested shutdown...');
      const seconds = flags.includes('now') ? 0 : server.settings['shutdown-timeout'];
      if (gate === null || seconds === 0 || gate.isReady()) return this.finish(flags) ? 'done' : 'failed';
      this.waiting = { flags, untilMicros: server.host.nowMicros() + seconds * 1e6, clients: [] };
      server.pause.hold();
      gate.begin();
      log(server, 'notice', 'Waiting for replicas before shutting down.');
    }
    if (client) this.waiting.clients.push(client);
    return 'waiting';
  }

  /** Returns whether there was a shutdown to stop. */
  abort(): boolean {
    if (this.waiting === null) return false;
    this.stopWaiting();
    log(this.server, 'notice', 'Shutdown manually aborted.');
    return true;
  }

  cron(): void {
    const { waiting, server } = this;
    if (waiting === null || (!this.gate?.isReady() && server.host.nowMicros() < waiting.untilMicros)) return;
    if (this.finish(waiting.flags)) this.waiting = null;
    else this.stopWaiting();
  }

  private stopWaiting(): void {
    const { server } = this;
    for (const client of this.waiting!.clients) {
      if (client.blocked !== null) server.blocking.unblock(client, server.countedError(SHUTDOWN_FAILED));
    }
    this.waiting = null;
    server.pause.release();
  }

  private finish(flags: readonly string[]): boolean {
    const { server } = this;
    this.gate?.end();
    if (!this.secureData(flags)) {
      log(server, 'warning', 'Errors trying to shut down the server. Check the logs for more information.');
      return false;
    }
    log(server, 'warning', `${this.neverSaves ? 'Sentinel' : 'Redis'} is now ready to exit, bye bye...`);
    server.host.exit?.(0);
    return true;
  }

  /** `finishShutdown`. Returns whether the process may end. */
  private secureData(flags: readonly string[]): boolean {
    const { server } = this;
    const { rdb, aof, forks } = this.persistence;
    const isForced = flags.includes('force');
    const goesOnDespite = (problem: string): boolean => {
      log(server, 'warning', isForced ? `${problem}. Exit anyway.` : `${problem}, can't exit.`);
      return isForced;
    };

    if (aof.state === 'starting' && !goesOnDespite('Writing initial AOF')) return false;
    if (rdb.isSaving) log(server, 'warning', 'There is a child saving an .rdb. Killing it!');
    if (aof.rewriter.isRunning) log(server, 'warning', 'There is a child rewriting the AOF. Killing it!');
    forks.killNow();
    if (aof.isOn) {
      log(server, 'notice', 'Calling fsync() on the AOF file.');
      aof.flushAndSync();
    }
    const saves = flags.includes('save') || (server.settings.save.length > 0 && !flags.includes('nosave'));
    if (!saves || this.neverSaves) return true;
    log(server, 'notice', 'Saving the final RDB snapshot before exiting.');
    return rdb.save() || goesOnDespite('Error trying to save the DB');
  }
}
