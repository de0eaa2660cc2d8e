import type { Bytes } from '../base/bytes';
import { wrongArity } from '../base/errors';
import { acceptsArgumentCount, titleOf } from '../catalog/commands';
import { errorReply, status } from '../protocol/reply';
import { Call, NO_REPLY } from './call';
import type { Client } from './client';
import type { Command } from './command-table';
import { run } from './run';
import type { Server } from './server';

export const OUT_OF_MEMORY = "OOM command not allowed when used memory > 'maxmemory'.";
const QUEUED = status('QUEUED');

/** These take effect at once inside MULTI. The first four are also the ways out, which OOM must not bar. */
const ENDS_TRANSACTION = new Set(['exec', 'discard', 'quit', 'reset']);
const NEVER_QUEUED = new Set([...ENDS_TRANSACTION, 'multi', 'watch']);

/** Takes one request from a client to its reply (`processCommand`). */
export function dispatch(server: Server, client: Client, argv: readonly Bytes[]): void {
  const command = server.commands.calledBy(argv);
  if (command === undefined) return refuse(server, client, null, server.commands.describeUnknown(argv));
  const refusal = check(server, client, command, argv);
  if (refusal !== null) return refuse(server, client, command, refusal);

  if (client.transaction !== null && !NEVER_QUEUED.has(command.name)) {
    client.transaction.queue.push({ command, argv });
    return client.send(QUEUED);
  }
  const reply = run(new Call(server, client, command, argv), server.keyspace.readClock());
  if (reply !== NO_REPLY) client.send(reply);
  server.finishUnit(!command.touchesArbitraryKeys);
  server.blocking.serveReadyKeys();
}

/** A refusal inside MULTI dooms the whole transaction, unlike an error from a command that runs. */
function refuse(server: Server, client: Client, command: Command | null, reason: Bytes): void {
  let text = reason;
  if (command !== null) command.stats.rejected++;
  if (command?.name === 'exec') {
    client.transaction = null;
    server.watches.clear(client);
    text = `EXECABORT Transaction discarded because of: ${reason.replace(/^ERR /, '')}`;
  } else if (client.transaction !== null) {
    client.transaction.isDoomed = true;
  }
  server.stats.countError(text);
  client.send(errorReply(text));
}

/** The reason why the command may not run, if there is one. The order of the checks is Redis's. */
function check(server: Server, client: Client, command: Command, argv: readonly Bytes[]): Bytes | null {
  if (!acceptsArgumentCount(command.declaration, argv.length)) return wrongArity(command.name).message;
  if (command.handler === null) return `ERR Rehash does not implement ${titleOf(command.declaration)}`;
  if (command.isProtected) {
    const refusal = checkProtected(server, command);
    if (refusal !== null) return refusal;
  }
  if (client.transaction !== null && command.declaration.flags.includes('no_multi')) {
    return 'ERR Command not allowed inside a transaction';
  }
  return checkMemory(server, client, command);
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

/** Eviction comes before the command, whatever the command is. So a write can overshoot the limit. */
function checkMemory(server: Server, { transaction }: Client, command: Command): Bytes | null {
  server.isOutOfMemory = server.settings.maxmemory > 0 && server.evict() === 'stuck';
  let needsMemory = command.mayGrowMemory;
  if (transaction !== null) {
    // The queue itself takes memory, so nothing more may join it.
    needsMemory =
      command.name === 'exec'
        ? transaction.queue.some((queued) => queued.command.mayGrowMemory)
        : !ENDS_TRANSACTION.has(command.name);
  }
  if (!needsMemory) return null;
  return server.isOutOfMemory ? OUT_OF_MEMORY : server.checkCapacity(0);
}
