import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addLongDoubles, formatLongDouble, parseLongDouble } from './long-double';

function sum(a: string, b: string) {
  const result = addLongDoubles(parseLongDouble(a)!, parseLongDouble(b)!);
  return result === null ? null : formatLongDouble(result);
}

test.each([
  ['0.1', '0.2', '0.3'],
  ['128', '0.1', '128.1'],
  ['5.0e3', '2.0e2', '5200'],
  ['1e30', '0.5', '1000000000000000000000000000000.5'],
  ['0', '-1e-18', '0'],
  ['0x1p113', '1', String(2n ** 113n)],
  ['0x1p113', '3', String(2n ** 113n + 4n)],
  ['1', 'inf', null],
  ['inf', '-inf', null],
  ['1e4932', '1e4932', null],
])('%s + %s is %s', (a, b, expected) => expect(sum(a, b)).toBe(expected));

test.each(['', ' 1', '1 ', '1\0', 'nan', '.', '1e4933', '1e-4967', '1e99999999999', '0'.repeat(5120)])(
  'bad text %# is refused',
  (text) => expect(parseLongDouble(text)).toBeNull(),
);

test('decimals of everyday size add exactly', () => {
  const decimals = 17;
  const spell = (units: bigint) =>
    new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: decimals }).format(
      `${units}e-${decimals}`,
    );
  const units = fc.bigInt(-(10n ** 30n), 10n ** 30n);
  const property = fc.property(units, units, (a, b) => {
    expect(sum(spell(a), spell(b))).toBe(spell(a + b));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
