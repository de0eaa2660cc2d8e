import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDouble, formatFixed, parseDouble, parseDoubleLoosely } from './floats';

test.each([
  [0, '0'],
  [-0, '-0'],
  [-1.5, '-1.5'],
  [0.1, '0.10000000000000001'],
  [0.0001, '0.0001'],
  [0.00001, '1.0000000000000001e-05'],
  [1e16, '10000000000000000'],
  [1e17, '1e+17'],
  [1e15 + 0.25, '1000000000000000.2'],
  [1e15 + 0.75, '1000000000000000.8'],
  [2 ** -25, '2.9802322387695312e-08'],
  [5e-324, '4.9406564584124654e-324'],
  [Infinity, 'inf'],
  [-Infinity, '-inf'],
])('%d is printed as %s', (value, text) => expect(formatDouble(value)).toBe(text));

test('every double survives being printed and read', () => {
  const property = fc.property(fc.double({ noNaN: true }), (value) => {
    expect(parseDouble(formatDouble(value))).toBe(value);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test('fixed decimals round the exact value half to even', () => {
  const property = fc.property(
    fc.integer(),
    fc.integer({ min: -12, max: 60 }),
    fc.nat(20),
    (n, power, digits) => {
      const value = n * 2 ** power;
      const model = new Intl.NumberFormat('en', {
        useGrouping: false,
        minimumFractionDigits: digits,
        roundingMode: 'halfEven',
        maximumFractionDigits: digits,
      });
      // Given a string, the model works on these exact digits.
      const exact = `${(BigInt(n) << BigInt(power + 12)) * 5n ** 12n}e-12`;
      expect(formatFixed(value, digits)).toBe(model.format(exact));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ['+.5', 0.5, 0.5],
  ['5.', 5, 5],
  ['-0', -0, -0],
  ['0e999', 0, 0],
  ['-InFiNiTy', -Infinity, -Infinity],
  ['0x1.8p1', 3, 3],
  ['-0x0', -0, -0],
  ['0x1.00000000000008', 1, 1],
  [`0x1.00000000000008${'0'.repeat(100)}1`, 1 + 2 ** -52, 1 + 2 ** -52],
  ['0x1.1p-1075', 5e-324, 5e-324],
  ['0x1p-1075', null, 0],
  ['0x1.fffffffffffff8p1023', null, Infinity],
  [`0x1p${'9'.repeat(400)}`, null, Infinity],
  ['1e400', null, Infinity],
  ['1e-400', null, 0],
  [' \t1', null, 1],
  ['1\0junk', null, 1],
  ['', null, 0],
  ...['nan', ' ', '1 ', '.', '1e', '0x', '0b1', 'infinit', '1_0'].map((text) => [text, null, null] as const),
])('%j is %s as a score and %s in a range', (text, strict, loose) => {
  expect(parseDouble(text)).toBe(strict);
  expect(parseDoubleLoosely(text)).toBe(loose);
});

test('a very long text is read or refused without stalling', () => {
  const zeros = '0'.repeat(5_000_000);
  expect(parseDouble(`${zeros}1`)).toBe(1);
  expect(parseDouble(`1${zeros}x`)).toBeNull();
  expect(parseDouble(`0x1.${zeros}1`)).toBe(1);
  expect(parseDouble(`0.${zeros}1`)).toBeNull();
});
