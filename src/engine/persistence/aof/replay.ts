import type { Bytes } from '../../base/bytes';
import { CommandError } from '../../base/errors';
import { COST } from '../../base/work';
import { acceptsArgumentCount } from '../../catalog/commands';
import { Call } from '../../server/call';
import { Client, type Peer } from '../../server/client';
import type { Command } from '../../server/command-table';
import { log } from '../../server/log';
import { TARGETS } from '../../server/propagation';
import { commitChanges } from '../../server/run';
import type { Server } from '../../server/server';
import { CommandReader } from './command-reader';

const NOBODY: Peer = { address: '', send: () => undefined, close: () => undefined };

/** How far a file could be replayed. `offset` is where its sound part ends, or where the fault is. */
export type ReplayResult = { commands: number; offset: number } & (
  | { end: 'whole' | 'cut-off' | 'open-transaction' | 'too-large' }
  | { end: 'unknown-command'; name: Bytes }
  | { end: 'malformed'; soundBytes: number }
);

/** The import of a user's file follows a replay with this. `offset` is where the command begins. */
export interface ReplayWatcher {
  /** Hears of each command first. One that it takes is not run. */
  takes(argv: readonly Bytes[], offset: number): boolean;
  failed(argv: readonly Bytes[], error: CommandError): void;
}

/** Runs the commands in `bytes` from `start` on, as a client that nothing is refused to and nobody answers. */
export function replayCommands(
  server: Server,
  bytes: Uint8Array,
  start = 0,
  watcher?: ReplayWatcher,
): ReplayResult {
  const { keyspace, propagation, acl } = server;
  const client = new Client(-1, -1, NOBODY, keyspace.databases[0], acl.defaultUser, keyspace);
  client.isObeyed = true;
  const { ignoresDeadlines } = keyspace;
  const { targets } = propagation;
  // A key that expired later on must still be there for the commands that found it alive.
  keyspace.ignoresDeadlines = true;
  keyspace.readClock();
  try {
    return replayAs(server, client, new CommandReader(bytes, start), watcher);
  } finally {
    keyspace.ignoresDeadlines = ignoresDeadlines;
    propagation.targets = targets;
  }
}

function replayAs(
  server: Server,
  client: Client,
  reader: CommandReader,
  watcher?: ReplayWatcher,
): ReplayResult {
  let commands = 0;
  let transaction: { offset: number; calls: Call[] } | null = null;

  for (;;) {
    const { offset } = reader;
    const argv = reader.next();
    const soundBytes = transaction?.offset ?? offset;
    if (argv === 'malformed') return { end: argv, commands, offset: reader.position, soundBytes };
    if (typeof argv === 'string') {
      if (transaction !== null) return { end: 'open-transaction', commands, offset: soundBytes };
      return { end: argv === 'end' ? 'whole' : argv, commands, offset };
    }
    if (watcher?.takes(argv, offset)) continue;
    const command = server.commands.calledBy(argv);
    if (command === undefined) return { end: 'unknown-command', name: argv[0], commands, offset };
    if (!acceptsArgumentCount(command.declaration, argv.length))
      return { end: 'malformed', commands, offset, soundBytes };
    if (server.checkCapacity(0) !== null) return { end: 'too-large', commands, offset };

    if (command.name === 'multi') {
      transaction ??= { offset, calls: [] };
    } else if (command.name === 'exec') {
      for (const call of transaction?.calls ?? []) perform(call, watcher);
      commands += transaction?.calls.length ?? 0;
      transaction = null;
    } else if (bearsOnData(command)) {
      const call = new Call(server, client, command, argv);
      if (transaction !== null) {
        transaction.calls.push(call);
      } else {
        perform(call, watcher);
        commands++;
      }
    }
  }
}

/** Redis logs no other kind. Skipping them keeps a file from configuring the server or making it connect. */
function bearsOnData({ name, mayReplicate, declaration }: Command): boolean {
  return name === 'select' || declaration.group === 'scripting' || (mayReplicate && name !== 'migrate');
}

/** Like Redis, it calls the handler alone: no statistics, and nothing is logged a second time. */
function perform(call: Call, watcher?: ReplayWatcher): void {
  const { server, client, command } = call;
  server.propagation.targets = TARGETS.none;
  server.runtime.work.nanos += COST.command;
  try {
    client.collectReplies(() => command.handler(call));
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    watcher?.failed(call.argv, error);
    log(
      server,
      'warning',
      `== CRITICAL == This server is sending an error to its AOF-loading-client: '-${error.message}' after ` +
        `processing the command '${command.name}'`,
    );
  }
  commitChanges(call);
  for (const hook of server.hooks.commandFinished) hook(call, 0);
}
