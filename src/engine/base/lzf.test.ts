import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesToArray } from './bytes';
import { lzfCompress, lzfDecompress } from './lzf';

test('gives back what it compressed', () => {
  const piece = fc.tuple(fc.uint8Array({ maxLength: 40 }), fc.nat(80));
  const property = fc.property(fc.array(piece), (pieces) => {
    const input = Uint8Array.from(
      pieces.flatMap(([bytes, times]) =>
        Array(times)
          .fill([...bytes])
          .flat(),
      ),
    );
    expect(lzfDecompress(lzfCompress(input, Infinity), input.length)).toEqual(input);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('shrinks repetition, and gives up on what will not fit', () => {
  expect(lzfCompress(bytesToArray('abc'.repeat(1000)), 3000).length).toBeLessThan(60);
  expect(lzfCompress(bytesToArray('abcdefgh'), 8)).toBeNull();
});

test('refuses damaged input, or gives exactly the stated length', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 12 }), fc.nat(20), (input, length) => {
    expect(lzfDecompress(input, length)?.length ?? length).toBe(length);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
  expect(lzfDecompress(Uint8Array.of(0x20, 0), 3)).toBeNull();
  expect(lzfDecompress(Uint8Array.of(0, 65), 2 ** 40)).toBeNull();
});
