import fc from 'fast-check';
import { expect, it } from 'vitest';
import { distanceBetween } from './earth';
import { cellAt, positionOf, scoreAt, scoresOf } from './geohash';

it('gives a place a score within the range of each cell around it, and finds it again within half a metre', () => {
  const degrees = (limit: number) =>
    fc.integer({ min: -limit * 1e6, max: limit * 1e6 - 1 }).map((n) => n / 1e6);
  const place = fc.record({ longitude: degrees(180), latitude: degrees(85) });
  fc.assert(
    fc.property(place, fc.integer({ min: 1, max: 26 }), (position, step) => {
      const score = scoreAt(position);
      const { min, max } = scoresOf(cellAt(position, step));
      expect(score).toBeGreaterThanOrEqual(min);
      expect(score).toBeLessThan(max);
      expect(distanceBetween(position, positionOf(score))).toBeLessThan(0.5);
    }),
    { seed: 1 },
  );
});
