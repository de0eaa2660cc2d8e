import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addInt64, INT64_MAX, INT64_MIN, parseInt64, toInt64 } from './integers';

const nearAnEdge = fc
  .tuple(fc.constantFrom(0n, 2n ** 53n, -(2n ** 53n), INT64_MIN, INT64_MAX), fc.bigInt(-3n, 3n))
  .map(([edge, offset]) => edge + offset);
const integer = fc.oneof(nearAnEdge, fc.bigInt(-(2n ** 65n), 2n ** 65n));
const fits = (value: bigint) => BigInt.asIntN(64, value) === value;

test('a value is a number exactly when it is safe', () => {
  expect(toInt64(2n ** 53n - 1n)).toBe(Number.MAX_SAFE_INTEGER);
  expect(toInt64(1n - 2n ** 53n)).toBe(Number.MIN_SAFE_INTEGER);
  expect(toInt64(2n ** 53n)).toBe(2n ** 53n);
  expect(toInt64(-(2n ** 53n))).toBe(-(2n ** 53n));
});

test('a printed integer is read back if it fits in 64 bits', () => {
  const property = fc.property(integer, (value) => {
    expect(parseInt64(String(value))).toBe(fits(value) ? toInt64(value) : null);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each(['', '-', '-0', '00', '01', '+1', ' 1', '1 ', '1\0', '1.0', '1e3', '0x1', '--1', '1/', '1:'])(
  '%j is no integer',
  (text) => expect(parseInt64(text)).toBeNull(),
);

test('sums are exact, or null on overflow', () => {
  const property = fc.property(integer.filter(fits), integer.filter(fits), (a, b) => {
    expect(addInt64(toInt64(a), toInt64(b))).toBe(fits(a + b) ? toInt64(a + b) : null);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
