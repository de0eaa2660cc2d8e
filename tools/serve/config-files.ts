import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Bytes, bytesFromText } from '../../src/engine/base/bytes';
import { fail } from '../../src/engine/base/errors';
import { globMatches } from '../../src/engine/base/glob';
import type { Note } from '../../src/engine/catalog/config/notes';
import { LineError } from '../../src/engine/server/config/file/findings';
import {
  isPattern,
  LONGEST_CONFIG_FILE,
  type Machine,
  readConfigFile,
} from '../../src/engine/server/config/file/read-file';
import { rewriteFile } from '../../src/engine/server/config/file/rewrite-file';
import type { Server } from '../../src/engine/server/server';
import { toDiskError } from './node-disk';

/** This computer, as the reader of a redis.conf sees it. */
export class RealMachine implements Machine {
  /** As in Redis, each `dir` moves it at once, and later paths are relative to it. */
  directory = process.cwd();

  constructor(
    readonly isSentinel: boolean,
    /** The one address that the server listens on. */
    private readonly address: string,
  ) {}

  include(path: Bytes): Bytes | null {
    const files = filesNamedBy(this.locate(path));
    return files.length === 0 ? null : files.map(readBytes).join('\n');
  }

  consider(name: string, value: Bytes): Note | null {
    if (name === 'dir') this.enter(this.locate(value));
    return name === 'bind' && value !== this.address ? 'loopback-only' : null;
  }

  private enter(directory: string): void {
    try {
      fs.opendirSync(directory).closeSync();
    } catch (error) {
      throw new LineError(toDiskError(error).message);
    }
    this.directory = directory;
  }

  private locate(path: Bytes): string {
    return resolve(this.directory, Buffer.from(path, 'latin1').toString());
  }
}

/** Throws `LineError`. */
export function readBytes(path: string): Bytes {
  const refusal = (reason: string): LineError =>
    new LineError(bytesFromText(`Fatal error, can't open config file '${path}': ${reason}`), 'logged');
  try {
    const status = fs.statSync(path);
    if (!status.isFile()) throw refusal('It is not an ordinary file');
    if (status.size > LONGEST_CONFIG_FILE) throw refusal('Rehash cannot read more than 1 MB');
    return fs.readFileSync(path, 'latin1');
  } catch (error) {
    throw error instanceof LineError ? error : refusal(toDiskError(error).message);
  }
}

/** In the order of their names. A path without wildcards names itself, whether or not it exists. */
function filesNamedBy(path: string): string[] {
  if (!isPattern(path)) return [path];
  const pattern = basename(path);
  const isMeant = (name: string): boolean =>
    globMatches(pattern, name, false) && (!name.startsWith('.') || pattern.startsWith('.'));
  return filesNamedBy(dirname(path))
    .filter((folder) => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      fs
        .readdirSync(folder)
        .filter(isMeant)
        .sort()
        .map((name) => join(folder, name)),
    );
}

/** CONFIG REWRITE. It starts from the file as it is now, and replaces it in one step. Throws `CommandError`. */
export function rewriteConfigFile(path: string, server: Server): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    const text = readBytes(path);
    const address = server.config.text('bind');
    const machine = new RealMachine(false, address);
    const { directives } = readConfigFile(text, machine);
    // The file's `bind` was not obeyed, and a real Redis may yet need it.
    directives.push(['bind', address], ['dir', bytesFromText(machine.directory)]);
    const options = { encoding: 'latin1', mode: fs.statSync(path).mode, flush: true } as const;
    fs.writeFileSync(draft, rewriteFile(text, directives, server), options);
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    fail(`ERR Rewriting config file: ${(error instanceof LineError ? error : toDiskError(error)).message}`);
  }
}
