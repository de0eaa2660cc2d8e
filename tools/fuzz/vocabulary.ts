import type { Bytes } from '../../src/engine/base/bytes';
import type { Random } from '../../src/engine/base/random';
import type { CommandDeclaration } from '../../src/engine/catalog/declaration';
import type { Value } from '../../src/engine/catalog/grammar';

/** Few enough of each that commands meet the same keys and elements, with the edges of each type among them. */

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)];
}

const words = (text: string): Bytes[] => text.split(' ');
const times = (count: number, items: readonly Bytes[]): Bytes[] =>
  Array.from({ length: count }, () => items).flat();

const KEY_GROUPS = words('string list set sorted-set hash stream geo hyperloglog bitmap');
export const KEYS = KEY_GROUPS.flatMap((group) => [`${group}:1`, `${group}:2`, `${group}:3`]);

const HUGE = words(
  '2147483648 9223372036854775807 -9223372036854775808 9223372036854775808 9007199254740993',
);
const INTEGERS = [...times(6, words('0 1 1 2 3 5 8 -1 -1 -2 -4')), ...words('17 64 100 1000 -100'), ...HUGE];
const FLOATS = [
  ...times(4, words('0 1 2 3 -1 1.5 2.25 -0.5 10 0.1')),
  ...words('inf -inf +inf nan -0 1e3 1e300 1e-300 0x10 3.0000000000000001 9007199254740993 .5 5.'),
];
const ELEMENTS = [
  ...times(3, words('a b c d e 1 2 3 4')),
  ...words('f g -7 007 1.5 40000 5000000000 9223372036854775807 -0 \xff\x00\r\n'),
  '',
  'two words',
  'x'.repeat(45),
  'long'.repeat(17),
];
const STREAM_IDS = words(
  '0 1 2 3 5 0-1 1-1 2-0 2-5 4-1 6-0 7-3 9 12-1 20 18446744073709551615 3-18446744073709551615',
);
const SCORE_BOUNDS = words('-inf +inf -inf +inf 0 1 2 3 -1 (1 (2 1.5 (0 10 (inf');
const LEX_BOUNDS = words('- + - + [a [c (a (d [1 (3 [ (');
const PATTERNS = words('* *:1 s* [a-c] ? [^1]* *\\:2 # string:* hash:*->a nosort');

/** Deadlines are far off or long past, since the two servers' clocks are not the same. */
const DURATIONS = words('100000000 200000000 0 -1 9223372036854775807');
const MOMENTS = words('4000000000000 5000000000000 1 0 -5 9223372036854775807');

const BY_NAME: Record<string, readonly Bytes[]> = {
  bit: words('0 1 0 1 2'),
  cursor: words('0 0 0 1 2 5 -1'),
  db: words('0 1 1 16 -1'),
  'destination-db': words('0 1 16'),
  index: words('0 0 0 1 -1 2'),
  index1: words('0 1'),
  index2: words('0 1 16'),
  encoding: words('u8 i8 u1 i5 u16 i32 u63 i64 u64 i0'),
  type: words('string list zset hash set stream none'),
  offset: words('0 0 1 2 7 9 23 100 #1 #3 -1 99999999999999'),
  longitude: words('13.36 15.08 13.5 12.75 17.24 -122.4 179.99 -180 181'),
  latitude: words('38.11 37.5 38.78 37.9 37.77 -85.05 84 86'),
  radius: words('0 1 100 200 5000 200000 30000000 -1'),
  width: words('1 100 400 400000 -1'),
  height: words('1 100 400 400000 0'),
  seconds: DURATIONS,
  milliseconds: DURATIONS,
  ttl: DURATIONS,
  timeout: words('0 0.5 1 -1'),
  group: words('g g g h'),
  groupname: words('g g g h'),
  consumer: words('ann bo'),
  consumername: words('ann bo'),
  'min-idle-time': words('0 0 0 100000000'),
  ms: words('0 5 -1'),
  threshold: [...words('0 1 2 3 5 10 10 -1'), ...STREAM_IDS],
};

/** What a damaged command may get in any place. */
export const ODD_WORDS = [...words('x -1 0 1.5 NX COUNT LIMIT WITHSCORES ( [ 1e999'), '', ' 1', '1\0'];

export function valueFor(random: Random, command: CommandDeclaration, value: Value): Bytes {
  if (value.type !== 'key') return pick(random, choicesFor(random, command, value));
  const isOwnKind = KEY_GROUPS.includes(command.group) && random.fraction() < 0.93;
  return isOwnKind ? `${command.group}:${1 + random.below(3)}` : pick(random, KEYS);
}

function choicesFor(
  random: Random,
  { group, name: commandName }: CommandDeclaration,
  { name, type }: Value,
): readonly Bytes[] {
  if (commandName === 'setbit' && name === 'value') return BY_NAME.bit;
  if (Object.hasOwn(BY_NAME, name)) return BY_NAME[name];
  if (type === 'int') return INTEGERS;
  if (type === 'float') return FLOATS;
  if (type === 'time') return MOMENTS;
  if (type === 'pattern') return PATTERNS;
  if (group === 'stream' && name !== 'field' && name !== 'value') {
    if (commandName === 'xreadgroup' && random.fraction() < 0.6) return ['>'];
    if (commandName === 'xadd') return [`${random.below(25)}-${pick(random, words('* * 0 1 5'))}`];
    if (name === 'start' || name === 'end')
      return [...times(8, [name === 'start' ? '-' : '+']), '(2-0', ...STREAM_IDS];
    return STREAM_IDS;
  }
  if (group === 'sorted-set' && /^(min|max|start|stop)$/.test(name)) {
    return commandName.includes('lex') ? LEX_BOUNDS : SCORE_BOUNDS;
  }
  return ELEMENTS;
}
