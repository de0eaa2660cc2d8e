import type { Bytes } from '../base/bytes';
import { wrongArity } from '../base/errors';
import { acceptsArgumentCount } from '../catalog/commands';
import { status } from '../protocol/reply';
import { heldBytes } from '../protocol/held-bytes';
import { Call } from './call';
import type { Client } from './client';
import { isRoutingError } from './cluster-mode';
import type { Command, Traits } from './command-table';
import { MASTER_DOWN } from './role';
import { respond } from './run';
import type { Server } from './server';

export const OUT_OF_MEMORY = "OOM command not allowed when used memory > 'maxmemory'.";
const QUEUED = status('QUEUED');

/** These take effect at once inside MULTI. The first four are also the ways out, which OOM must not bar. */
const ENDS_TRANSACTION = new Set(['exec', 'discard', 'quit', 'reset']);
const NEVER_QUEUED = new Set([...ENDS_TRANSACTION, 'multi', 'watch']);
const ALLOWED_WHILE_SUBSCRIBED = /^([ps]?(un)?subscribe|ping|quit|reset)$/;

/** Takes one request from a client to its reply (`processCommand`). */
export function dispatch(server: Server, client: Client, argv: readonly Bytes[]): void {
  const command = server.commands.calledBy(argv) ?? null;
  server.currentClient = client;
  client.request = argv;
  client.lastCommand = command;

  const refusal =
    command === null ? server.commands.describeUnknown(argv) : check(server, client, command, argv);
  if (refusal !== null) refuse(server, client, argv, refusal);
  else if (mustWaitForPause(server, client, command!)) server.blocking.postpone(client, argv);
  else accept(server, client, command!, argv);

  if (!client.isWaiting) client.finishRequest();
  server.currentClient = null;
  server.blocking.serveReadyKeys();
}

function accept(server: Server, client: Client, command: Command, argv: readonly Bytes[]): void {
  const { transaction } = client;
  if (transaction !== null && !NEVER_QUEUED.has(command.name)) {
    // A transaction that can no longer run is not worth keeping.
    const isKept = !transaction.isDoomed && !client.sawWatchedChange;
    if (isKept) {
      transaction.queue.push({ command, argv });
      transaction.queuedBytes += heldBytes(argv);
    }
    server.runtime.probe?.noticed(client, { kind: 'queue', command: command.name, isKept });
    return client.send(QUEUED);
  }
  const startMicros = server.keyspace.readClock();
  client.lastActiveAt = server.keyspace.now;
  respond(new Call(server, client, command, argv), startMicros);
  server.finishUnit(!command.touchesArbitraryKeys);
}

/** A refusal inside MULTI dooms the whole transaction, unlike an error from a command that runs. */
function refuse(server: Server, client: Client, argv: readonly Bytes[], reason: Bytes): void {
  const command = client.lastCommand;
  if (command !== null) command.stats.rejected++;
  if (command?.name === 'exec') {
    server.watches.endTransaction(client);
    // A client must be able to follow a redirection, so that is not wrapped.
    if (isRoutingError(reason)) return client.send(server.countedError(reason));
    client.send(
      server.countedError(`EXECABORT Transaction discarded because of: ${reason.replace(/^ERR /, '')}`),
    );
    // Monitors have seen the MULTI, so they are shown its end.
    server.monitors.feed(client, argv);
  } else {
    if (client.transaction !== null) {
      client.transaction.isDoomed = true;
      server.runtime.probe?.noticed(client, { kind: 'refuse', command: argv[0] });
    }
    client.send(server.countedError(reason));
  }
}

/** EXEC counts as all that it is going to run. */
function involves(
  server: Server,
  { transaction, request }: Client,
  command: Command,
  trait: keyof Traits,
): boolean {
  if (transaction === null || command.name !== 'exec') return server.traitsOf(command, request!)[trait];
  return transaction.queue.some((queued) => server.traitsOf(queued.command, queued.argv)[trait]);
}

function mustWaitForPause(server: Server, client: Client, command: Command): boolean {
  const { pause } = server;
  if (pause.mode === null || isFedByServer(client)) return false;
  return pause.mode === 'all' || involves(server, client, command, 'mayReplicate');
}

/** The reason why the command may not run, if there is one. The order of the checks is Redis's. */
function check(server: Server, client: Client, command: Command, argv: readonly Bytes[]): Bytes | null {
  if (!acceptsArgumentCount(command.declaration, argv.length)) return wrongArity(command.name).message;
  if (command.isProtected) {
    const refusal = checkProtected(server, command);
    if (refusal !== null) return refusal;
  }
  if (!server.acl.admits(client) && !command.declaration.flags.includes('no_auth')) {
    return 'NOAUTH Authentication required.';
  }
  if (client.transaction !== null && command.declaration.flags.includes('no_multi')) {
    return 'ERR Command not allowed inside a transaction';
  }
  return (
    server.acl.check(client, command, argv, 'request') ??
    server.cluster?.route(client, command, argv) ??
    checkMemory(server, client, command) ??
    checkDisk(server, client, command) ??
    checkRole(server, client, command) ??
    checkMode(server, client, command)
  );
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
function checkMemory(server: Server, client: Client, command: Command): Bytes | null {
  server.isOutOfMemory = server.settings.maxmemory > 0 && server.evict() === 'stuck';
  server.tracking.trimTable();
  // The queue itself takes memory, so nothing more may join it.
  const needsMemory =
    (client.transaction !== null && !ENDS_TRANSACTION.has(command.name)) ||
    involves(server, client, command, 'mayGrowMemory');
  if (!needsMemory) return null;
  return server.isOutOfMemory ? OUT_OF_MEMORY : server.checkCapacity(client.transaction?.queuedBytes ?? 0);
}

/** PING fails too, so that whatever watches the server notices. */
function checkDisk(server: Server, client: Client, command: Command): Bytes | null {
  const error = server.snapshots.diskError;
  if (error === null || client.isObeyed) return null;
  return command.name === 'ping' || involves(server, client, command, 'isWrite') ? error : null;
}

function checkRole(server: Server, client: Client, command: Command): Bytes | null {
  const refusal = server.role.refusalOfWrites(client);
  return refusal !== null && involves(server, client, command, 'isWrite') ? refusal : null;
}

/** To Redis, a monitor is a kind of replica. */
function isFedByServer(client: Client): boolean {
  return client.isMonitor || client.link?.type === 'replica';
}

function checkMode(server: Server, client: Client, command: Command): Bytes | null {
  if (client.isInSubscribedMode && !ALLOWED_WHILE_SUBSCRIBED.test(command.name)) {
    return (
      `ERR Can't execute '${command.name}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET ` +
      'are allowed in this context'
    );
  }
  if (server.role.isStale && involves(server, client, command, 'needsFreshData')) return MASTER_DOWN;
  if (
    isFedByServer(client) &&
    (involves(server, client, command, 'mayReplicate') || involves(server, client, command, 'isReadOnly'))
  ) {
    return "ERR Replica can't interact with the keyspace";
  }
  return null;
}
