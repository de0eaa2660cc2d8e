import { type Bytes, upToNul } from '../../base/bytes';
import { formatFixed, parseDouble } from '../../base/floats';
import { parseInt64 } from '../../base/integers';
import {
  checked,
  choice,
  flag,
  type Option,
  OptionError,
  type OptionTraits,
  parseByteSize,
  text,
} from './option';

// The options with a syntax or a rule of their own.

const MAX_BIND_ADDRESSES = 16;
const MAX_HOSTNAME_LENGTH = 255;
const WRONG_COUNT = 'wrong number of arguments';

function refuse(message: string): never {
  throw new OptionError(message);
}

/** An option of several words. `read` gives them in the form that CONFIG GET shows. */
function words<Word>(
  initial: Bytes,
  read: (words: Bytes[]) => Word[],
  traits: OptionTraits = {},
): Option<Word[]> {
  return {
    ...traits,
    initial,
    parse(input) {
      const value = read(input === '' ? [] : input.split(' '));
      return { value, text: value.join(' ') };
    },
  };
}

/** C's `strtoll`, which takes a plus sign and leading zeros, and makes 0 of an empty word. NaN if it stops early. */
function looseInteger(word: Bytes): number {
  return /^(\s*[+-]?\d+)?$/.test(upToNul(word)) ? Number(upToNul(word)) + 0 : NaN;
}

/** Pairs of seconds and changes. */
export const SAVE_POINTS = words(
  '3600 1 300 100 60 10000',
  (given) => {
    const numbers = given.map(looseInteger);
    const isValid = numbers.length % 2 === 0 && numbers.every((number, index) => number >= 1 - (index % 2));
    return isValid ? numbers : refuse('Invalid save parameters');
  },
  { accumulates: true },
);

export const BIND_ADDRESSES = words(
  '* -::*',
  (given) => (given.length > MAX_BIND_ADDRESSES ? refuse('Too many bind addresses specified.') : given),
  { fixedOnceStarted: 'Failed to bind to specified addresses.' },
);

export const OOM_SCORES = words('0 200 800', (given) => {
  if (given.length !== 3) refuse(WRONG_COUNT);
  const scores = given.map(looseInteger);
  return scores.every((score) => Math.abs(score) <= 2000)
    ? scores
    : refuse('Invalid oom-score-adj-values, elements must be between -2000 and 2000.');
});

export const PERCENTILES = words('50 99 99.9', (given) =>
  given.map((word) => {
    const percent = parseDouble(word) ?? refuse('Invalid latency-tracking-info-percentiles parameters');
    if (percent < 0 || percent > 100) {
      refuse('latency-tracking-info-percentiles parameters should sit between [0.0,100.0]');
    }
    return Number(formatFixed(percent, 6));
  }),
);

const SHUTDOWN_WORDS = ['save', 'nosave', 'now', 'force'];
const SHUTDOWN_WORD = choice('default', ['default', ...SHUTDOWN_WORDS]);

export const SHUTDOWN_FLAGS = words('default', (given) => {
  const named = (given.length === 0 ? [''] : given).map((word) => SHUTDOWN_WORD.parse(word, '').value);
  if (named.includes('save') && named.includes('nosave')) {
    refuse("shutdown options SAVE and NOSAVE can't be used simultaneously");
  }
  const flags = SHUTDOWN_WORDS.filter((word) => named.includes(word));
  return flags.length === 0 ? ['default'] : flags;
});

export const MASTER_ADDRESS = words(
  '',
  (given) => (given.join(' ').toLowerCase() === 'no one' ? [] : given),
  {
    alias: 'slaveof',
    immutable: true,
  },
);

/** Bytes or, as a negative number, a percentage of `maxmemory`. */
export const CLIENT_MEMORY_LIMIT: Option<number> = {
  initial: '0',
  parse(input) {
    const bytes = parseByteSize(input);
    const percent = input.endsWith('%') ? parseInt64(input.slice(0, -1)) : null;
    if (bytes === null && (percent === null || percent < 0))
      refuse('argument must be a memory or percent value');
    const value = bytes === null ? -BigInt(percent!) : BigInt.asIntN(64, bytes);
    if (value < -100) refuse('percentage argument must be less or equal to 100');
    return { value: Number(value), text: value < 0 ? `${-value}%` : String(value) };
  },
};

export const SOCKET_PERMISSIONS: Option<number> = {
  initial: '0',
  immutable: true,
  parse(input) {
    if (!/^([+-]?[0-7]+)?$/.test(input)) refuse("argument couldn't be parsed as an octal number");
    const value = parseInt(input || '0', 8);
    if (value < 0 || value > 0o777) refuse('argument must be between 0 and 777 inclusive');
    return { value, text: value.toString(8) };
  },
};

/** Debian's build gives this error too. */
export const ACTIVE_DEFRAG = checked(
  flag(false),
  (isOn) =>
    isOn &&
    'Active defragmentation cannot be enabled: it requires a Redis server compiled with a modified Jemalloc ' +
      'like the one shipped by default with the Redis source distribution',
);

export const ANNOUNCED_HOSTNAME = checked(text(''), (name) =>
  name.length > MAX_HOSTNAME_LENGTH
    ? 'Hostnames must be less than 256 characters'
    : /[^a-z\d.-]/i.test(name) && 'Hostnames may only contain alphanumeric characters, hyphens or dots',
);

/** It may name only known variables, and must not come out blank, as the first three of these can. */
export const PROCESS_TITLE = checked(text('{title} {listen-addr} {server-mode}'), (template) => {
  const filled = template.replace(
    /\{(?:(title|server-mode|unixsocket)\}|(?:listen-addr|config-file|port|tls-port)\}|\{)/g,
    (_, blank) => (blank === undefined ? 'x' : ''),
  );
  return /^ *$|\{/.test(filled) && 'template format is invalid or contains unknown variables';
});

export function fileName(option: string, initial: Bytes, traits: OptionTraits): Option<Bytes> {
  return checked(text(initial, traits), (name) => {
    if (name === '' && option !== 'dbfilename') return `${option} can't be empty`;
    const kind = option.endsWith('dirname') ? 'dirname' : 'filename';
    return /[/\\]/.test(name) && `${option} can't be a path, just a ${kind}`;
  });
}
