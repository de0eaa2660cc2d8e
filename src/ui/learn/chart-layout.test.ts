import { expect, test } from 'vitest';
import { axisOver, plotted } from './chart-layout';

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

test('an axis holds its values, however few', () => {
  expect(axisOver([10, 1000], [0, 100], 10).ticks).toEqual([10, 100, 1000]);
  expect(axisOver([100], [0, 100], 10).place(100)).toBe(0);
  expect(axisOver([0], [0, 100], null).place(0)).toBe(0);
  expect(axisOver([-1, 1], [0, 100], null).place(0)).toBe(50);
});
