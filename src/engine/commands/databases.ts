import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import type { Database } from '../keyspace/database';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { int32Argument, keyword } from './arguments';

function databaseAt(call: Call, id: number): Database {
  return call.keyspace.databases[id] ?? fail('ERR DB index is out of range');
}

export function databaseArgument(call: Call, argument: Bytes): Database {
  return databaseAt(call, int32Argument(argument));
}

/** A cluster has database 0 only. */
export function refuseInCluster({ server }: Call, what: string): void {
  if (server.cluster !== null) fail(`ERR ${what} is not allowed in cluster mode`);
}

function select(call: Call): Reply {
  if (int32Argument(call.argv[1]) !== 0) refuseInCluster(call, 'SELECT');
  call.client.db = databaseArgument(call, call.argv[1]);
  return OK;
}

function swapdb(call: Call): Reply {
  refuseInCluster(call, 'SWAPDB');
  const firstId = int32Argument(call.argv[1], 'ERR invalid first DB index');
  const secondId = int32Argument(call.argv[2], 'ERR invalid second DB index');
  const first = databaseAt(call, firstId);
  const second = databaseAt(call, secondId);
  if (first !== second) {
    for (const hook of call.server.hooks.swapping) hook(firstId, secondId);
    first.swapWith(second);
  }
  call.changes++;
  return OK;
}

export function flushDatabases(call: Call, databases: readonly Database[]): Reply {
  const { argv, server } = call;
  const mode = argv.length === 2 ? keyword(argv[1]) : null;
  if (argv.length > 1 && mode !== 'sync' && mode !== 'async') throw SYNTAX_ERROR;
  const lazily = mode === null ? server.settings['lazyfree-lazy-user-flush'] : mode === 'async';

  for (const hook of server.hooks.flushing) hook(databases.map((db) => db.id));
  for (const db of databases) call.changes += db.flush(lazily);
  // Even a flush of nothing is passed on.
  call.propagateAs(argv);
  return OK;
}

export const DATABASE_HANDLERS: Handlers = {
  select,
  swapdb,
  dbsize: ({ db }) => db.keys.size,
  flushdb: (call) => flushDatabases(call, [call.db]),
};
