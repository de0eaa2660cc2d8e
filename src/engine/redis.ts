import type { Bytes } from './base/bytes';
import type { Host } from './base/host';
import { HANDLERS } from './commands/handlers';
import { PERSISTENCE_HANDLERS } from './persistence/handlers';
import { savedLibrariesOf, SCRIPTING_HANDLERS } from './scripting/loader';
import { Config } from './server/config/config';
import { Server } from './server/server';
import { DEFAULT_HASH_SEED } from './structures/siphash';

export interface RedisOptions {
  /** 32 hex digits. Real Redis draws one at every start. */
  hashSeed?: string;
  /** Names and values, as in redis.conf. */
  directives?: Iterable<readonly [string, Bytes]>;
}

/** Assembles one node. Throws `StartupError` for a bad directive. */
export function createRedis(
  host: Host,
  { hashSeed = DEFAULT_HASH_SEED, directives = [] }: RedisOptions = {},
): Server {
  const server = new Server(host, new Config(directives), hashSeed, {
    ...HANDLERS,
    ...SCRIPTING_HANDLERS,
    ...PERSISTENCE_HANDLERS,
  });
  server.snapshots.libraries = savedLibrariesOf(server);
  return server;
}
