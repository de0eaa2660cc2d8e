import { expect, test } from 'vitest';
import { DEFAULT_HASH_SEED, SipHash } from './siphash';

const hex = (word) => (word >>> 0).toString(16).padStart(8, '0');

test.each([
  ['', 'a69054d578dc925d'],
  ['a', 'db8234d5173e4b2a'],
  ['name', 'a2e47363a2724c6a'],
  ['user:1000', '97b9ba198eec52c7'],
  ['0123456789abcdefg', '3affe96bb324d72a'],
])('hashes %j as Redis does', (input, expected) => {
  const siphash = new SipHash(DEFAULT_HASH_SEED);
  const low = siphash.hash(input);
  expect(hex(siphash.high) + hex(low)).toBe(expected);
});
