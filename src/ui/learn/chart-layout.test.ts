import { expect, test } from 'vitest';
import { plotted } from './chart-layout';

const chart = { x: 'n', log: 'y', lines: [{ id: 'size' }] };

test('a sample whose x falls back replaces those that it passes, and a log axis drops zeros', () => {
  const samples = [
    [1, 0],
    [2, 5],
    [4, 6],
    [9, 7],
    [4, 8],
  ].map(([n, size]) => ({ n, size }));
  expect(plotted(samples, chart)).toEqual([
    { n: 2, size: 5 },
    { n: 4, size: 8 },
  ]);
});
