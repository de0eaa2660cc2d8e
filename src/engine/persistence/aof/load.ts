import { type Bytes, bytesFromArray } from '../../base/bytes';
import { log } from '../../server/log';
import type { Server } from '../../server/server';
import { announce, diskOf, LoadError, secondsSince } from '../files';
import { MAGIC, RdbError } from '../rdb/format';
import { loadRdb } from '../rdb/load';
import type { AofFolder } from './folder';
import { partsOf } from './manifest';
import { replayCommands, type ReplayResult } from './replay';

/** Loads every file of the manifest (`loadAppendOnlyFiles`). Returns false if there is none. Throws `LoadError`. */
export function loadAof(server: Server, folder: AofFolder): boolean {
  folder.adoptSingleFile();
  const parts = partsOf(folder.manifest);
  const missing = parts.find((part) => folder.sizeOf(part) === null);
  if (missing) {
    throw new LoadError(
      `Unable to obtain the AOF file ${missing.name} length. stat: No such file or directory`,
    );
  }

  for (const part of parts) {
    const { name } = part;
    const startMicros = server.host.nowMicros();
    const path = folder.pathOf(name);
    const bytes = diskOf(server).read(path)!;
    if (bytes.length === 0) continue;
    const isBase = part === folder.manifest.base;
    const start = loadPreamble(server, name, bytes);
    const result = replayCommands(server, bytes, start);
    if (isBase && start === 0) for (const hook of server.hooks.snapshotLoaded) hook(bytes);
    if (result.end !== 'whole') dropUnfinishedTail(server, name, path, result, part === parts.at(-1));
    const seconds = secondsSince(server, startMicros);
    log(server, 'notice', `DB loaded from ${isBase ? 'base' : 'incr'} file ${name}: ${seconds} seconds`);
  }
  return parts.length > 0;
}

/** Returns where the commands begin. */
function loadPreamble(server: Server, name: Bytes, bytes: Uint8Array): number {
  if (bytesFromArray(bytes.subarray(0, MAGIC.length)) !== MAGIC) return 0;
  const isSingleFile = name === server.settings.appendfilename;
  const what = isSingleFile ? 'RDB preamble from AOF file' : 'RDB base file on AOF loading';
  log(server, 'notice', `Reading ${what}...`);
  try {
    // A later command may give a dead key a new deadline.
    const { length } = loadRdb(server, bytes, 'add', { keepsDeadKeys: true });
    if (isSingleFile) log(server, 'notice', 'Reading the remaining AOF tail...');
    return length;
  } catch (error) {
    if (!(error instanceof RdbError)) throw error;
    const part = isSingleFile ? 'RDB preamble of the AOF file' : 'RDB base file';
    throw new LoadError(`Error reading the ${part} ${name}, AOF loading aborted: ${error.message}`);
  }
}

/** A crash can only cut the last file short. Any other damage has another cause, and stops the server. */
function dropUnfinishedTail(
  server: Server,
  name: Bytes,
  path: string,
  result: ReplayResult,
  isLast: boolean,
): void {
  const { end, offset } = result;
  if (end !== 'cut-off' && end !== 'open-transaction') {
    throw new LoadError(`${describeFault(server, name, result)} (at byte ${offset})`);
  }
  const warn = (text: string): void => log(server, 'warning', text);
  if (end === 'open-transaction') warn(`Revert incomplete MULTI/EXEC transaction in AOF file ${name}`);
  if (!server.settings['aof-load-truncated']) {
    throw new LoadError(
      `Unexpected end of file reading the append only file ${name}. You can: 1) Make a backup of your AOF file, ` +
        'then use ./redis-check-aof --fix <filename.manifest>. 2) Alternatively you can set the ' +
        `'aof-load-truncated' configuration option to yes and restart the server. (at byte ${offset})`,
    );
  }
  // Redis cuts such a file before it gives up, and so would start at the second try with writes missing in between.
  if (!isLast) throw new LoadError(`Fatal error: the truncated file is not the last file (${name})`);
  const droppedBytes = diskOf(server).size(path)! - offset;
  warn(`!!! Warning: short read while loading the AOF file ${name}!!!`);
  warn(`!!! Truncating the AOF ${name} at offset ${offset} !!!`);
  diskOf(server).truncate(path, offset);
  warn(`AOF ${name} loaded anyway because aof-load-truncated is enabled`);
  announce(server, 'aof-truncated', { path, offset, droppedBytes });
}

function describeFault(server: Server, name: Bytes, result: ReplayResult): string {
  if (result.end === 'unknown-command') {
    return `Unknown command '${result.name.slice(0, 128)}' reading the append only file ${name}`;
  }
  if (result.end === 'too-large') return `${server.checkCapacity(0)} The append only file ${name} has more`;
  return (
    `Bad file format reading the append only file ${name}: make a backup of your AOF file, then use ` +
    './redis-check-aof --fix <filename.manifest>'
  );
}
