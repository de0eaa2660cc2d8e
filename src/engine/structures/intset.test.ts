import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Int64, toInt64 } from '../base/integers';
import { Intset } from './intset';

const member = fc
  .tuple(fc.constantFrom(0n, 3n, 15n, 31n, 32n, 53n, 63n), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n))
  .map(([bits, offset, sign]) => BigInt.asIntN(64, sign * (1n << bits) + offset));

function intsetOf(...members: Int64[]) {
  const intset = new Intset();
  members.forEach((value) => intset.add(value));
  return intset;
}

const membersOf = (intset: Intset) => Array.from({ length: intset.length }, (_, index) => intset.at(index));

test('it is laid out as in Redis', () => {
  expect([...intsetOf(258, -1).toBytes()]).toEqual([2, 0, 0, 0, 2, 0, 0, 0, 0xff, 0xff, 2, 1]);
});

test('it behaves as a sorted set, as wide as the widest member it ever had', () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.boolean(), member), { maxLength: 80, size: 'max' }),
    (steps) => {
      const intset = new Intset();
      const model = new Set<bigint>();
      let width = 2;
      for (const [adding, value] of steps) {
        expect(intset.has(toInt64(value))).toBe(model.has(value));
        if (adding) {
          expect(intset.add(toInt64(value))).toBe(!model.has(value));
          model.add(value);
          while (BigInt.asIntN(8 * width, value) !== value) width *= 2;
        } else {
          expect(intset.delete(toInt64(value))).toBe(model.delete(value));
        }
      }
      const sorted = [...model].sort((a, b) => (a < b ? -1 : 1)).map(toInt64);
      expect(membersOf(intset)).toEqual(sorted);
      expect([intset.width, intset.byteLength]).toEqual([width, 8 + width * model.size]);
      if (model.size > 0) expect(membersOf(Intset.fromBytes(intset.toBytes())!)).toEqual(sorted);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a clone shares no bytes', () => {
  const original = intsetOf(1, 2);
  original.clone().delete(1);
  expect(membersOf(original)).toEqual([1, 2]);
});

test.each([
  ['no member', [2, 0, 0, 0, 0, 0, 0, 0]],
  ['an unknown width', [3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]],
  ['a wrong count', [2, 0, 0, 0, 2, 0, 0, 0, 1, 0]],
  ['a repeat', [2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 1, 0]],
  ['members out of order', [2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 1, 0]],
])('bytes with %s are refused', (_fault, bytes) => {
  expect(Intset.fromBytes(Uint8Array.from(bytes))).toBeNull();
});
