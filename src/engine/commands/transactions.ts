import { fail } from '../base/errors';
import { briefReply } from '../protocol/brief';
import { isErrorReply, NULL_ARRAY, OK, type Reply } from '../protocol/reply';
import { Call, type Handlers, NO_REPLY } from '../server/call';
import { respond } from '../server/run';

function multi({ client, server }: Call): Reply {
  if (client.transaction !== null) fail('ERR MULTI calls can not be nested');
  client.transaction = { queue: [], queuedBytes: 0, isDoomed: false };
  server.runtime.probe?.noticed(client, { kind: 'multi' });
  return OK;
}

function discard({ client, server }: Call): Reply {
  if (client.transaction === null) fail('ERR DISCARD without MULTI');
  server.runtime.probe?.noticed(client, { kind: 'discard' });
  server.watches.endTransaction(client);
  return OK;
}

/** A command that fails does not stop the others, and nothing is rolled back. */
function exec({ client, server }: Call): Reply | typeof NO_REPLY {
  const { queue, isDoomed } = client.transaction ?? fail('ERR EXEC without MULTI');
  if (server.watches.isBroken(client) || isDoomed) {
    server.runtime.probe?.noticed(client, { kind: 'abort', cause: isDoomed ? 'refusal' : 'watch' });
    server.watches.endTransaction(client);
    return isDoomed ? fail('EXECABORT Transaction discarded because of previous errors.') : NULL_ARRAY;
  }

  server.watches.clear(client);
  const replies = client.collectReplies((sent) => {
    for (const [index, { command, argv }] of queue.entries()) {
      // The user's rights may have changed since the command was queued.
      const denial = server.acl.check(client, command, argv, 'exec');
      if (denial === null) respond(new Call(server, client, command, argv));
      else client.send(server.countedError(denial));
      const reply = sent.at(-1) ?? null;
      server.runtime.probe?.noticed(client, {
        kind: 'run',
        index,
        reply: briefReply(reply),
        isError: isErrorReply(reply),
      });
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
  for (const key of argv.slice(1)) {
    server.watches.add(client, key);
    server.runtime.probe?.noticed(client, { kind: 'watch', key });
  }
  return OK;
}

function unwatch({ client, server }: Call): Reply {
  server.watches.clear(client);
  return OK;
}

export const TRANSACTION_HANDLERS: Handlers = { multi, discard, exec, watch, unwatch };
