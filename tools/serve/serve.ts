import { setFlagsFromString } from 'node:v8';
import { bytesFromText } from '../../src/engine/base/bytes';
import type { Host } from '../../src/engine/base/host';
import { persistenceOf } from '../../src/engine/persistence/persistence';
import { createRedis } from '../../src/engine/redis';
import { DECLARATIONS } from '../../src/engine/server/config/file/declarations';
import { loadScriptingFromDisk } from '../lua-wasm';
import { rewriteConfigFile } from './config-files';
import { LoopbackNetwork } from './loopback-network';
import { NodeDisk } from './node-disk';
import { createNodeHost } from './node-host';
import { LOOPBACK, parseOptions, UsageError } from './options';
import { acceptClients, bind } from './tcp-server';

const LISTEN_PROBLEMS = new Map([
  ['EADDRINUSE', 'is already in use'],
  ['EACCES', 'is not open to this user'],
]);

/** A command passes through dozens of small functions, which is more than V8 would inline by itself. */
const COMPILER_FLAGS = '--max-inlined-bytecode-size=1000 --max-inlined-bytecode-size-cumulative=3000';

/** Puts the engine on a loopback TCP port, for redis-cli and any client library. */
export async function serve(args: readonly string[]): Promise<void> {
  const { port, directory, hashSeed, isSentinel, configFile, directives, warnings } = parseOptions(args);
  for (const warning of warnings) console.warn(warning);
  setFlagsFromString(COMPILER_FLAGS);
  // Any chunk from a socket may hold a script.
  await loadScriptingFromDisk();
  // The port comes first, so that a server started twice by mistake never touches the other's files.
  const listener = await bind(port).catch((error: NodeJS.ErrnoException) => {
    const problem = LISTEN_PROBLEMS.get(error.code ?? '');
    throw problem === undefined
      ? error
      : new UsageError(`Port ${port} ${problem}. Choose another with --port.`);
  });
  const network = new LoopbackNetwork((error) =>
    console.error(`Cannot open a second port: ${error.message}`),
  );
  const host: Host = {
    ...createNodeHost(),
    pid: process.pid,
    disk: new NodeDisk(directory, (work) => loop.run(work)),
    network,
    exit: (status) => process.exit(status),
    configPath: configFile && bytesFromText(configFile),
    rewriteConfig: configFile === undefined ? undefined : () => rewriteConfigFile(configFile, redis),
  };
  // Should the node refuse to start, the port must not keep the process alive.
  listener.unref();
  const redis = createRedis(host, { hashSeed, isSentinel, directives, ownFeatures: [DECLARATIONS] });
  const loop = acceptClients(listener.ref(), redis, reportBug);
  network.start(loop);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => loop.run(() => persistenceOf(redis).shutdown.onSignal(signal)));
  }
  console.log(
    `Ready to accept connections on ${LOOPBACK}:${port} (pid ${process.pid}). Try: redis-cli -p ${port}`,
  );
}

function reportBug(error: unknown): void {
  console.error('Rehash hit a bug of its own, and carries on:', error);
}
