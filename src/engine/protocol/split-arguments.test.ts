import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesFromArray, bytesFromText } from '../base/bytes';
import { quote, quoteReadably, spellArgument, splitArguments } from './split-arguments';

test.each([
  ['', []],
  ['  SET\ta  1 \r', ['SET', 'a', '1']],
  [`"a b" 'c d' ""`, ['a b', 'c d', '']],
  [String.raw`"\x41\n\a\q\xZ" '\n\''`, ['A\n\x07qxZ', "\\n'"]],
  [String.raw`a"b c" d\n`, ['ab c', 'd\\n']],
  ['\va\vb', ['a\vb']],
  ['a \0 "', ['a']],
  ['"a', null],
  ["it's", null],
  ['"a"b', null],
  ['"a\\"', null],
])('%j splits into %j', (line, argv) => {
  expect(splitArguments(line)).toEqual(argv);
});

test('quoting escapes what redis-cli escapes', () => {
  expect(quote('a "b"\\\n\r\t\x07\b\0\x7f\xff\'')).toBe(String.raw`"a \"b\"\\\n\r\t\a\b\x00\x7f\xff'"`);
});

test('readable quoting shows UTF-8, but not invisible characters or binary data', () => {
  expect(quoteReadably(bytesFromText('你 "好"\n'))).toBe(String.raw`"你 \"好\"\n"`);
  expect(quoteReadably(bytesFromText('a\u202eb\u00a0'))).toBe(String.raw`"a\xe2\x80\xaeb\xc2\xa0"`);
  expect(quoteReadably('\xe4\xbd\xa0\xff')).toBe(String.raw`"\xe4\xbd\xa0\xff"`);
});

test('an argument is quoted only if it has to be', () => {
  expect(['user:1', bytesFromText('名字'), 'a b', "it's", ''].map(spellArgument)).toEqual([
    'user:1',
    '名字',
    '"a b"',
    `"it's"`,
    '""',
  ]);
});

test.each([quote, quoteReadably, spellArgument])('any arguments survive %o', (spell) => {
  const argument = fc.oneof(
    fc.uint8Array().map((array) => bytesFromArray(array)),
    fc.string({ unit: 'binary' }).map(bytesFromText),
    fc.string(),
  );
  const property = fc.property(fc.array(argument), (argv) => {
    expect(splitArguments(bytesFromText(argv.map(spell).join(' ')))).toEqual(argv);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
