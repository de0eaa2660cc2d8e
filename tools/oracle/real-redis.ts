import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ServerProcess } from './server-process';

const REFERENCE_VERSION = '7.0.15';
const HOW_TO_INSTALL = 'On Debian 12: apt-get install redis-server gcc libc6-dev';

let scratch: string | undefined;

/** Starts an empty redis-server on a free loopback port, with the engine's default hash seed. */
export function startRealRedis(): Promise<ServerProcess> {
  scratch ??= prepareScratch();
  const directory = mkdtempSync(join(scratch, 'data-'));
  return ServerProcess.start(
    'redis-server',
    ['--bind', '127.0.0.1', '--dir', directory, '--save', '', '--enable-debug-command', 'yes'],
    { LD_PRELOAD: seedLibrary(scratch) },
  );
}

/** A folder for the servers' files, with the library that fixes their seed built in it. */
function prepareScratch(): string {
  const version = versionOf('redis-server');
  if (!version.includes(` v=${REFERENCE_VERSION} `)) {
    throw new Error(`The reference is Redis ${REFERENCE_VERSION}, but found: ${version}\n${HOW_TO_INSTALL}`);
  }
  versionOf('cc');

  const directory = mkdtempSync(join(tmpdir(), 'rehash-redis-'));
  process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
  const source = join(import.meta.dirname, 'fixed-seed.c');
  execFileSync('cc', ['-shared', '-fPIC', '-o', seedLibrary(directory), source, '-ldl']);
  return directory;
}

function seedLibrary(directory: string): string {
  return join(directory, 'fixed-seed.so');
}

function versionOf(program: string): string {
  const { error, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  if (error) throw new Error(`Comparing with real Redis needs ${program} on the PATH.\n${HOW_TO_INSTALL}`);
  return stdout.trim();
}
