import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubtsIn, fixed } from './doubts';
import { readCommands } from './read-commands';
import { readInput, readTextFile } from './read-input';

test.each([
  '\ufeffSET a 1\r\n\r\n# read it\r\n  GET a\r\n',
  'SET a 1\rGET a',
  'redis> SET a 1\nOK\n\x1b[32mredis> GET a\x1b[0m',
  '127.0.0.1:6379[10]> SET a 1\nOK\n127.0.0.1:6379(TX)> GET a\n"1"\n127.0.0.1:6379>',
  'redis> SET a 1\n"OK"\nredis 127.0.0.1:6379> GET a',
  'REDIS>SET a 1\nOK\nSome prose.\ncache.example:7000>\u00a0GET a',
  '> SET a 1\nOK\n> GET a',
  '127.0.0.1:6379SET a 1\nOK\n127.0.0.1:6379GET a\n"1"',
  '```sh\n$ redis-cli -p 6380\nSET a 1\nOK\n// again\nGET a\n"1"\n(nil)\n1) "x"\n```',
])('%j holds two commands and no doubt', (text) => {
  expect(readCommands(text)).toMatchObject([
    { text: 'SET a 1', doubts: [] },
    { text: 'GET a', doubts: [] },
  ]);
});

test('a transcript that lost its line breaks is taken apart, and the cuts are offered, not made', () => {
  const pieces = [
    'set n 7OK',
    'get n"7"',
    'rpush l "a b" 2(integer) 2',
    'lrange l 0 11) "a b"2) "2"',
    'get x(nil)',
  ];
  const commands = readCommands(pieces.map((piece) => `127.0.0.1:6379[3]> ${piece}`).join(''));
  expect(commands.map(({ text }) => text)).toEqual(pieces);
  expect(commands.map(fixed)).toEqual(['set n 7', 'get n', 'rpush l "a b" 2', 'lrange l 0 1', 'get x']);
});

test('a command whose reply has its own line is whole', () => {
  const text = 'redis> SET a BOOK\nOK\nredis> SET b "127.0.0.1:6379> x"\nOK';
  expect(readCommands(text).map(fixed)).toEqual(['SET a BOOK', 'SET b "127.0.0.1:6379> x"']);
});

test.each([
  ['SET a “b c”', 'curly-quotes', 'SET a "b c"'],
  ['SET a “b c"', 'curly-quotes', 'SET a "b c"'],
  ['SET a ‘{“b”: 1}’', 'curly-quotes', `SET a '{"b": 1}'`],
  ['SET a “{"b": 1}”', 'curly-quotes', 'SET a "{\\"b\\": 1}"'],
  ['EVAL “return redis.call(‘ping’)” 0', 'curly-quotes', `EVAL "return redis.call('ping')" 0`],
  ['SET\u3000a\u00a0"b\u3000c"', 'odd-space', 'SET a "b\u3000c"'],
  ['GET\u200b a', 'invisible', 'GET a'],
  ['LRANGE l 0 –1', 'dash', 'LRANGE l 0 -1'],
  ["SET a 1 // it's one", 'comment', 'SET a 1'],
  ['DEL a  ## 删除', 'comment', 'DEL a'],
  ['DEL a #删除', 'comment', 'DEL a'],
  ['SET a "b";', 'semicolon', 'SET a "b"'],
  ['SET a 1; -- one', 'semicolon', 'SET a 1'],
])('%j has %s', (text, kind, meant) => {
  const doubts = doubtsIn(text);
  expect(doubts[0].kind).toBe(kind);
  expect(fixed({ text, doubts })).toBe(meant);
});

test.each([
  'SET url http://example.com/#top',
  'SET a "“b” // c;"',
  'SET colour #fff',
  'SORT l GET # GET w:*',
  'BITFIELD b GET u8 #1',
  'SET a 他说“你好”',
  'SET a it’s',
])('%j is taken as it stands', (text) => {
  expect(doubtsIn(text)).toEqual([]);
});

test('a command is found where it says it is, and its doubts never overlap', () => {
  const unit = fc.constantFrom(...' a1"\'“”‘’;#\u3000\u200b\n', '//', 'OK', '127.0.0.1:6379> ');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      for (const { row, column, doubts, text: command } of readCommands(text)) {
        expect(text.split('\n')[row].startsWith(command, column)).toBe(true);
        expect(doubts.every((doubt, index) => doubt.start >= (doubts[index - 1]?.end ?? 0))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('input past a limit, or that is not text, is refused', async () => {
  expect(readInput('PING\n'.repeat(1001))).toEqual({ reason: 'too-many-commands', count: 1001 });
  expect(readInput('# only\n# comments')).toEqual({ reason: 'no-commands' });
  expect(await readTextFile(new Blob(['a'.repeat(1_000_001)]))).toEqual({ reason: 'too-long' });
  expect(await readTextFile(new Blob([Uint8Array.of(0x52, 0xfa, 0xff)]))).toEqual({ reason: 'not-text' });
  expect(await readTextFile(new Blob(['G\0E\0T\0']))).toEqual({ reason: 'not-text' });
  expect(await readTextFile(new Blob(['\ufeffGET 名']))).toBe('GET 名');
});
