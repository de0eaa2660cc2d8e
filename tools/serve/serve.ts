import { createRedis } from '../../src/engine/redis';
import { loadScriptingFromDisk } from '../lua-wasm';
import { createNodeHost } from './node-host';
import { LOOPBACK, parseOptions, UsageError } from './options';
import { listen } from './tcp-server';

const LISTEN_PROBLEMS = new Map([
  ['EADDRINUSE', 'is already in use'],
  ['EACCES', 'is not open to this user'],
]);

/** Puts the engine on a loopback TCP port, for redis-cli and any client library. */
export async function serve(args: readonly string[]): Promise<void> {
  const { port, hashSeed, directives } = parseOptions(args);
  // Any chunk from a socket may hold a script.
  await loadScriptingFromDisk();
  const redis = createRedis(createNodeHost(), { hashSeed, directives });
  await listen(redis, port, reportBug).catch((error: NodeJS.ErrnoException) => {
    const problem = LISTEN_PROBLEMS.get(error.code ?? '');
    throw problem === undefined
      ? error
      : new UsageError(`Port ${port} ${problem}. Choose another with --port.`);
  });
  console.log(
    `Ready to accept connections on ${LOOPBACK}:${port} (pid ${process.pid}). Try: redis-cli -p ${port}`,
  );
}

function reportBug(error: unknown): void {
  console.error('Rehash hit a bug of its own, and carries on:', error);
}
