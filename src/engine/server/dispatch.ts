import type { Bytes } from '../base/bytes';
import { CommandError, wrongArity } from '../base/errors';
import { COST } from '../base/work';
import { acceptsArgumentCount, titleOf } from '../catalog/commands';
import { errorReply, type Reply } from '../protocol/reply';
import { Call, NO_REPLY } from './call';
import type { Client } from './client';
import type { Command } from './command-table';
import type { Server } from './server';

const OUT_OF_MEMORY = "OOM command not allowed when used memory > 'maxmemory'.";

/** Takes one request from a client to its reply (`processCommand`). */
export function dispatch(server: Server, client: Client, argv: readonly Bytes[]): void {
  const command = server.commands.calledBy(argv);
  const refusal =
    command === undefined ? server.commands.describeUnknown(argv) : check(server, command, argv);
  if (refusal !== null) {
    if (command !== undefined) command.stats.rejected++;
    server.stats.countError(refusal);
    client.send(errorReply(refusal));
    return;
  }
  const reply = run(new Call(server, client, command!, argv), server.keyspace.readClock());
  if (reply !== NO_REPLY) client.send(reply);
}

/** The reason why the command may not run, if there is one. */
function check(server: Server, command: Command, argv: readonly Bytes[]): Bytes | null {
  if (!acceptsArgumentCount(command.declaration, argv.length)) return wrongArity(command.name).message;
  if (command.handler === null) return `ERR Rehash does not implement ${titleOf(command.declaration)}`;
  if (command.isProtected) {
    const refusal = checkProtected(server, command);
    if (refusal !== null) return refusal;
  }

  // Eviction comes before the command, whatever the command is. So a write can overshoot the limit.
  const isStuck = server.settings.maxmemory > 0 && server.evict() === 'stuck';
  if (!command.mayGrowMemory) return null;
  return isStuck ? OUT_OF_MEMORY : server.checkCapacity(0);
}

function checkProtected(server: Server, command: Command): Bytes | null {
  const name = command.name === 'debug' ? 'debug' : 'module';
  const option = `enable-${name}-command` as const;
  // Every client of Rehash is a local one.
  if (server.settings[option] !== 'no') return null;
  return (
    `ERR ${name.toUpperCase()} command not allowed. If the ${option} option is set to "local", you can run ` +
    'it from a local connection, otherwise you need to set this option in the configuration file, and then ' +
    'restart the server.'
  );
}

/** Runs a command that has passed its checks, and does the bookkeeping around it (`call`). */
export function run(call: Call, startMicros: number): Reply | typeof NO_REPLY {
  const { server, command } = call;
  let reply: Reply | typeof NO_REPLY;
  server.runtime.work.nanos += COST.command;
  try {
    reply = command.handler!(call);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    command.stats.failed++;
    server.stats.countError(error.message);
    reply = errorReply(error.message);
  }
  server.keyspace.memory.settle();

  const micros = server.host.nowMicros() - startMicros;
  command.stats.calls++;
  command.stats.micros += micros;
  server.stats.commandsProcessed++;
  if (call.changes > 0 || call.rewritten !== null) {
    server.dirty += call.changes;
    if (call.rewritten === null) server.propagate(call.db.id, call.argv);
    else for (const argv of call.rewritten) server.propagate(call.db.id, argv);
  }
  for (const hook of server.hooks.commandFinished) hook(call, micros);
  return reply;
}
