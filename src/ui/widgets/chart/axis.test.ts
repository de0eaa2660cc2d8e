import { expect, test } from 'vitest';
import { axisOver } from './axis';

test('an axis holds its values, however few', () => {
  expect(axisOver([10, 1000], [0, 100], { logBase: 10 }).ticks).toEqual([10, 100, 1000]);
  expect(axisOver([100], [0, 100], { logBase: 10 }).place(100)).toBe(0);
  expect(axisOver([], [0, 100], { logBase: 10 }).ticks).toEqual([1, 10]);
  expect(axisOver([0], [0, 100]).place(0)).toBe(0);
  expect(axisOver([-1, 1], [0, 100]).place(0)).toBe(50);
});

test('an axis can end exactly, and tick in units', () => {
  expect(axisOver([3], [0, 100], { end: 37 }).valueAt(100)).toBe(37);
  expect(axisOver([1500], [0, 100], { unit: 1024 }, 2).ticks).toEqual([0, 1024, 2048]);
});
