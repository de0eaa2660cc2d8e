import type { SkiplistPicture } from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n/format';
import { mergeShapes, type Shapes } from '../diagram/shapes';
import type { Words } from './words';

export const CHART_WIDTH = 132;
const COUNT_WIDTH = 52;
const BAR_HEIGHT = 10;
const NARROWEST_WITH_CHART = 720;

export function hasChart({ width }: { width: number }): boolean {
  return width >= NARROWEST_WITH_CHART;
}

/** How many nodes reach each level, lowest first. */
export function levelCounts({ heights, header }: SkiplistPicture): number[] {
  return header.map((_, level) => heights.slice(level).reduce((sum, count) => sum + count, 0));
}

/** A bar for each level beside its row, with a tick where a chance of 1/4 a level would put it on average. */
export function levelChart(
  picture: SkiplistPicture,
  left: number,
  middleOf: (level: number) => number,
  words: Words,
): Shapes {
  const x = left + COUNT_WIDTH;
  // On a logarithmic scale, quartering is an even staircase.
  const scale = (count: number): number =>
    ((CHART_WIDTH - COUNT_WIDTH - 2) * Math.log1p(count)) / Math.log1p(Math.max(1, picture.length));

  const rows = levelCounts(picture).map((count, level): Shapes => {
    const expected = picture.length / 4 ** level;
    const tip = words.levelTip(level, count, expected);
    const y = middleOf(level);
    const bar = { x, y: y - BAR_HEIGHT / 2, width: scale(count), height: BAR_HEIGHT };
    return {
      boxes: [{ id: `bar ${level}`, ...bar, meaning: 'rest', look: 'bar', tip }],
      lines: [{ id: `expected ${level}`, x: x + scale(expected), y: y - 8, dx: 0, dy: 16, tip }],
      labels: [{ id: `count ${level}`, x: x - 5, y, text: formatNumber(count), anchor: 'end', tip }],
    };
  });
  const labels = words.chartCaption.map((text, line) => ({
    id: `chart caption ${line}`,
    x: left + CHART_WIDTH,
    y: middleOf(0) + 30 + 16 * line,
    text,
    anchor: 'end' as const,
  }));
  return mergeShapes(...rows, { labels });
}
