import type { Sample } from '../../engine/world/charted-run';
import type { Point } from '../widgets/chart/LineChart';

/** The share of the reads between two samples that found their key. */
export function hitRate(
  sample: Sample,
  since: Pick<Sample, 'hits' | 'misses'> = { hits: 0, misses: 0 },
): number {
  const hits = sample.hits - since.hits;
  return hits / Math.max(1, hits + sample.misses - since.misses);
}

/** Each point is the rate since the sample that lies `span` before it. */
export function hitRatePoints(samples: Sample[], span = 1): Point[] {
  return samples
    .slice(1)
    .map((sample, index) => [sample.done, hitRate(sample, samples[Math.max(0, index + 1 - span)])]);
}
