import type { Bytes } from '../../../base/bytes';
import { splitArguments } from '../../../protocol/split-arguments';
import { type OptionName, OPTIONS } from '../config';
import { OptionError } from '../option';
import { LineError } from './findings';
import { OPTIONS_OF_MANY_WORDS } from './lines';

const WRONG_COUNT = 'wrong number of arguments';
/** Each one is made at start-up, and cron visits them all. */
const MOST_DATABASES = 4096;

/** Packaged files set these. Going without them changes no reply, and opens no door. */
const DISPENSABLE: readonly OptionName[] = [
  'daemonize',
  'logfile',
  'pidfile',
  'supervised',
  'syslog-enabled',
  'unixsocket',
];

export const REPLICA_IN_CLUSTER = 'replicaof directive not allowed in cluster mode';

/** Redis's error for what follows `replicaof`, or null. */
function masterAddressProblem(words: readonly Bytes[]): string | null {
  if (words.length !== 2) return WRONG_COUNT;
  if (words.join(' ').toLowerCase() === 'no one') return null;
  return /^\d+$/.test(words[1]) && Number(words[1]) <= 65535 ? null : 'Invalid master port';
}

/** The value that a line gives its option, or null if Rehash goes without it. Throws `LineError`. */
export function valueOfLine(name: OptionName, given: readonly Bytes[]): Bytes | null {
  const option = OPTIONS[name];
  const words = wordsOfValue(name, given);
  const problem = name === 'replicaof' ? masterAddressProblem(words) : null;
  if (problem !== null) throw new LineError(problem);
  const value = words.join(' ');
  const text = parsed(name, value);
  if (name === 'databases' && Number(text) > MOST_DATABASES) {
    throw new LineError(`Rehash cannot keep more than ${MOST_DATABASES} databases`);
  }
  if (text === option.initial) return value;
  if (DISPENSABLE.includes(name)) return null;
  if (option.needs !== undefined) throw new LineError(`Rehash cannot ${option.needs}`);
  return value;
}

function wordsOfValue(name: OptionName, given: readonly Bytes[]): readonly Bytes[] {
  if (!OPTIONS_OF_MANY_WORDS.has(name)) {
    if (given.length !== 1) throw new LineError(WRONG_COUNT);
    return given;
  }
  // The words may all stand in one pair of quotes.
  const words = given.length === 1 && given[0] !== '' ? (splitArguments(given[0]) ?? given) : given;
  // A directive's value is split at its spaces again, which must not make two words of one.
  return words.map((word) => word.replaceAll(' ', '\t'));
}

function parsed(name: OptionName, value: Bytes): Bytes {
  try {
    return OPTIONS[name].parse(value, OPTIONS[name].initial).text;
  } catch (error) {
    throw error instanceof OptionError ? new LineError(error.message) : error;
  }
}
