import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesFromText } from '../../../engine/base/bytes';
import { columnsOf, displayBytes, keyLabel } from './labels';

test('UTF-8 is readable, and other bytes are escaped', () => {
  expect(displayBytes(bytesFromText('用户:1'))).toBe('用户:1');
  expect(displayBytes('a\xff\n')).toBe('a\\xff\\x0a');
  expect(displayBytes('')).toBe('""');
});

test('a long key keeps both of its ends', () => {
  expect(keyLabel('user:session:1042', 9)).toBe('user…1042');
  expect(keyLabel(bytesFromText(`开${'长'.repeat(100_000)}尾`), 9)).toBe('开长…长尾');
});

test('a label never exceeds its columns', () => {
  const property = fc.property(
    fc.string({ unit: 'binary' }),
    fc.integer({ min: 1, max: 30 }),
    (text, max) => {
      expect(columnsOf(keyLabel(bytesFromText(text), max))).toBeLessThanOrEqual(max);
    },
  );
  fc.assert(property, { seed: 1 });
});
