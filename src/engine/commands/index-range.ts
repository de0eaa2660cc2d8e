/** Both ends count, and a negative one counts from the end. */
export interface IndexRange {
  readonly start: number;
  readonly stop: number;
}

/** The same range with both ends inside a collection of this length, or null if it holds nothing. */
export function clampIndexes(range: IndexRange, length: number): IndexRange | null {
  const start = range.start < 0 ? Math.max(length + range.start, 0) : range.start;
  const stop = range.stop < 0 ? length + range.stop : Math.min(range.stop, length - 1);
  return start > stop ? null : { start, stop };
}
