import { join } from 'node:path';
import { build } from 'vite';
import type { ServerProcess } from '../oracle/server-process';
import { HEAP_FLAGS, startServer } from '../serve/serve-script';

/** `npx rehash serve`, freshly built. It is faster than `npm run serve`, which runs the source file by file. */
export async function startShippedServer(options: readonly string[]): Promise<ServerProcess> {
  await build({ configFile: join(import.meta.dirname, '../cli/vite.config.ts'), logLevel: 'warn' });
  return startServer([...HEAP_FLAGS, join(import.meta.dirname, '../../bin/rehash.js'), 'serve'], options);
}
