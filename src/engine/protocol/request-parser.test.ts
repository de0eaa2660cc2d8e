import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesFromArray } from '../base/bytes';
import { encodeReply } from './encode-reply';
import { ProtocolError, RequestParser } from './request-parser';
import { quote } from './split-arguments';

/** The commands in these chunks, followed by the protocol error if there is one. */
function parse(chunks: string[], authenticated = true) {
  const parser = new RequestParser({ maxBulkBytes: () => 2 ** 29, authenticated: () => authenticated });
  const results: (string[] | string)[] = [];
  try {
    for (const chunk of chunks) {
      parser.feed(chunk);
      for (let argv = parser.next(); argv !== null; argv = parser.next()) results.push(argv);
    }
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    results.push(error.message);
  }
  return results;
}

function cut(input: string, size: number) {
  return Array.from({ length: Math.ceil(input.length / size) }, (_, at) =>
    input.slice(at * size, (at + 1) * size),
  );
}

test('empty requests are skipped', () => {
  expect(parse(['\r\n*0\r\n*-5\r\n  \nPING\n'])).toEqual([['PING']]);
});

const LONG = '1'.repeat(65 * 1024);

test.each([
  [
    'invalid multibulk length',
    ['*x\r\n', '*\r\n', '*01\r\n', '*+1\r\n', '*-0\r\n', '*2147483648\r\n', '*-9223372036854775809\r\n'],
  ],
  ['invalid bulk length', ['*1\r\n$-1\r\n', '*1\r\n$00\r\n', '*1\r\n$1 \r\n', '*1\r\n$536870913\r\n']],
  ["expected '$', got 'f'", ['*1\r\nfoo\r\n', '*1\r\nf3\r\n']],
  ["expected '$', got ' '", ['*1\r\n\r\n']],
  ['unbalanced quotes in request', ['SET "a\r\n']],
  ['too big inline request', [LONG, `\0\n${LONG}`]],
  ['too big mbulk count string', [`*${LONG}`]],
  ['too big bulk count string', [`*1\r\n$${LONG}`]],
])('%s', (problem, inputs) => {
  for (const input of inputs) expect(parse([input])).toEqual([`Protocol error: ${problem}`]);
});

test('before AUTH only small requests are read', () => {
  expect(parse(['*11\r\n'], false)).toEqual(['Protocol error: unauthenticated multibulk length']);
  expect(parse(['*1\r\n$16385\r\n'], false)).toEqual(['Protocol error: unauthenticated bulk length']);
  expect(parse(['*10\r\n$16384\r\n'], false)).toEqual([]);
});

test('a 100 MB argument arrives whole in 64 KB chunks', () => {
  const chunks = Array<string>(1600).fill('x'.repeat(65536));
  const [[argument], next] = parse([`*1\r\n$${1600 * 65536}\r\n`, ...chunks, '\r\nPING\r\n']);
  expect([argument.length, next]).toEqual([1600 * 65536, ['PING']]);
});

test('pendingBytes counts what is not parsed yet', () => {
  const parser = new RequestParser({ maxBulkBytes: () => 2 ** 20, authenticated: () => true });
  parser.feed('PING\r\nEC');
  expect([parser.pendingBytes, parser.next(), parser.next(), parser.pendingBytes]).toEqual([
    8,
    ['PING'],
    null,
    2,
  ]);
});

test('commands in either form come through however they are cut', () => {
  const argv = fc.array(
    fc.uint8Array({ maxLength: 30 }).map((array) => bytesFromArray(array)),
    { minLength: 1 },
  );
  const property = fc.property(
    fc.array(fc.tuple(argv, fc.boolean())),
    fc.integer({ min: 1, max: 80 }),
    (requests, size) => {
      const input = requests.map(([words, inline]) =>
        inline ? `${words.map(quote).join(' ')}\r\n` : encodeReply(words, 2),
      );
      expect(parse(cut(input.join(''), size))).toEqual(requests.map(([words]) => words));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('rubbish gives the same commands and error however it is cut', () => {
  const piece = fc.constantFrom(
    '*',
    '$',
    '*1\r\n',
    '*2\r\n',
    '$1\r\n',
    '\r\n',
    '\r',
    '\n',
    '0',
    '1',
    '-',
    'a',
    '"',
    ' ',
    '\0',
  );
  const property = fc.property(
    fc.array(piece, { maxLength: 30, size: 'max' }),
    fc.integer({ min: 1, max: 5 }),
    (pieces, size) => {
      expect(parse(cut(pieces.join(''), size))).toEqual(parse([pieces.join('')]));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
