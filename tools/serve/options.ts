import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Bytes, bytesFromText } from '../../src/engine/base/bytes';

export interface ServeOptions {
  readonly port: number;
  /** Where its files are. */
  readonly directory: string;
  /** 32 hex digits. Without it the engine uses its default. */
  readonly hashSeed: string | undefined;
  readonly isSentinel: boolean;
  /** Options of redis.conf, in the order given. */
  readonly directives: readonly (readonly [name: Bytes, value: Bytes])[];
}

/** A mistake in how the server was started. Its message is all that the user needs to see. */
export class UsageError extends Error {}

export const LOOPBACK = '127.0.0.1';
export const USAGE = `Usage:
  rehash [--port N]
      Serves the playground, and prints its address.
  rehash serve [--port N] [--dir FOLDER] [--hash-seed HEX] [--any-redis-conf-option value ...]
      Runs the engine as a Redis server on loopback, with its files in FOLDER (by default the present one).
  rehash serve --sentinel [monitor NAME IP PORT QUORUM] [--sentinel STATEMENT ...]
      The same as a Sentinel, on port 26379 by default.
      In a checkout: npm run serve -- OPTIONS`;

const DEFAULT_PORT = '6379';
const SENTINEL_PORT = '26379';

/** Reads arguments as redis-server does: an option takes every word up to the next one, as in `--save 60 1`. */
export function parseOptions(args: readonly string[]): ServeOptions {
  const given = groupArguments(args);
  const lastValue = (wanted: string): string | undefined => given.findLast(([name]) => name === wanted)?.[1];

  const isSentinel = lastValue('sentinel') !== undefined;
  const port = parsePort(lastValue('port') ?? (isSentinel ? SENTINEL_PORT : DEFAULT_PORT));
  const hashSeed = lastValue('hash-seed');
  if (hashSeed !== undefined && !/^[\da-f]{32}$/i.test(hashSeed)) {
    throw new UsageError(`--hash-seed takes 32 hex digits, not '${hashSeed}'.`);
  }
  if ((lastValue('bind') ?? LOOPBACK) !== LOOPBACK) {
    throw new UsageError(`This server is for learning and tests, so it listens only on ${LOOPBACK}.`);
  }
  const directory = resolve(lastValue('dir') ?? '.');
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--dir: there is no directory '${directory}'.`);
  }

  const directives = [
    ...given.filter(([name]) => name !== 'hash-seed'),
    ['port', String(port)],
    ['bind', LOOPBACK],
    ['dir', directory],
  ].map(([name, value]) => [bytesFromText(name), bytesFromText(value)] as const);
  return { port, directory, hashSeed: hashSeed?.toLowerCase(), isSentinel, directives };
}

export function parsePort(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 65535) {
    throw new UsageError(`--port takes a number from 1 to 65535, not '${text}'.`);
  }
  return Number(text);
}

function groupArguments(args: readonly string[]): [name: string, value: string][] {
  const groups: string[][] = [];
  for (const word of args) {
    if (word.startsWith('--')) groups.push([word.slice(2).toLowerCase()]);
    else if (groups.length > 0) groups.at(-1)!.push(word);
    else throw new UsageError(`Expected an option such as --port, not '${word}'.\n${USAGE}`);
  }
  return groups.map(([name, ...values]) => {
    if (values.length === 0 && name !== 'sentinel')
      throw new UsageError(`--${name} needs a value.\n${USAGE}`);
    return [name, values.join(' ')];
  });
}
