import fc from 'fast-check';
import { expect, test } from 'vitest';
import { globMatches } from './glob';

test('a well-formed pattern matches as the same regular expression does', () => {
  const element = fc.constantFrom(
    ['*', '.*'],
    ['?', '.'],
    ['a', 'a'],
    ['B', 'B'],
    ['\\*', '\\*'],
    ['[ab]', '[ab]'],
    ['[^a]', '[^a]'],
    ['[a-c]', '[a-c]'],
  );
  const text = fc.string({ unit: fc.constantFrom(...'aAbB*\n'), minLength: 1, maxLength: 5 });
  const property = fc.property(
    fc.array(element, { maxLength: 5 }),
    text,
    fc.boolean(),
    (elements, key, ignoreCase) => {
      const model = new RegExp(`^${elements.map(([, regex]) => regex).join('')}$`, ignoreCase ? 'si' : 's');
      expect(globMatches(elements.map(([glob]) => glob).join(''), key, ignoreCase)).toBe(model.test(key));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test.each([
  ['', '', true],
  ['*', '', false],
  ['a**', 'a', true],
  ['a\\', 'a\\', true],
  ['[ab', 'b', true],
  ['[', '[', false],
  ['[^', 'x', true],
  ['[]', ']', false],
  ['[\\]]', ']', true],
  ['[c-a]', 'b', true],
  ['[a-]', '^', true],
  ['[a-]', '-', false],
])('as in Redis, %j against %j is %s', (pattern, text, expected) => {
  expect(globMatches(pattern, text)).toBe(expected);
});

test('an escaped member of a class keeps its case', () => {
  expect(globMatches('[\\a]', 'A', true)).toBe(false);
  expect(globMatches('\\a', 'A', true)).toBe(true);
});

test('many stars neither stall nor overflow the stack', () => {
  expect(globMatches(`${'a*'.repeat(100_000)}b`, 'a'.repeat(200_000))).toBe(false);
  expect(globMatches('*?'.repeat(100_000), 'a'.repeat(100_000))).toBe(true);
});
