import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortPartly } from './partial-sort';

it('agrees with a full sort inside the window, and loses nothing outside it', () => {
  const ascending = (a: number, b: number) => a - b;
  const numbers = fc.array(fc.nat(40), { maxLength: 150, size: 'max' });
  fc.assert(
    fc.property(numbers, fc.nat(100), fc.nat(30), (items, first, more) => {
      const expected = [...items].sort(ascending);
      sortPartly(items, ascending, first, first + more);
      expect(items.slice(first, first + more + 1)).toEqual(expected.slice(first, first + more + 1));
      expect(items.sort(ascending)).toEqual(expected);
    }),
    { seed: 1 },
  );
});
