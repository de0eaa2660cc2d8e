import { fail } from '../base/errors';
import { NULL_ARRAY, OK, type Reply } from '../protocol/reply';
import { Call, type Handlers, NO_REPLY } from '../server/call';
import { run } from '../server/run';

function multi({ client }: Call): Reply {
  if (client.transaction !== null) fail('ERR MULTI calls can not be nested');
  client.transaction = { queue: [], isDoomed: false };
  return OK;
}

function discard({ client, server }: Call): Reply {
  if (client.transaction === null) fail('ERR DISCARD without MULTI');
  client.transaction = null;
  server.watches.clear(client);
  return OK;
}

/** A command that fails does not stop the others, and nothing is rolled back. */
function exec({ client, server }: Call): Reply | typeof NO_REPLY {
  const { queue, isDoomed } = client.transaction ?? fail('ERR EXEC without MULTI');
  const isWatchBroken = server.watches.isBroken(client);
  client.transaction = null;
  server.watches.clear(client);
  if (isDoomed) fail('EXECABORT Transaction discarded because of previous errors.');
  if (isWatchBroken) return NULL_ARRAY;

  const replies = client.collectReplies(() => {
    for (const { command, argv } of queue) {
      const reply = run(new Call(server, client, command, argv));
      if (reply !== NO_REPLY) client.send(reply);
    }
  });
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
