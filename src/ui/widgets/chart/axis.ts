import { scaleLinear, scaleLog } from 'd3-scale';

export interface AxisOptions {
  format?: (value: number) => string;
  /** The axis reaches at least this far. */
  least?: number;
  /** The axis ends exactly here, not at the next round number. */
  end?: number;
  /** Ticks fall on round multiples of this. */
  unit?: number;
  /** Makes the axis logarithmic. Its values must then be above zero. */
  logBase?: number;
}

export interface Axis {
  place: (value: number) => number;
  valueAt: (place: number) => number;
  ticks: number[];
}

type Range = [from: number, to: number];

/** From zero, or on whole powers of `logBase`. */
export function axisOver(values: number[], range: Range, options: AxisOptions = {}, tickCount = 5): Axis {
  const { least, end, unit = 1, logBase } = options;
  const reached = least === undefined ? values : [...values, least];
  if (logBase !== undefined) return logAxis(reached.length > 0 ? reached : [1], range, logBase, tickCount);

  const [lowest, highest] = [Math.min(0, ...reached), end ?? Math.max(0, ...reached)];
  const scale = scaleLinear([lowest / unit, highest > lowest ? highest / unit : 1], range).clamp(true);
  if (end === undefined) scale.nice(tickCount);
  return {
    place: (value) => scale(value / unit),
    valueAt: (place) => scale.invert(place) * unit,
    ticks: scale.ticks(tickCount).map((tick) => tick * unit),
  };
}

function logAxis(values: number[], range: Range, base: number, tickCount: number): Axis {
  // Rounded, since the logarithm of an exact power may come out a hair beside the whole number.
  const exponents = values.map((value) => Number((Math.log(value) / Math.log(base)).toFixed(9)));
  const first = Math.floor(Math.min(...exponents));
  const span = Math.max(1, Math.ceil(Math.max(...exponents)) - first);
  const stride = Math.ceil(span / tickCount);
  const ticks = Array.from(
    { length: Math.ceil(span / stride) + 1 },
    (_, index) => base ** (first + index * stride),
  );
  const scale = scaleLog([ticks[0], ticks.at(-1)!], range).clamp(true);
  return { place: scale, valueAt: scale.invert, ticks };
}
