import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HyperLogLog } from './hyperloglog';
import { rankOf, REGISTER_COUNT } from './hyperloglog-registers';

it('holds the largest rank offered to each register, in either form', () => {
  const register = fc.oneof(fc.nat(12), fc.nat(REGISTER_COUNT - 1), fc.constant(REGISTER_COUNT - 1));
  const rank = fc.oneof(
    { arbitrary: fc.integer({ min: 1, max: 3 }), weight: 30 },
    fc.integer({ min: 1, max: 51 }),
  );
  const offers = fc.array(fc.tuple(register, rank), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(offers, fc.integer({ min: 18, max: 120 }), (pairs, limit) => {
      const hll = new HyperLogLog({ content: HyperLogLog.emptyString() });
      const model = new Uint8Array(REGISTER_COUNT);
      for (const [index, value] of pairs) {
        expect(hll.raise(index, value, limit)).toBe(model[index]);
        model[index] = Math.max(model[index], value);
      }
      expect(hll.registers().findIndex((value, index) => value !== model[index])).toBe(-1);
      expect(hll.sds.length).toBeLessThanOrEqual(hll.isSparse ? limit : 12_304);
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('counts a run of zeros across both halves of the hash', () => {
  const hashes = [
    { high: 0, low: 1 << 14 },
    { high: 0, low: 1 << 31 },
    { high: 1, low: 5 },
    { high: 1 << 31, low: 0 },
    { high: 0, low: 0 },
  ];
  expect(hashes.map(rankOf)).toEqual([1, 18, 19, 50, 51]);
});
