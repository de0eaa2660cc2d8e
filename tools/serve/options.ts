import { resolve } from 'node:path';
import { type Bytes, bytesFromText } from '../../src/engine/base/bytes';
import { NOTES } from '../../src/engine/catalog/config/notes';
import { quote } from '../../src/engine/protocol/split-arguments';
import { type Fault, LineError, type Remark } from '../../src/engine/server/config/file/findings';
import { readConfigFile } from '../../src/engine/server/config/file/read-file';
import type { Directive } from '../../src/engine/server/feature';
import { readBytes, RealMachine } from './config-files';

export interface ServeOptions {
  readonly port: number;
  /** Where its files are. */
  readonly directory: string;
  /** 32 hex digits. Without it the engine uses its default. */
  readonly hashSeed: string | undefined;
  readonly isSentinel: boolean;
  /** The full path of its redis.conf, if it has one. */
  readonly configFile: string | undefined;
  /** Those of the file, and then those of the command line. */
  readonly directives: readonly Directive[];
  /** A line for each directive that will not do what it seems to. */
  readonly warnings: readonly string[];
}

/** A mistake in how the server was started. Its message is all that the user needs to see. */
export class UsageError extends Error {}

export const LOOPBACK = '127.0.0.1';
export const USAGE = `Usage:
  rehash [--port N]
      Serves the playground, and prints its address.
  rehash serve [redis.conf] [--port N] [--dir FOLDER] [--hash-seed HEX] [--any-redis-conf-option value ...]
      Runs the engine as a Redis server on loopback, with its files in FOLDER (by default the present one).
      Options override the file.
  rehash serve [sentinel.conf] --sentinel [monitor NAME IP PORT QUORUM] [--sentinel STATEMENT ...]
      The same as a Sentinel, on port 26379 by default.
      In a checkout: npm run serve -- OPTIONS`;

const DEFAULT_PORT = '6379';
const SENTINEL_PORT = '26379';

/** An option that needs no value. */
const STANDS_ALONE = /^(save|sentinel)$|\s/;

/** Reads arguments as redis-server does: a file, and then options that count as further lines of it. */
export function parseOptions(args: readonly string[]): ServeOptions {
  const configFile = args.length > 0 && !args[0].startsWith('-') ? resolve(args[0]) : undefined;
  const given = groupArguments(args.slice(configFile === undefined ? 0 : 1));
  const lastValue = (wanted: string): string | undefined =>
    given
      .findLast(([name]) => name === wanted)
      ?.slice(1)
      .join(' ');

  const isSentinel = lastValue('sentinel') !== undefined;
  const hashSeed = lastValue('hash-seed');
  if (hashSeed !== undefined && !/^[\da-f]{32}$/i.test(hashSeed)) {
    throw new UsageError(`--hash-seed takes 32 hex digits, not '${hashSeed}'.`);
  }
  if ((lastValue('bind') ?? LOOPBACK) !== LOOPBACK) {
    throw new UsageError(`This server is for learning and tests, so it listens only on ${LOOPBACK}.`);
  }

  const text = configFile === undefined ? '' : readMainFile(configFile);
  const lines = given.filter(([name]) => name !== 'hash-seed').map(lineOf);
  const machine = new RealMachine(isSentinel, LOOPBACK);
  const { directives, faults, remarks } = readConfigFile([text, ...lines].join('\n'), machine);
  if (faults.length > 0) throw new UsageError(explain(faults[0], remarks));

  const { directory } = machine;
  const wantedPort = directives.findLast(([name]) => name === 'port')?.[1];
  const port = parsePort(wantedPort ?? (isSentinel ? SENTINEL_PORT : DEFAULT_PORT));
  directives.push(['port', String(port)], ['bind', LOOPBACK], ['dir', bytesFromText(directory)]);
  const warnings = remarks.filter(({ note }) => note !== 'overridden').map(warningOf);
  return { port, directory, hashSeed: hashSeed?.toLowerCase(), isSentinel, configFile, directives, warnings };
}

export function parsePort(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 65535) {
    throw new UsageError(`--port takes a number from 1 to 65535, not '${text}'.`);
  }
  return Number(text);
}

/** An option takes every word up to the next one, as in `--save 60 1`. Its first may begin with `--` too. */
function groupArguments(args: readonly string[]): string[][] {
  const groups: string[][] = [];
  const awaitsValue = (): boolean => groups.at(-1)?.length === 1 && !STANDS_ALONE.test(groups.at(-1)![0]);
  for (const word of args) {
    if (word.startsWith('--') && !awaitsValue())
      groups.push([word.slice(2).replace(/^\S+/, (name) => name.toLowerCase())]);
    else if (groups.length > 0) groups.at(-1)!.push(word);
    else throw new UsageError(`Expected an option such as --port, not '${word}'.\n${USAGE}`);
  }
  if (awaitsValue()) throw new UsageError(`--${groups.at(-1)![0]} needs a value.\n${USAGE}`);
  return groups;
}

function lineOf(group: readonly string[]): Bytes {
  const [name, ...values] = group.map(bytesFromText);
  return name === 'save' && values.length === 0 ? 'save ""' : [name, ...values.map(quote)].join(' ');
}

function readMainFile(path: string): Bytes {
  try {
    return readBytes(path);
  } catch (error) {
    throw error instanceof LineError ? new UsageError(printable(error.message)) : error;
  }
}

/** Redis's own report, and then what it leaves out. */
function explain({ line, report }: Fault, remarks: readonly Remark[]): string {
  const hints = remarks.filter((remark) => remark.line === line).map(({ note }) => NOTES.en[note]);
  if (line.source !== null) hints.unshift(`That line is in ${line.source}.`);
  return printable([report, ...hints.map((hint) => `Hint: ${hint}`)].join('\n'));
}

/** It names only the directive, as the value may be a password. */
function warningOf({ line: { number, text, source }, note }: Remark): string {
  const place = source === null ? `Line ${number}` : `Line ${number} of ${source}`;
  return printable(`${place} (${text.split(/[ \t]/)[0]}): ${NOTES.en[note]}`);
}

/** No byte of a file may reach the terminal as a control code. */
function printable(bytes: Bytes): string {
  return Buffer.from(bytes, 'latin1')
    .toString()
    .replace(/(?![\n\t])\p{C}/gu, '?');
}
