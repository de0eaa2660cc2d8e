import { scaleLinear, scaleLog } from 'd3-scale';
import type { Sample } from '../../lessons/format';
import type { ChartBlock } from '../../lessons/prose';

const MOST_TICKS = 5;

export interface Axis {
  place: (value: number) => number;
  ticks: number[];
}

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

/** From zero, or on whole powers of `logBase`. */
export function axisOver(values: number[], range: [number, number], logBase: number | null): Axis {
  if (logBase === null) {
    const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
    const place = scaleLinear([least, most > least ? most : 1], range).nice(MOST_TICKS);
    return { place, ticks: place.ticks(MOST_TICKS) };
  }
  // Rounded, since the logarithm of an exact power may come out a hair beside the whole number.
  const exponents = values.map((value) => Number((Math.log(value) / Math.log(logBase)).toFixed(9)));
  const first = Math.floor(Math.min(...exponents));
  const span = Math.max(1, Math.ceil(Math.max(...exponents)) - first);
  const stride = Math.ceil(span / MOST_TICKS);
  const ticks = Array.from(
    { length: Math.ceil(span / stride) + 1 },
    (_, index) => logBase ** (first + index * stride),
  );
  return { place: scaleLog([ticks[0], ticks.at(-1)!], range), ticks };
}
