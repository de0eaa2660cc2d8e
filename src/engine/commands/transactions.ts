import { fail } from '../base/errors';
import { NULL_ARRAY, OK, type Reply } from '../protocol/reply';
import { Call, type Handlers, NO_REPLY } from '../server/call';
import { respond } from '../server/run';

function multi({ client }: Call): Reply {
  if (client.transaction !== null) fail('ERR MULTI calls can not be nested');
  client.transaction = { queue: [], queuedBytes: 0, isDoomed: false };
  return OK;
}

function discard({ client, server }: Call): Reply {
  if (client.transaction === null) fail('ERR DISCARD without MULTI');
  server.watches.endTransaction(client);
  return OK;
}

/** A command that fails does not stop the others, and nothing is rolled back. */
function exec({ client, server }: Call): Reply | typeof NO_REPLY {
  const { queue, isDoomed } = client.transaction ?? fail('ERR EXEC without MULTI');
  if (server.watches.isBroken(client) || isDoomed) {
    server.watches.endTransaction(client);
    return isDoomed ? fail('EXECABORT Transaction discarded because of previous errors.') : NULL_ARRAY;
  }

  server.watches.clear(client);
  const replies = client.collectReplies(() => {
    for (const { command, argv } of queue) {
      // The user's rights may have changed since the command was queued.
      const denial = server.acl.check(client, command, argv, 'exec');
      if (denial === null) respond(new Call(server, client, command, argv));
      else client.send(server.countedError(denial));
    }
  });
  client.transaction = null;
  // Redis promises one element for each command, and then SUBSCRIBE may answer once for each channel.
  client.send(replies.slice(0, queue.length));
  for (const extra of replies.slice(queue.length)) client.send(extra);
  return NO_REPLY;
}

function watch({ argv, client, server }: Call): Reply {
  if (client.transaction !== null) fail('ERR WATCH inside MULTI is not allowed');
  if (client.sawWatchedChange) return OK;
  for (const key of argv.slice(1)) server.watches.add(client, key);
  return OK;
}

function unwatch({ client, server }: Call): Reply {
  server.watches.clear(client);
  return OK;
}

export const TRANSACTION_HANDLERS: Handlers = { multi, discard, exec, watch, unwatch };
