import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ServerProcess } from '../oracle/server-process';

export const HEAP_FLAGS = ['--min-semi-space-size=32', '--max-semi-space-size=32'];

/** Node's arguments in `npm run serve`. Tests leave npm out, so that the process they stop is the server. */
export const SERVE_ARGUMENTS = [
  ...HEAP_FLAGS,
  '--import',
  'tsx',
  join(import.meta.dirname, '../cli/main.ts'),
  'serve',
];

/** Starts the engine's TCP server in a process of its own, on a free port. Its files are temporary unless `--dir` is given. */
export function startServer(
  nodeArguments: readonly string[],
  options: readonly string[],
): Promise<ServerProcess> {
  const folder = mkdtempSync(join(tmpdir(), 'rehash-serve-'));
  return ServerProcess.start(process.execPath, [...nodeArguments, '--dir', folder, ...options], {
    onExit: () => rmSync(folder, { recursive: true, force: true }),
  });
}

export function startServeScript(options: readonly string[], configFile?: string): Promise<ServerProcess> {
  const file = configFile === undefined ? [] : [configFile];
  return startServer([...SERVE_ARGUMENTS, ...file], options);
}
