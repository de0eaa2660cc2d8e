import * as v from 'valibot';
import { type Bytes, bytesFromText } from '../../base/bytes';
import { splitArguments } from '../../protocol/split-arguments';

/** The least and the greatest value of each number. */
export const RANGES = {
  clients: [1, 200],
  roundTripMs: [0.01, 200],
  pipeline: [1, 2000],
  pauseMs: [0, 10_000],
  poolSize: [1, 200],
  clientTimeoutMs: [0, 10_000],
  idleConnections: [0, 10_000],
  keys: [1, 1_000_000],
  valueBytes: [1, 65_536],
  bigMembers: [0, 1_000_000],
  ioThreads: [1, 8],
  maxclients: [1, 20_000],
  timeout: [0, 10],
  slowlogMicros: [0, 1_000_000],
  guestAtMs: [0, 10_000],
  durationMs: [1, 10_000],
} as const;

export type NumberName = keyof typeof RANGES;

/** The others are whole numbers. */
export const FRACTIONAL: NumberName[] = ['roundTripMs', 'pauseMs', 'clientTimeoutMs', 'guestAtMs'];

export const CHOICES = {
  /** Each client keeps a connection of its own, borrows one from a pool, or opens one for each request. */
  connections: ['own', 'pool', 'fresh'],
  ioThreadsDoReads: ['no', 'yes'],
  /** `off` is `appendonly no`. */
  appendfsync: ['off', 'everysec', 'always'],
  /** The guest is one more client, who sends the learner's commands, or connects and says nothing. */
  guest: ['in-turn', 'pipelined', 'silent'],
  // In these three, all but the first choice are contrast models.
  waitsWith: ['epoll', 'poll', 'select', 'blocking'],
  storage: ['memory', 'disk'],
  lookup: ['hash', 'linear'],
} as const;

export type ChoiceName = keyof typeof CHOICES;

export const LONGEST_TEXT = 2000;

export type Settings = Record<NumberName, number> & {
  [Name in ChoiceName]: (typeof CHOICES)[Name][number];
} & {
  /** What every client sends. `{n}` stands for the number of a random key, and `{value}` for a value. */
  request: string;
  /** One command a line. */
  guestCommands: string;
};

export const DEFAULTS: Settings = {
  clients: 4,
  request: 'GET key:{n}',
  roundTripMs: 0.2,
  pipeline: 1,
  pauseMs: 0,
  connections: 'own',
  poolSize: 8,
  clientTimeoutMs: 0,
  idleConnections: 0,
  keys: 1000,
  valueBytes: 16,
  bigMembers: 0,
  ioThreads: 1,
  ioThreadsDoReads: 'no',
  maxclients: 10_000,
  timeout: 0,
  slowlogMicros: 10_000,
  appendfsync: 'off',
  waitsWith: 'epoll',
  storage: 'memory',
  lookup: 'hash',
  guest: 'in-turn',
  guestCommands: '',
  guestAtMs: 5,
  durationMs: 20,
};

function numberSchema(name: NumberName): v.GenericSchema<number> {
  const [min, max] = RANGES[name];
  const mayHaveFraction = FRACTIONAL.includes(name);
  return v.pipe(
    v.number(),
    v.check(
      (value) => value >= min && value <= max && (mayHaveFraction || Number.isInteger(value)),
      `${name} must be a ${mayHaveFraction ? '' : 'whole '}number from ${min} to ${max}`,
    ),
  );
}

export const TEXT_SCHEMA = v.pipe(v.string(), v.maxLength(LONGEST_TEXT));

export const CHANGES_SCHEMA = v.partial(
  v.strictObject({
    ...Object.fromEntries(Object.keys(RANGES).map((name) => [name, numberSchema(name as NumberName)])),
    ...Object.fromEntries(Object.entries(CHOICES).map(([name, options]) => [name, v.picklist(options)])),
    request: TEXT_SCHEMA,
    guestCommands: TEXT_SCHEMA,
  }),
);

const MOST_DATA_BYTES = 100 * 2 ** 20;
const MOST_BYTES_IN_FLIGHT = 64 * 2 ** 20;
/** `FD_SETSIZE`, less the descriptors that the server needs for itself. */
const MOST_SELECTED_SOCKETS = 1024 - 8;

/** Why settings that are each within range cannot be run together. */
export type Refusal =
  | { reason: 'no-request' | 'unbalanced-quotes' }
  | { reason: 'too-much-data' | 'too-much-in-flight' | 'too-many-for-select'; limit: number };

/** The commands in a text, one a line. Null if a line has unbalanced quotes. */
export function commandsIn(text: string): Bytes[][] | null {
  const commands = text.split('\n').map((line) => splitArguments(bytesFromText(line)));
  return commands.every((argv) => argv !== null) ? commands.filter((argv) => argv.length > 0) : null;
}

export function refusalOf(settings: Settings): Refusal | null {
  const { clients, pipeline, keys, valueBytes, idleConnections } = settings;
  const requests = commandsIn(settings.request);
  if (requests === null || commandsIn(settings.guestCommands) === null)
    return { reason: 'unbalanced-quotes' };
  if (requests.length !== 1) return { reason: 'no-request' };
  if (keys * valueBytes > MOST_DATA_BYTES) return { reason: 'too-much-data', limit: MOST_DATA_BYTES };
  const values = Math.max(1, settings.request.split('{value}').length - 1);
  if (clients * pipeline * (values * valueBytes + settings.request.length) > MOST_BYTES_IN_FLIGHT)
    return { reason: 'too-much-in-flight', limit: MOST_BYTES_IN_FLIGHT };
  if (settings.waitsWith === 'select' && clients + idleConnections > MOST_SELECTED_SOCKETS)
    return { reason: 'too-many-for-select', limit: MOST_SELECTED_SOCKETS };
  return null;
}
