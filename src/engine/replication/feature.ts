import { persistenceOf } from '../persistence/persistence';
import type { LoadedRdb } from '../persistence/rdb/load';
import type { ShutdownGate } from '../persistence/shutdown';
import { StartupError } from '../server/config/config';
import type { Feature } from '../server/feature';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { ID_DIGITS } from './history';
import { infoFields } from './info';
import { announce } from './milestones';
import type { Replica } from './replica';
import { type Replication, replicationOf } from './replication';

/** It comes after persistence, whose RDB file may say where in a history the data stands. */
export const REPLICATION: Feature = {
  attach(server) {
    const replication = replicationOf(server);
    // A replica keeps the dead keys in its file, so the role must be known before that is loaded.
    server.keyspace.followsMaster = configuredMaster(server) !== null;
    server.snapshots.replicationFields = () => positionFields(replication);
    server.hooks.info.push((title, fields) => Object.assign(fields, infoFields(replication, title)));
    persistenceOf(server).shutdown.gate = shutdownGate(replication);
  },
  start(server) {
    const replication = replicationOf(server);
    const { loaded } = persistenceOf(server);
    if (loaded !== null) resumeFrom(replication, loaded);
    const master = configuredMaster(server);
    if (master !== null) replication.follow(master.host, master.port);
  },
};

function configuredMaster({ settings }: Server): { host: string; port: number } | null {
  const { replicaof } = settings;
  if (replicaof.length === 0) return null;
  const refuse = (problem: string): never => {
    throw new StartupError(`'replicaof ${replicaof.join(' ')}': ${problem}`);
  };
  const [host, port] = replicaof;
  if (replicaof.length !== 2) refuse('wrong number of arguments');
  if (!/^\d+$/.test(port) || Number(port) > 65535) refuse('Invalid master port');
  if (settings['cluster-enabled']) refuse('replicaof directive not allowed in cluster mode');
  return { host, port: Number(port) };
}

/** `rdbPopulateSaveInfo`. A master without a backlog has no offsets that mean anything. */
function positionFields({ server, history, stream }: Replication): Record<string, string | number> {
  const db = server.role.writesStream ? (stream.selectedDb ?? 0) : history.streamDb;
  return db === null ? {} : { 'repl-stream-db': db, 'repl-id': history.id, 'repl-offset': history.offset };
}

function resumeFrom(replication: Replication, { fields, expired }: LoadedRdb): void {
  const { server, history, stream } = replication;
  const id = fields.get('repl-id');
  const offset = Number(fields.get('repl-offset'));
  const db = Number(fields.get('repl-stream-db'));
  const isOffset = Number.isSafeInteger(offset) && offset >= 0;
  if (id?.length !== ID_DIGITS || !isOffset || !(db in server.keyspace.databases)) return;

  const ownId = history.id;
  history.restart(id, offset);
  if (server.keyspace.followsMaster) {
    history.streamDb = db;
    return;
  }
  // Replicas may have got writes that the file lacks, so what follows is a new branch.
  history.branch(ownId);
  history.keepBacklog();
  replication.activate();
  const deletion = server.settings['lazyfree-lazy-expire'] ? 'UNLINK' : 'DEL';
  for (const dead of expired) stream.write(dead.db, [deletion, dead.key]);
  replication.schedule();
}

/** SHUTDOWN gives the replicas a few seconds to get the last writes. */
function shutdownGate({ server, history, stream, downstream }: Replication): ShutdownGate {
  const { replicas } = downstream;
  const lagging = (): Replica[] => replicas.filter(({ ackedOffset }) => ackedOffset !== history.offset);
  return {
    isReady: () => lagging().length === 0,
    begin() {
      stream.askForAcks();
      announce(server, 'shutdown-waits', {
        replicas: lagging().length,
        seconds: server.settings['shutdown-timeout'],
      });
    },
    end() {
      if (replicas.length === 0) return;
      for (const { name, ackedOffset, lag, state } of lagging()) {
        const behind = `reported offset ${history.offset - ackedOffset} behind master`;
        log(server, 'warning', `Lagging replica ${name} ${behind}, lag=${lag}, state=${state}.`);
      }
      const inSync = replicas.length - lagging().length;
      log(server, 'notice', `${inSync} of ${replicas.length} replicas are in sync when shutting down.`);
      downstream.flush();
    },
  };
}
