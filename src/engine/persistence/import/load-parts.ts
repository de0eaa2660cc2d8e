import { type Bytes, bytesFromArray, bytesToArray } from '../../base/bytes';
import type { CommandError } from '../../base/errors';
import { FILE_LIMITS } from '../../base/file-limits';
import type { Server } from '../../server/server';
import { replayCommands, type ReplayResult, type ReplayWatcher } from '../aof/replay';
import { MAGIC, RDB_VERSION, RdbCutOff, RdbError, RdbTooLarge } from '../rdb/format';
import { loadRdb } from '../rdb/load';
import { WRONG_CHECKSUM } from '../rdb/parse';
import { BYTE_ORDER_MARK } from './choose-files';
import { type Fault, ImportFault, type Omission, Omissions } from './findings';
import { LaterRdb } from './later-rdb';

export interface Part {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface LoadOptions {
  /** As `aof-load-truncated` does, for the last file alone. */
  dropsUnfinishedTail: boolean;
  /** Hears how many bytes are done, for every key and command. */
  onProgress(bytes: number): void;
}

export interface LoadedParts {
  rdbVersion: number | null;
  /** The version of the Redis that wrote the RDB, if it says. */
  writtenBy: Bytes | null;
  commands: number;
  omissions: Omission[];
  droppedTailBytes: number;
  /** Whether it was one RDB that Redis 7.0 reads as it is. */
  isPlainRdb: boolean;
}

const HEADER_BYTES = MAGIC.length + 4;
const BLANKS = bytesToArray(' \t\r\n');
/** Redis 7.4 logs every way of giving fields a TTL as the first of these. */
const SETS_FIELD_TTL = 'HPEXPIREAT';
const CLEARS_FIELD_TTL = 'HPERSIST';
/** `HPEXPIREAT key time FIELDS count`, and the fields follow. */
const FIELD_COUNT_FROM = 2;
/** Modules name their commands like `JSON.SET`. Any other unknown name may as well be damage. */
const MODULE_COMMAND = /^[\w-]+\.[\w.-]+$/;

/** Loads a dump, or the files of an AOF, into an empty node that is thrown away if this throws `ImportFault`. */
export function loadParts(server: Server, parts: readonly Part[], options: LoadOptions): LoadedParts {
  const loader = new PartLoader(server, options);
  for (const part of parts) loader.load(part, part === parts.at(-1));
  const { loaded, omissions } = loader;
  const isPlainRdb = parts.length === 1 && loaded.isPlainRdb && omissions.all.length === 0;
  return { ...loaded, isPlainRdb, omissions: omissions.all };
}

class PartLoader implements ReplayWatcher {
  readonly omissions = new Omissions();
  readonly loaded: Omit<LoadedParts, 'omissions'> = {
    rdbVersion: null,
    writtenBy: null,
    commands: 0,
    droppedTailBytes: 0,
    isPlainRdb: false,
  };
  private name = '';
  private bytesBefore = 0;

  constructor(
    private readonly server: Server,
    private readonly options: LoadOptions,
  ) {}

  load({ name, bytes }: Part, isLast: boolean): void {
    this.name = name;
    const header = bytesFromArray(bytes.subarray(0, HEADER_BYTES));
    const markBytes = header.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    const start = header.startsWith(MAGIC) ? this.loadSnapshot(bytes, header) : markBytes;
    const result = ignoringBlankLines(replayCommands(this.server, bytes, start, this), bytes);
    this.loaded.commands += result.commands;
    if (result.end !== 'whole') this.stopAt(result, bytes, start, isLast);
    this.bytesBefore += bytes.length;
  }

  takes(argv: readonly Bytes[], offset: number): boolean {
    const { server, omissions } = this;
    this.options.onProgress(this.bytesBefore + offset);
    const name = argv[0].toUpperCase();
    if (name === 'SELECT' && Number(argv[1]) >= server.keyspace.databases.length) {
      // Going on would put its keys into the database that was selected before.
      this.refuse({ cause: 'damaged', offset, detail: `There is no database ${argv[1]} here` });
    }
    if (name === SETS_FIELD_TTL) omissions.add('field-ttl', '', argv[1], fieldCountOf(argv));
    else if (MODULE_COMMAND.test(name)) omissions.add('module-command', name, argv[1]);
    else return name === CLEARS_FIELD_TTL;
    return true;
  }

  failed(argv: readonly Bytes[], error: CommandError): void {
    this.omissions.add('failed-command', `${argv[0].toUpperCase()}: ${error.message}`, argv[1]);
  }

  /** Returns where the commands begin. */
  private loadSnapshot(bytes: Uint8Array, header: Bytes): number {
    const { server, loaded } = this;
    const version = Number(header.slice(MAGIC.length));
    if (version > FILE_LIMITS.newestRdbVersion) {
      this.refuse({ cause: 'newer-version', offset: MAGIC.length, detail: String(version) });
    }
    const dialect = new LaterRdb(this.omissions, (offset) =>
      this.options.onProgress(this.bytesBefore + offset),
    );
    try {
      // A later command may give a dead key a new deadline.
      const { length, fields } = loadRdb(server, bytes, 'add', { keepsDeadKeys: true, dialect });
      loaded.rdbVersion = version;
      loaded.writtenBy = fields.get('redis-ver') ?? null;
      loaded.isPlainRdb = version <= RDB_VERSION && length === bytes.length;
      return length;
    } catch (error) {
      if (!(error instanceof RdbError)) throw error;
      const { offset, reason } = error;
      if (error instanceof RdbTooLarge) this.refuse({ cause: 'data-too-large', offset });
      if (error instanceof RdbCutOff) this.refuse({ cause: 'cut-off', offset, detail: String(bytes.length) });
      return this.refuse({
        cause: reason === WRONG_CHECKSUM ? 'checksum' : 'damaged',
        offset,
        detail: reason,
      });
    }
  }

  private stopAt(result: ReplayResult, bytes: Uint8Array, start: number, isLast: boolean): void {
    const { offset } = result;
    if (result.end === 'too-large') this.refuse({ cause: 'data-too-large', offset });
    if (hasOtherLineEndings(bytes, start)) this.refuse({ cause: 'line-endings', offset });
    if (result.end === 'unknown-command') {
      this.refuse({ cause: result.end, offset, detail: result.name.slice(0, 128) });
    }
    if (result.end === 'malformed') this.refuse({ cause: 'damaged', offset, detail: 'Bad file format' });
    if (!isLast) this.refuse({ cause: 'cut-off', offset, detail: String(bytes.length) });
    const tailBytes = bytes.length - offset;
    if (!this.options.dropsUnfinishedTail) {
      this.refuse({ cause: 'unfinished-tail', offset, detail: String(tailBytes) });
    }
    this.loaded.droppedTailBytes = tailBytes;
  }

  private refuse(fault: Omit<Fault, 'file'>): never {
    throw new ImportFault({ ...fault, file: this.name });
  }
}

function fieldCountOf(argv: readonly Bytes[]): number {
  const at = argv.findIndex((word, index) => index > FIELD_COUNT_FROM && word.toUpperCase() === 'FIELDS');
  return Number(argv[at + 1]) || 1;
}

/** An editor may leave empty lines at the end. What comes before them decides whether the file is whole. */
function ignoringBlankLines(result: ReplayResult, bytes: Uint8Array): ReplayResult {
  if (result.end !== 'malformed') return result;
  const { commands, offset, soundBytes } = result;
  if (!bytes.subarray(offset).every((byte) => BLANKS.includes(byte))) return result;
  return { end: soundBytes === offset ? 'whole' : 'cut-off', commands, offset: soundBytes };
}

/** The lengths in an AOF count on CR LF, and values hold line endings of their own, so no repair is safe. */
function hasOtherLineEndings(bytes: Uint8Array, start: number): boolean {
  return /^(#.*\s+)*\*\d+(?!\r\n|\r$)\s/.test(bytesFromArray(bytes.subarray(start, start + 256)));
}
