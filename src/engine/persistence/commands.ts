import { fail, SYNTAX_ERROR } from '../base/errors';
import { keyword } from '../commands/arguments';
import { flushDatabases } from '../commands/databases';
import { cannot } from '../commands/unavailable';
import { OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';
import { persistenceOf } from './persistence';
import { SHUTDOWN_FAILED } from './shutdown';

const ALREADY_SAVING = 'ERR Background save already in progress';
const SHUTDOWN_OPTIONS = ['save', 'nosave', 'now', 'force', 'abort'];

function save({ server }: Call): Reply {
  const { rdb } = persistenceOf(server);
  if (rdb.isSaving) fail(ALREADY_SAVING);
  server.stats.rdbSaves++;
  return rdb.save() ? OK : fail('ERR');
}

/** Inside a transaction a fork waits, or the snapshot would hold half of it. */
function bgsave({ argv, server, client }: Call): Reply {
  const maySchedule = argv.length === 2 && keyword(argv[1]) === 'schedule';
  if (argv.length > 1 && !maySchedule) throw SYNTAX_ERROR;
  const { rdb } = persistenceOf(server);
  if (rdb.isSaving) fail(ALREADY_SAVING);
  if (client.transaction === null && rdb.saveInBackground()) return status('Background saving started');
  if (client.transaction === null && !maySchedule) {
    fail(
      "ERR Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to " +
        'schedule a BGSAVE whenever possible.',
    );
  }
  rdb.isScheduled = true;
  return status('Background saving scheduled');
}

function bgrewriteaof({ server, client }: Call): Reply {
  const { aof, forks } = persistenceOf(server);
  const { rewriter } = aof;
  if (rewriter.isRunning) fail('ERR Background append only file rewriting already in progress');
  if (forks.child !== null || client.transaction !== null) {
    rewriter.isScheduled = true;
    rewriter.consecutiveFailures = 0;
    return status('Background append only file rewriting scheduled');
  }
  return rewriter.start()
    ? status('Background append only file rewriting started')
    : fail(
        "ERR Can't execute an AOF background rewriting. Please check the server logs for more information.",
      );
}

/** With save points it also writes an empty dump at once, or a restart would bring the keys back. */
function flushall(call: Call): Reply {
  const { server } = call;
  const { rdb } = persistenceOf(server);
  flushDatabases(call, call.keyspace.databases);
  rdb.killChild();
  if (server.settings.save.length > 0 && server.snapshots.hasDisk && rdb.save()) call.changes = 0;
  return OK;
}

function shutdown(call: Call): Reply | typeof NO_REPLY {
  const { argv, server, client } = call;
  const flags = argv.slice(1).map(keyword);
  const conflicts =
    (flags.includes('abort') && new Set(flags).size > 1) ||
    (flags.includes('save') && flags.includes('nosave'));
  if (conflicts || flags.some((flag) => !SHUTDOWN_OPTIONS.includes(flag))) throw SYNTAX_ERROR;
  const process = persistenceOf(server).shutdown;
  if (flags.includes('abort')) return process.abort() ? OK : fail('ERR No shutdown in progress.');
  if (!flags.includes('now') && !client.mayBlock) {
    fail("ERR SHUTDOWN without NOW or ABORT isn't allowed for DENY BLOCKING client");
  }
  if (server.host.exit === undefined) fail(cannot('shut down here'));

  const outcome = process.begin(flags, client);
  if (outcome === 'failed') fail(SHUTDOWN_FAILED);
  if (outcome === 'waiting') {
    return server.blocking.block(call, { keys: [], type: null, timeoutMs: 0, serve: () => NO_REPLY });
  }
  // The only answer to a SHUTDOWN that works is the end of the connection.
  server.kill(client);
  return NO_REPLY;
}

export const DISK_HANDLERS: Handlers = { save, bgsave, bgrewriteaof, flushall, shutdown };
