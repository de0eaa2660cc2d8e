import type { HyperLogLogPicture } from '../../../../engine/frames/readings';
import { formatNumber } from '../../../i18n/format';
import { type Box, type Label, type Shapes, textWidth } from '../diagram/shapes';
import type { Words } from './words';

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

const TEXT_HEIGHT = 18;
const LEAST_RANKS = 8;

/** A title, then bars that stand on an axis with room for labels below it. */
function chart(
  name: string,
  title: string,
  region: Region,
  bars: (Partial<Box> & { share: number })[],
): Shapes {
  const { x, y, width, height } = region;
  const floor = y + height - TEXT_HEIGHT;
  const step = width / bars.length;
  const boxes = bars.flatMap(({ share, ...bar }, index): Box[] => {
    const length = Math.max(share * (height - 2 * TEXT_HEIGHT), 1);
    const place = { x: x + index * step, y: floor - length, width: step * 0.85, height: length };
    return share > 0 ? [{ id: `${name} ${index}`, look: 'bar', meaning: 'rest', ...place, ...bar }] : [];
  });
  return {
    boxes,
    lines: [{ id: `${name} axis`, x, y: floor, dx: width, dy: 0 }],
    labels: [{ id: `${name} title`, x, y: y + 7, text: title, anchor: 'start' }],
  };
}

export function layOutOverview(picture: HyperLogLogPicture, region: Region, words: Words): Shapes {
  const { overview, registerCount, position } = picture;
  const stretch = registerCount / overview.length;
  const highest = Math.max(...overview, LEAST_RANKS);
  const bars = overview.map((rank, index) => ({
    share: rank / highest,
    meaning: index === Math.floor((position - 1) / stretch) ? ('examined' as const) : ('rest' as const),
    tip: `${formatNumber(index * stretch)} – ${formatNumber((index + 1) * stretch - 1)}\n≤ ${rank}`,
  }));
  const shapes = chart('stretch', words.overview(formatNumber(registerCount), stretch), region, bars);
  const x = region.x + (position / registerCount) * region.width;
  const y = region.y + region.height;
  shapes.lines.push({ id: 'window', x, y, dx: 0, dy: 4 - TEXT_HEIGHT, arrow: true, meaning: 'examined' });
  return shapes;
}

/** Empty registers are left out: at first they would dwarf all the rest. */
export function layOutHistogram({ histogram }: HyperLogLogPicture, region: Region, words: Words): Shapes {
  const counts = Array.from(
    { length: Math.max(histogram.length - 1, LEAST_RANKS) },
    (_, index) => histogram[index + 1] ?? 0,
  );
  const most = Math.max(...counts, 1);
  const bars = counts.map((count, index) => ({
    share: count / most,
    tip: words.holding(formatNumber(count), index + 1),
  }));
  const shapes = chart('rank', words.histogram, region, bars);
  const step = region.width / counts.length;
  const stride = Math.ceil(textWidth('000') / step);
  const ticks = counts.map((_, index): Label => ({
    id: `tick ${index}`,
    x: region.x + (index + 0.42) * step,
    y: region.y + region.height - 8,
    text: String(index + 1),
  }));
  shapes.labels.push(...ticks.filter((_, index) => index % stride === 0));
  return shapes;
}
