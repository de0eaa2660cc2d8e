import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ServerProcess } from './server-process';

const REFERENCE_VERSION = '7.0.15';
const HOW_TO_INSTALL = 'On Debian 12: apt-get install redis-server gcc libc6-dev';

/** How the reference server differs from a default one. The engine is given the same. */
export const REFERENCE_DIRECTIVES = [
  ['save', ''],
  ['enable-debug-command', 'yes'],
] as const;
export const REFERENCE_ARGUMENTS = REFERENCE_DIRECTIVES.flatMap(([name, value]) => [`--${name}`, value]);

let seedLibrary: Buffer | undefined;

/** Starts an empty redis-server on a free loopback port, with the engine's default hash seed. */
export async function startRealRedis(options: readonly string[] = []): Promise<ServerProcess> {
  if (seedLibrary === undefined) checkPrograms();
  const directory = mkdtempSync(join(tmpdir(), 'rehash-redis-'));
  const library = join(directory, 'fixed-seed.so');
  placeSeedLibrary(library);
  return ServerProcess.start(
    'redis-server',
    ['--bind', '127.0.0.1', '--dir', directory, ...REFERENCE_ARGUMENTS, ...options],
    { env: { LD_PRELOAD: library }, onExit: () => rmSync(directory, { recursive: true, force: true }) },
  );
}

/** It is compiled once, and kept in memory so that no file outlives the servers. */
function placeSeedLibrary(path: string): void {
  if (seedLibrary === undefined) {
    execFileSync('cc', ['-shared', '-fPIC', '-o', path, join(import.meta.dirname, 'fixed-seed.c'), '-ldl']);
    seedLibrary = readFileSync(path);
  } else {
    writeFileSync(path, seedLibrary);
  }
}

function checkPrograms(): void {
  const version = versionOf('redis-server');
  if (!version.includes(` v=${REFERENCE_VERSION} `)) {
    throw new Error(`The reference is Redis ${REFERENCE_VERSION}, but found: ${version}\n${HOW_TO_INSTALL}`);
  }
  versionOf('cc');
}

function versionOf(program: string): string {
  const { error, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  if (error) throw new Error(`Comparing with real Redis needs ${program} on the PATH.\n${HOW_TO_INSTALL}`);
  return stdout.trim();
}
