import type { Sample } from '../../lessons/format';
import type { ChartBlock } from '../../lessons/prose';

/** The samples that can be drawn, from left to right. One whose x falls back replaces those that it passes. */
export function plotted(samples: Sample[], { x, log, lines }: ChartBlock): Sample[] {
  const logarithmic = [
    ...(log.includes('x') ? [x] : []),
    ...(log.includes('y') ? lines.map(({ id }) => id) : []),
  ];
  const points: Sample[] = [];
  for (const sample of samples.filter((each) => logarithmic.every((name) => each[name] > 0))) {
    while (points.length > 0 && points.at(-1)![x] >= sample[x]) points.pop();
    points.push(sample);
  }
  return points;
}
