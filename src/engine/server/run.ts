import { CommandError } from '../base/errors';
import { COST } from '../base/work';
import { errorReply, type Reply } from '../protocol/reply';
import type { Call, NO_REPLY } from './call';

/**
 * Runs a command that has passed its checks, and does the bookkeeping around it (`call`). EXEC and scripts
 * use it for their inner commands too.
 */
export function run(call: Call, startMicros = call.server.host.nowMicros()): Reply | typeof NO_REPLY {
  const { server, command } = call;
  let reply: Reply | typeof NO_REPLY;
  server.runtime.work.nanos += COST.command;
  try {
    reply = command.handler!(call);
  } catch (error) {
    reply = replyForFailure(call, error);
  }
  commitChanges(call);

  const micros = server.host.nowMicros() - startMicros;
  command.stats.calls++;
  command.stats.micros += micros;
  server.stats.commandsProcessed++;
  for (const hook of server.hooks.commandFinished) hook(call, micros);
  return reply;
}

/** Anything but a `CommandError` is a bug of ours, and is thrown on. */
export function replyForFailure({ server, command }: Call, error: unknown): Reply {
  if (!(error instanceof CommandError)) throw error;
  command.stats.failed++;
  server.stats.countError(error.message);
  return errorReply(error.message);
}

export function commitChanges(call: Call): void {
  const { server, changes, rewritten } = call;
  server.keyspace.memory.settle();
  server.dirty += changes;
  if (rewritten !== null) {
    for (const argv of rewritten) server.propagation.add(call.db.id, argv);
  } else if (changes > 0) {
    server.propagation.add(call.db.id, call.argv);
  }
}
