import type { Bytes } from '../../src/engine/base/bytes';

function numbered(count: number, words: (index: number) => Bytes[]): Bytes[] {
  return Array.from({ length: count }, (_, index) => words(index)).flat();
}

const WIDE_INTEGERS = ['-1', '127', '-129', '40000', '-8388609', '2147483648', '-9223372036854775808'];

/** Commands that leave a key of every type in every encoding. Each key is named after what it holds. */
export const EVERY_ENCODING: readonly Bytes[][] = [
  ...WIDE_INTEGERS.map((integer) => ['SET', `integer:${integer}`, integer]),
  ['SET', 'empty', ''],
  ['SET', '12345', 'a key that is an integer', 'PXAT', '4102444800000'],
  ['SET', 'binary', String.fromCharCode(...Array.from({ length: 256 }, (_, byte) => byte))],
  ['SET', 'compressible', 'abcdefgh'.repeat(3000)],
  ['SETRANGE', 'edited', '100', 'x'],
  ['APPEND', 'edited-integer', '12'],
  ['APPEND', 'edited-integer', '34'],

  ['RPUSH', 'list', 'a', '', ...WIDE_INTEGERS],
  ['CONFIG', 'SET', 'list-max-listpack-size', '16', 'list-compress-depth', '1'],
  ['RPUSH', 'compressed-list', ...numbered(100, (index) => [`element:${index}`])],
  ['CONFIG', 'SET', 'list-max-listpack-size', '-2', 'list-compress-depth', '0'],
  ['DEBUG', 'QUICKLIST-PACKED-THRESHOLD', '100'],
  ['RPUSH', 'list-with-plain-node', 'a', 'x'.repeat(200), 'b'],
  ['DEBUG', 'QUICKLIST-PACKED-THRESHOLD', '0'],

  ['SADD', 'intset', ...WIDE_INTEGERS],
  ['SADD', 'set', ...numbered(40, (index) => [`member:${index}`, String(index)])],
  ['SADD', 'set-of-many-integers', ...numbered(600, (index) => [String(index)])],
  ['SADD', 'shrunken-set', '1', '2', 'x'],
  ['SREM', 'shrunken-set', 'x'],

  ['HSET', 'small-hash', 'name', 'Ada', ...WIDE_INTEGERS, ''],
  ['HSET', 'large-hash', ...numbered(600, (index) => [`field:${index}`, String(index)])],
  [
    'HSET',
    'hash-with-long-value',
    ...numbered(30, (index) => [`f${index}`, 'v'.repeat(index === 7 ? 65 : 3)]),
  ],
  ['HSET', 'shrunken-hash', 'a', '1', 'b', '2', 'long', 'v'.repeat(65)],
  ['HDEL', 'shrunken-hash', 'long'],

  ['ZADD', 'small-zset', '-inf', 'a', '0.1', 'b', '0.1', '7', '1e300', 'c', 'inf', 'd'],
  ['ZADD', 'large-zset', 'inf', 'last', ...numbered(200, (index) => [String(index / 7), `member:${index}`])],
  ['ZADD', 'shrunken-zset', '1', 'a', '-0', 'b', '3', 'm'.repeat(65)],
  ['ZREMRANGEBYSCORE', 'shrunken-zset', '3', '3'],
  ['PEXPIREAT', 'small-zset', '9223372036854775807'],

  ...Array.from({ length: 250 }, (_, index) => [
    'XADD',
    'long-stream',
    `${index}-1`,
    `f${index % 2}`,
    'value',
  ]),
  ['XTRIM', 'long-stream', 'MAXLEN', '220'],
  ...['1-1', '1-2', '2-0', '18446744073709551615-7'].map((id) => ['XADD', 'stream', id, 'field', id]),
  ['XGROUP', 'CREATE', 'stream', 'readers', '0'],
  ['XGROUP', 'CREATE', 'stream', 'idlers', '1-2'],
  ['XREADGROUP', 'GROUP', 'readers', 'alice', 'COUNT', '2', 'STREAMS', 'stream', '>'],
  ['XREADGROUP', 'GROUP', 'readers', 'bob', 'STREAMS', 'stream', '>'],
  ['XDEL', 'stream', '1-2'],
  ['XGROUP', 'CREATE', 'empty-stream', 'group', '$', 'MKSTREAM'],
];
