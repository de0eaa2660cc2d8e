import { CommandError } from '../base/errors';
import { COST } from '../base/work';
import type { Reply } from '../protocol/reply';
import { type Call, NO_REPLY } from './call';

/** Runs a client's own command, alone or inside EXEC, and sends the reply. */
export function respond(call: Call, startMicros?: number): void {
  const reply = run(call, startMicros);
  if (reply !== NO_REPLY) call.client.send(reply);
  showToMonitors(call);
}

/**
 * Wraps the whole script of an EVAL or FCALL. Inside, each command goes through `acl.check` for a script and
 * then `run`, as the calling client: it cannot block, and MONITOR shows it as coming from "lua".
 */
export function runScript<Result>(call: Call, script: () => Result): Result {
  call.server.monitors.feed(call.client, call.argv);
  return call.client.lendToScript(call, script);
}

function showToMonitors(call: Call): void {
  if (call.command.isMonitored) call.server.monitors.feed(call.client, call.shownArgv);
}

/** Runs a command that has passed its checks, and does the bookkeeping around it (`call`). */
export function run(call: Call, startMicros = call.server.host.nowMicros()): Reply | typeof NO_REPLY {
  const { server, client, command } = call;
  let reply: Reply | typeof NO_REPLY;
  server.runtime.work.nanos += COST.command;
  try {
    reply = command.handler(call);
  } catch (error) {
    reply = replyForFailure(call, error);
  }
  commitChanges(call);

  const micros = server.host.nowMicros() - startMicros;
  command.stats.calls++;
  command.stats.micros += micros;
  server.stats.commandsProcessed++;
  server.latency.commandRan(call, micros);
  for (const hook of server.hooks.commandFinished) hook(call, micros);
  if (client.tracking !== null) server.tracking.rememberRead(call, client.tracking);
  if (client.scriptCall !== null) showToMonitors(call);
  return reply;
}

/** Anything but a `CommandError` is a bug of ours, and is thrown on. */
export function replyForFailure({ server, command }: Call, error: unknown): Reply {
  if (!(error instanceof CommandError)) throw error;
  command.stats.failed++;
  return server.countedError(error.message);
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
