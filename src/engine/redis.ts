import type { Bytes } from './base/bytes';
import type { Host } from './base/host';
import { EVERYDAY_HANDLERS } from './commands/handlers';
import { requireScripting, savedLibrariesOf, SCRIPTING_HANDLERS } from './scripting/loader';
import type { Handler, Handlers } from './server/call';
import { Config } from './server/config/config';
import { Server } from './server/server';
import { DEFAULT_HASH_SEED } from './structures/siphash';

export interface RedisOptions {
  /** 32 hex digits. Real Redis draws one at every start. */
  hashSeed?: string;
  /** Names and values, as in redis.conf. */
  directives?: Iterable<readonly [string, Bytes]>;
}

const handlers = new Map<string, Handler>(Object.entries({ ...EVERYDAY_HANDLERS, ...SCRIPTING_HANDLERS }));

/** For code that arrives later. Nodes that are running already get these commands too. */
export function addHandlers(added: Handlers): void {
  for (const [name, handler] of Object.entries(added)) handlers.set(name, handler);
}

/** Assembles one node. Throws `StartupError` for a bad directive. */
export function createRedis(
  host: Host,
  { hashSeed = DEFAULT_HASH_SEED, directives = [] }: RedisOptions = {},
): Server {
  const server = new Server(host, new Config(directives), hashSeed, handlers);
  server.snapshots.libraries = savedLibrariesOf(server);
  return server;
}

/** Throws `NotLoaded` if a request needs code that has not arrived. EXEC's commands were checked when queued. */
export function checkLoadedFor(server: Server, argv: readonly Bytes[]): void {
  const command = server.commands.calledBy(argv);
  if (command === undefined || command.subcommands !== null) return;
  if (command.declaration.group === 'scripting') requireScripting(server);
  server.commands.bind(command);
}
